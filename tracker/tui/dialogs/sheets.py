"""Makes armies' sheets from a screen, and says where they are."""

import os
import sys
import webbrowser
from functools import partial
from pathlib import Path

from rules.state.display import Row
from rules.state.phrases import listed, slug
from saves.disk.errors import explained
from saves.disk.files import write_new
from saves.disk.paths import free_path
from saves.library.folders import data_folder
from tracker.core.open_save import OpenSave
from tracker.core.printing.sheets import Sheets
from tracker.reports.sheets import sheets_html
from tracker.tui.dialogs.page import Confirmation, Page

_TITLE = "Sheets to print"


def page_for_save(opened: OpenSave) -> Page:
    """Writes a side's own sheet or, for the referee or a spectator, every army's."""
    side = opened.own_side
    if opened.seat.remote:
        call = f"sheet --side {side}" if side else "sheet"
        advice = "The file must be made on your own computer. There, add this to your ssh line:"
        club = f"A member of the club names the save too: sheet {opened.name}{call.removeprefix('sheet')} > army.html"
        return Page(
            (_TITLE, [Row("", advice), Row("", f"{call} > army.html", "strong"), Row("", club, "quiet")])
        )
    return page_for(opened.sheets(side), f"{opened.name} {side or ''}")


def page_for(sheets: Sheets, name: str) -> Page:
    path = write_page("sheets", slug(name)[:60] or "army", sheets_html(sheets))
    rows = [
        Row("", f"Written for {listed(army.name for army in sheets.armies)}:"),
        Row("", str(path), "strong"),
        Row("", "Open it in a browser, and print it on A4 or Letter. Each army starts a page.", "quiet"),
    ]
    return offer_to_open(_TITLE, rows, path)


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
