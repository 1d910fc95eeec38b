"""Makes armies' sheets from a screen, and says where they are."""

from rules.state.display import Row
from rules.state.phrases import listed, slug
from tracker.core.open_save import OpenSave
from tracker.core.printing.sheets import Sheets
from tracker.reports.sheets import sheets_html
from tracker.tui.dialogs.page import Page
from tracker.tui.dialogs.web_files import offer_to_open, write_page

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
