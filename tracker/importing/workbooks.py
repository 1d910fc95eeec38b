"""Finds the table in an Excel (.xlsx) or OpenDocument (.ods) workbook."""

import io
from bisect import bisect_right
from collections.abc import Iterator
from datetime import date, time, timedelta

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from rules.state.errors import NotUnderstood
from rules.state.phrases import quoted
from tracker.importing.common.archives import is_zip, names_in
from tracker.importing.common.csv_tables import CellKind, CsvTable, best_table
from tracker.importing.common.workbook_markup import Markup, read_markup
from tracker.importing.rows import known_headings


def is_workbook(data: bytes) -> bool:
    """Whether the file looks like a workbook. Reading it will show if it is some other office document."""
    return is_zip(data) and not {"[Content_Types].xml", "xl/workbook.xml", "mimetype"}.isdisjoint(
        names_in(data)
    )


def workbook_tables(data: bytes) -> dict[str, CsvTable | None]:
    """Each visible sheet that isn't empty, by name, with its table if it has a row of headings."""
    markup = read_markup(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            book.get_sheet_by_name(each.name)
            for each in book.sheets_metadata
            if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet
        ]
    except CalamineError as error:
        raise NotUnderstood(f"it can't be read as an .xlsx or .ods workbook: {error}.") from None
    return {each.name: _table(each, markup.get(each.name, Markup({}, []))) for each in sheets if each.start}


def _table(sheet: CalamineSheet, markup: Markup) -> CsvTable | None:
    values = dict(_values(sheet))
    kinds: dict[tuple[int, int], CellKind] = {}
    texts = {line: [_text(cell) for cell in row] for line, row in values.items()}
    for line, row in values.items():
        kinds |= {(line, at): kind for at, cell in enumerate(row) if (kind := _kind(cell))}
    for (line, at), fault in markup.faults.items():
        cells = texts.setdefault(line, [])
        cells += [""] * (at + 1 - len(cells))
        cells[at] = fault
        kinds.pop((line, at), None)
    # A number that was typed as text is read as in a file that commas separate.
    table = best_table({",": lambda: sorted(texts.items())}, known_headings)
    return table and _with_merges(table._replace(kinds=kinds), markup)


def _values(sheet: CalamineSheet) -> Iterator[tuple[int, list[object]]]:
    try:
        for line, row in enumerate(sheet.to_python(skip_empty_area=False), 1):
            yield line, list(row)
    except (OverflowError, ValueError):
        raise NotUnderstood(
            f"the sheet {quoted(sheet.name)} has a cell that is formatted as a date or a duration, "
            "and is too large to be one; format it as a number."
        ) from None


def _text(cell: object) -> str:
    return f"{cell:.12g}" if isinstance(cell, float) else str(cell)


def _kind(cell: object) -> CellKind | None:
    if isinstance(cell, date | time | timedelta):
        return "date"
    return "number" if type(cell) in (int, float) else None


def _with_merges(table: CsvTable, markup: Markup) -> CsvTable:
    """Gives the value of cells that are merged downwards to each of their rows."""
    rows, kinds, merged = dict(table.rows), dict(table.kinds), set()
    lines = list(rows)
    for top, bottom, at in markup.merges:
        if top not in rows or at >= len(table.headings):
            continue
        for line in lines[bisect_right(lines, top) : bisect_right(lines, bottom)]:
            rows[line][at] = rows[top][at]
            merged.add((line, at))
            if (top, at) in kinds:
                kinds[line, at] = kinds[top, at]
    return table._replace(kinds=kinds, merged=merged)
