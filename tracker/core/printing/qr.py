"""A link as a QR code in text."""

from itertools import zip_longest

_HALVES = " ▀▄█"


def qr_rows(link: str, margin: int = 2) -> list[str]:
    """Two rows of the code to a line. The ink is its dark squares, so it must be drawn black on white."""
    import segno

    rows = [list(row) for row in segno.make_qr(link, error="L", boost_error=False).matrix_iter(border=margin)]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return ["".join(_HALVES[top + 2 * foot] for top, foot in zip(*pair, strict=True)) for pair in pairs]
