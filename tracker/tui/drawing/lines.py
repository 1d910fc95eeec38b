"""Lines of toned text, cut and wrapped to a width. Text is never markup here."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace
from rich.cells import cell_len, chop_cells, set_cell_size

from rules.state.display import Row
from tracker.core.printing.safe import printable


class Span(Struct, frozen=True, cache_hash=True, gc=False):
    """Text in one tone. Every key makes and hashes hundreds, which a named tuple does far more slowly."""

    text: str
    tone: str = ""  # one or more, separated by spaces
    click: str = ""  # the key that a click on it stands for
    item: str = ""  # the unit or field that a click on it picks


Line = Sequence[Span]


def fit(text: str, width: int) -> str:
    """The text in exactly `width` cells: padded, or cut with an ellipsis."""
    text = printable(text[: 4 * max(width, 0) + 1])
    if cell_len(text) <= width:
        return set_cell_size(text, width)
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def length(line: Line) -> int:
    return cell_len("".join([span.text for span in line]))


def clipped(line: Line, width: int) -> list[Span]:
    """The line, padded or cut to exactly `width` cells."""
    if (spare := width - length(line)) >= 0:
        return [*line, Span(" " * spare)]
    spans: list[Span] = []
    for span in line:
        size = cell_len(span.text)
        if size > width:
            return [*spans, replace(span, text=fit(span.text, width))]
        spans.append(span)
        width -= size
    return spans


def spread(left: Line, right: Line, width: int) -> list[Span]:
    """One line with a part at each end. The left one gives way."""
    return [*clipped(left, max(width - length(right), 0)), *right]


def centred(line: Line, width: int) -> list[Span]:
    return [Span(" " * max((width - length(line)) // 2, 0)), *line]


def flowed(parts: Iterable[Line], width: int, gap: int = 2) -> list[Line]:
    """The parts side by side. One that doesn't fit starts a new line."""
    lines: list[Line] = []
    for part in filter(None, parts):
        if lines and length(lines[-1]) + gap + length(part) <= width:
            lines[-1] = [*lines[-1], Span(" " * gap), *part]
        else:
            lines.append(part)
    return lines


def toned(line: Line, tone: str) -> list[Span]:
    return [replace(span, tone=f"{span.tone} {tone}") for span in line]


def wrap(text: str, width: int, most: int = 10_000) -> Sequence[str]:
    """The text in at most `most` lines. The last ends in an ellipsis if there was more."""
    width = max(width, 2)
    text = printable(text[: 2 * width * (most + 1)])
    if cell_len(text) <= width:
        return [text]
    lines: list[str] = []
    room = -1  # on the last line
    for word in text.split(" "):
        size = cell_len(word)
        if size < room:
            lines[-1] += f" {word}"
            room -= size + 1
        else:
            lines += chop_cells(word, width) if size > width else [word]
            room = width - cell_len(lines[-1])
        if len(lines) > most:
            return [*lines[: most - 1], fit(f"{lines[most - 1]} {lines[most]}" + "…" * width, width)]
    return lines


def lay_out(rows: Iterable[Row], width: int) -> list[Line]:
    """Rows with their labels in a column."""
    rows = list(rows)
    margin = min(max((cell_len(row.label) + 1 for row in rows if row.label), default=0), max(width // 3, 8))
    return [line for row in rows for line in _row_lines(row, margin, width)]


def _row_lines(row: Row, margin: int, width: int) -> Sequence[Line]:
    if not row.label:
        return [[Span(text, row.tone)] for text in wrap(row.text, width)]
    texts = wrap(row.text, width - margin)
    if cell_len(row.label) >= margin:  # too long for its column, so it gets a line of its own
        return [[Span(row.label, "label")], *([Span(" " * margin), Span(text, row.tone)] for text in texts)]
    labels = [fit(row.label, margin), *[" " * margin] * len(texts)]
    return [[Span(label, "label"), Span(text, row.tone)] for label, text in zip(labels, texts, strict=False)]


def share_out(wanted: list[int], height: int) -> list[int]:
    """How many rows each part gets. All get one before any gets a second."""
    shares, spare = [1] * len(wanted), height - len(wanted)
    while spare > 0 and shares != wanted:
        for index, want in enumerate(wanted):
            if spare > 0 and shares[index] < want:
                shares[index] += 1
                spare -= 1
    return shares
