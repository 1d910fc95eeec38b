"""Armies as one HTML file to print, on A4 or Letter."""

from math import ceil

from rules.state.display import Row
from tracker.core.printing.sheets import Sheets, UnitSheetView
from tracker.reports.rendering import render

# Cautious sizes, in millimetres, of what sheets.css draws.
_PAGE_HEIGHT, _PAGE_WIDTH = 215, 180  # that both papers have for a unit, under an army's heading
_LINE, _LETTER = 4.6, 2.0
_BOX, _TRACKS_WIDTH, _SPACE_TO_WRITE = 5.2, 138, 30
_CIRCLE_WIDTH, _CIRCLE_HEIGHT = 16, 24


def sheets_html(sheets: Sheets) -> str:
    return render("sheets.html", sheets=sheets, scale_of=_scale)


def _scale(unit: UnitSheetView) -> float:
    """How much a unit must shrink to fit on one page. A browser would split one that is taller."""
    scale = 1.0
    while scale > 0.05 and _height(unit, 1 / scale) * scale > _PAGE_HEIGHT:
        scale = round(scale - 0.05, 2)
    return scale


def _height(unit: UnitSheetView, widening: float) -> float:
    """An estimate of the unit's height that errs on the tall side. A unit that is shrunk has wider lines."""
    paper, width = unit.paper, _PAGE_WIDTH * widening

    def lines(text: str, room: float) -> float:
        return _LINE * max(ceil(len(text) * _LETTER / room), 1)

    height = 8 + 2 * lines(" ".join([unit.name, unit.id, *unit.conditions]), width / 3)
    height += _CIRCLE_HEIGHT * ceil(len(paper.circles) * _CIRCLE_WIDTH / width)
    for table in paper.tables:
        for name, *cells in (table.headings, *table.rows):
            others = (lines(cell, width * 0.7 / len(cells)) for cell in cells)
            height += 1 + max([lines(name, width * 0.3), *others])
    notes: list[Row] = [*paper.notes, *unit.remarks]
    height += sum(lines(f"{row.label}: {row.text}", width) for row in notes)
    for row in paper.tracks:
        lengths = (len(track.boxes) * _BOX + 3 if track.boxes else _SPACE_TO_WRITE for track in row.tracks)
        rows = ceil(1.3 * sum(lengths) / (_TRACKS_WIDTH + width - _PAGE_WIDTH))
        height += 2 + max(rows * (_BOX + 4), lines(row.label, 38) + _LINE)
    return height + max((_LINE * (len(table.rows) + 3) for table in paper.costs), default=0)
