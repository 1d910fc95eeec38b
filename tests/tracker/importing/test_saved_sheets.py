"""Sheets as spreadsheet programs save them."""

import io

import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from openpyxl import Workbook

ROWS = [["My army"], [], ["Unit", "Profile", "Count", "Cost"], ["Riders", "Zoé’s Guard", 5, 12.0],
        ["Foot", "Épéiste à pied", 10, 6]]  # fmt: skip


def xlsx(rows, stray=None):
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Notes to self"])
    sheet = book.create_sheet("Army")
    for row in rows:
        sheet.append(row)
    if stray:
        sheet[stray] = "x"
    book.save(file)
    return file.getvalue()


def ods(rows):
    book, table, file = OpenDocumentSpreadsheet(), Table(name="Army"), io.BytesIO()
    for row in rows:
        table.addElement(line := TableRow())
        for value in row or [""]:
            is_text = isinstance(value, str)
            cell = TableCell(valuetype="string") if is_text else TableCell(valuetype="float", value=value)
            cell.addElement(P(text=str(value)))
            line.addElement(cell)
    book.spreadsheet.addElement(table)
    book.write(file)
    return file.getvalue()


def text(separator, encoding):
    return "\r\n".join(separator.join(map(str, row)) for row in ROWS).encode(encoding)


@pytest.mark.parametrize(
    "data",
    [text(",", "cp1252"), text("\t", "utf-16"), text(";", "utf-8-sig"), xlsx(ROWS), ods(ROWS)],
    ids=["cp1252", "utf-16", "utf-8", "xlsx", "ods"],
)
def test_every_kind_gives_the_same_force(take, data):
    taken = take(data)
    assert taken.sizes == [5, 10]
    assert taken.points == [60, 60]
    assert [each["name"] for each in taken.force["profiles"].values()] == ["Zoé’s Guard", "Épéiste à pied"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (xlsx(ROWS, stray="XFD1000000"), "stray cell"),
        (xlsx(ROWS[3:]), "no row of headings"),
        (xlsx(ROWS)[:-50], "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "save it as .xlsx"),
    ],
    ids=range(4),
)
def test_a_workbook_that_cannot_be_read_says_why(take, data, cause):
    taken = take(data, name="army.xlsx")
    assert taken.status == 2
    assert cause in taken.said


def test_a_card_table_may_be_a_workbook_and_one_bad_card_stops_no_list(take, tmp_path):
    cards = [["name", "cost", "hit points", "defense", "attack", "damage", "special abilities"],
             ["Bo Tarn", 24, 70, 17, 8, 20, "Unique"], ["Old Master", 8, 0, 0, 0, 0, "Unique"]]  # fmt: skip
    (tmp_path / "cards.xlsx").write_bytes(xlsx(cards))
    taken = take("Raiders /32\nBo Tarn /24\nOld Master /8", "--cards", tmp_path / "cards.xlsx")
    assert taken.points == [24]
    assert "hp: 0 is too small" in taken.said
