"""Makes armies' sheets from a screen, and says where they are."""

import os
import sys
import webbrowser
from functools import partial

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
    """Writes the sheets in the data folder, under a name that no other file has."""
    folder = data_folder() / "sheets"
    with explained(f"Can't write in {folder}"):
        path = free_path(folder / f"{slug(name)[:60] or 'army'}.html").absolute()
    write_new(path, sheets_html(sheets).encode())
    rows = [
        Row("", f"Written for {listed(army.name for army in sheets.armies)}:"),
        Row("", str(path), "strong"),
        Row("", "Open it in a browser, and print it on A4 or Letter. Each army starts a page.", "quiet"),
    ]
    if _has_a_desktop():
        return Confirmation(_TITLE, rows, "enter", "Open it", partial(webbrowser.open, path.as_uri()))
    return Page((_TITLE, rows))


def _has_a_desktop() -> bool:
    """Whether there is a desktop. Without one, `webbrowser` would start a text browser in this terminal."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
