"""A link as a QR code, centred in a pane."""

from tracker.core.printing.qr import qr_rows
from tracker.tui.drawing.lines import Line, Span, centred


def qr_code(link: str, width: int, height: int) -> list[Line]:
    rows = qr_rows(link)
    if len(rows[0]) > width or len(rows) > height:
        return [[Span("This window is too small for the code. Tab shows the link.", "warn")]]
    return [centred([Span(row, "ink")], width) for row in rows]
