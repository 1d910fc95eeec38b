import re

import segno

from tracker.core.printing.qr import qr_rows


def test_the_ink_is_the_codes_dark_squares():
    rows = qr_rows("http://club:8323/s/abc")
    drawn = [[int(cell in half) for cell in row] for row in rows for half in ("▀█", "▄█")]
    code = segno.make_qr("http://club:8323/s/abc", error="L", boost_error=False)
    assert drawn[:-1] == [list(row) for row in code.matrix_iter(border=2)]


def test_a_printed_code_is_black_on_white_in_any_terminal(warledger, hoth, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.delenv("COLORTERM", raising=False)
    rows = [row for row in warledger("invite", "hoth", "rebels", "--link").out.splitlines() if "█" in row]
    assert {re.match(r"\x1b\[[\d;]+m", row)[0] for row in rows} == {"\x1b[38;5;16;48;5;231m"}
