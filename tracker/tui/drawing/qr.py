"""A link as a QR code, centred on a page."""

from textual.content import Content

from tracker.core.printing.qr import qr_rows
from tracker.tui.drawing.text import centred, line, wrap


def qr_code(link: str, width: int, height: int) -> list[Content]:
    rows = qr_rows(link)
    if len(rows) > height:  # as at 80x24
        rows = qr_rows(link, margin=1)
    if len(rows[0]) > width or len(rows) > height:
        return wrap(line(("This window is too small for the code. Tab shows the link.", "warn")), width)
    return [centred(line((row, "ink")), width) for row in rows]
