"""Writes a web page into the data folder, and offers to open it in the host's browser."""

import os
import sys
import webbrowser
from functools import partial
from pathlib import Path

from rules.state.display import Row
from saves.disk.errors import explained
from saves.disk.files import write_new
from saves.disk.paths import free_path
from saves.library.folders import data_folder
from tracker.tui.dialogs.page import Confirmation, Page


def write_page(folder_name: str, name: str, html: str) -> Path:
    """Writes a web page in a part of the data folder, under a name that no other file has."""
    folder = data_folder() / folder_name
    with explained(f"Can't write in {folder}"):
        path = free_path(folder / f"{name}.html").absolute()
    write_new(path, html.encode())
    return path


def offer_to_open(title: str, rows: list[Row], path: Path) -> Page:
    if has_a_desktop():
        return Confirmation(title, rows, "enter", "Open it", partial(webbrowser.open, path.as_uri()))
    return Page((title, rows))


def has_a_desktop() -> bool:
    """Whether there is a desktop. Without one, `webbrowser` would start a text browser in this terminal."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
