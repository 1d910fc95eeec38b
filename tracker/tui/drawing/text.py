"""Builds Textual's `Content` from plain text, and fits it to a width.

Textual reads a bare string as markup, so any text that a user wrote goes through `line` on its way to a widget.
"""

from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size
from textual.content import Content
from textual.style import Style

from rules.state.display import Row
from tracker.core.printing.safe import printable
from tracker.tui.drawing.tones import style_of

Part = str | tuple[str, str] | Content  # a tuple is text and its tone

BLANK = Content()


def line(*parts: Part) -> Content:
    """One line of text, with no markup and no control characters."""
    return Content.assemble(*map(_styled, parts), strip_control_codes=False)


def _styled(part: Part) -> Part:
    if isinstance(part, Content):
        return part
    return printable(part) if isinstance(part, str) else (printable(part[0]), style_of(part[1]))


def stacked(lines: Iterable[Content]) -> Content:
    return Content("\n").join(lines)


def toned(text: Content, tone: str) -> Content:
    return text.stylize_before(style_of(tone))


def clickable(text: Content, **target: str) -> Content:
    """Marks text with what a click on it means: the `key` that it stands for, or the `unit` that it names."""
    return text.stylize(Style.from_meta(target))


def fit(text: str, width: int) -> str:
    """The text in exactly `width` cells: padded, or cut with an ellipsis."""
    text = printable(text[: 4 * max(width, 0) + 1])
    if cell_len(text) <= width:
        return set_cell_size(text, width)
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def padded(text: Content, width: int) -> Content:
    """The line, padded or cut to exactly `width` cells."""
    return text.truncate(max(width, 0), ellipsis=True, pad=True)


def spread(left: Content, right: Content, width: int) -> Content:
    """One line with a part at each end. The left one gives way."""
    return line(padded(left, width - right.cell_length), right)


def centred(text: Content, width: int) -> Content:
    return text.pad_left(max((width - text.cell_length) // 2, 0))


def flowed(parts: Iterable[Content], width: int, gap: int = 2) -> list[Content]:
    """The parts side by side. One that doesn't fit starts a new line."""
    lines: list[Content] = []
    for part in filter(None, parts):
        if lines and lines[-1].cell_length + gap + part.cell_length <= width:
            lines[-1] = line(lines[-1], " " * gap, part)
        else:
            lines.append(part)
    return lines


def wrap(text: Content, width: int, most: int = 10_000) -> list[Content]:
    """The text in at most `most` lines. The last ends in an ellipsis if there was more."""
    width = max(width, 2)
    if text.cell_length <= width:
        return [text]
    lines = text[: 2 * width * (most + 1)].wrap(width)
    if len(lines) <= most:
        return lines
    return [*lines[: most - 1], line(lines[most - 1].truncate(width - 1), "…")]


def lay_out(rows: Iterable[Row], width: int) -> list[Content]:
    """Rows with their labels in a column."""
    rows = list(rows)
    margin = min(max((cell_len(row.label) + 1 for row in rows if row.label), default=0), max(width // 3, 8))
    return [each for row in rows for each in _row_lines(row, margin, width)]


def _row_lines(row: Row, margin: int, width: int) -> list[Content]:
    if not row.label:
        return wrap(line((row.text, row.tone)), width)
    first, *rest = wrap(line((row.text, row.tone)), width - margin)
    rest = [text.pad_left(margin) for text in rest]
    if cell_len(row.label) >= margin:  # too long for its column, so it gets a line of its own
        return [line((row.label, "label")), first.pad_left(margin), *rest]
    return [line((fit(row.label, margin), "label"), first), *rest]
