"""Cells that are empty, merged, broken or of a kind that only a workbook has."""

import datetime
import io

import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableRow
from odf.text import P
from openpyxl import Workbook

HEADINGS = ["unit", "profile", "count", "cost", "hp", "damage"]


def xlsx(merges=(), formats=(), **cells):
    book, file = Workbook(), io.BytesIO()
    sheet = book.active
    for row in (HEADINGS, ["First", "Poler", 8, 10, 2, 1], ["Second", "Eeler", 6, 5, 3, 1]):
        sheet.append(row)
    for name, value in cells.items():
        sheet[name] = value
    for name, style in dict(formats).items():
        sheet[name].number_format = style
    for merge in merges:
        sheet.merge_cells(merge)
    book.save(file)
    return file.getvalue()


def text_cell(text, **attributes):
    cell = TableCell(valuetype="string", **attributes)
    cell.addElement(P(text=text))
    return cell


def ods(first_cost, second_cost):
    book, table, file = OpenDocumentSpreadsheet(), Table(name="Army"), io.BytesIO()
    for row in (HEADINGS[:4], ["First", "Poler", "8", first_cost], ["Second", "Eeler", "6", second_cost]):
        table.addElement(line := TableRow())
        for cell in row:
            line.addElement(text_cell(cell) if isinstance(cell, str) else cell)
    book.spreadsheet.addElement(table)
    book.write(file)
    return file.getvalue()


def test_a_row_with_only_a_note_has_the_statistics_that_another_gives(take):
    taken = take("unit,profile,count,cost,hp,Painted\nFirst,Poler,8,10,2,yes\nSecond,Poler,6,,,not yet")
    assert taken.points == [80, 60]
    assert [each["hp"] for each in taken.force["profiles"].values()] == [2, 2]


def test_the_row_with_the_statistics_may_come_last(take):
    assert take("unit,profile,count,cost,Painted\nFirst,Poler,8,,3\nSecond,Poler,6,10,6").points == [80, 60]


def test_a_row_with_some_statistics_takes_the_rest_as_a_guess(take):
    taken = take("unit,profile,count,cost,hp,abilities\nFirst,Poler,8,10,2,Wader\nSecond,Poler,6,12,,")
    assert taken.force["profiles"]["poler-2"] == {"name": "Poler", "cost": 12, "hp": 2}
    assert "takes hp 2 from another row" in taken.said


@pytest.mark.parametrize(
    ("row", "words"), [("Eeler,6,,2", "has no cost"), ("Eeler,6,5,", "has no hit points")]
)
def test_an_empty_cell_that_no_row_fills_is_named(take, row, words):
    assert f"Line 3, Eeler, {words}" in take(f"profile,count,cost,hp\nPoler,8,10,2\n{row}").said


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (xlsx(D3="#N/A"), "cell D3 holds the error #N/A"),
        (xlsx(F2="#REF!"), "cell F2 holds the error #REF!"),
        (xlsx(E3="=1+2"), "cell E3 holds a formula that was never calculated"),
        (xlsx(C3=datetime.date(2024, 3, 4)), "cell C3 holds a date"),
        (xlsx(F2=1e15, formats={"F2": "[h]:mm:ss"}), "too large to be one"),
        (ods("10", text_cell("#N/A", formula="of:=NA()")), "cell D3 holds the error #N/A"),
        (ods("10", TableCell(formula="of:=1+2")), "cell D3 holds a formula"),
        ("profile,count,move\nPoler,8,#DIV/0!", "cell C2 holds the error #DIV/0!"),
    ],
    ids=range(8),
)
def test_a_cell_with_no_value_stops_the_import(take, data, words):
    taken = take(data)
    assert taken.status == 2
    assert words in taken.said


def test_a_total_row_that_was_never_calculated_stops_nothing(take):
    assert take(xlsx(A4="Total", D4="=SUM(D2:D3)")).points == [80, 30]


@pytest.mark.parametrize(
    "data",
    [xlsx(merges=["D2:D3"]), ods(text_cell("10", numberrowsspanned=2), CoveredTableCell())],
    ids=["xlsx", "ods"],
)
def test_a_merged_value_holds_for_its_rows(take, data):
    assert take(data).points == [80, 60]


def test_a_merged_total_is_counted_once(take):
    assert take(xlsx(D1="total", D2=110, merges=["A2:A3", "D2:D3"])).points == [110]


def test_a_workbooks_number_is_never_in_doubt(take):
    assert take(xlsx(D2=1.125)).points == [9, 30]


def test_a_date_is_no_statistic(take):
    taken = take(xlsx(F2=datetime.date(2024, 3, 4)))
    assert "damage" not in taken.force["profiles"]["poler"]
    assert "Cell F2 holds a date" in taken.said
