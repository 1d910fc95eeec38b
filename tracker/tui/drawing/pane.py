"""Canvases in a frame."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Size

from rules.state.display import Row
from tracker.core.printing.safe import printable
from tracker.tui.drawing.canvas import Canvas
from tracker.tui.drawing.lines import Line, Span, clipped, fit, lay_out, length
from tracker.tui.drawing.lists import Position, Scroll

_LIGHT, _HEAVY = tuple("╭╮╰╯─│"), tuple("┏┓┗┛━┃")
_THUMB = "█"
_ALL_IN_VIEW = Position()


class Pane(Canvas):
    frame_rows = 1
    indent = 0  # of its lines from the frame
    heavy = False  # a heavy frame marks the pane that has the keyboard

    @property
    def inner(self) -> Size:
        return Size(max(self.region.width - 2 - self.indent, 0), max(self.region.height - 2, 0))

    def show(
        self,
        lines: list[Line],
        position: Position = _ALL_IN_VIEW,
        *,
        title: str = "",
        subtitle: str | Line | None = None,
    ) -> None:
        """Frames the lines. With no `subtitle`, the foot of the frame counts the rows that are out of view."""
        width, height = self.inner
        top_left, top_right, bottom_left, bottom_right, across, down = _HEAVY if self.heavy else _LIGHT
        tone, span = "edge" if self.heavy else "faint", width + self.indent
        title, foot = _caption(title, span), position.counts if subtitle is None else subtitle
        if isinstance(foot, str):
            foot = [Span(_caption(foot, span), "quiet")]
        elif foot:
            foot = [Span(" "), *foot, Span(" ")]
        top = [
            Span(top_left + across, tone),
            Span(title, "label strong" if self.heavy else ""),
            Span(across * (span - cell_len(title) - 1) + top_right, tone),
        ]
        bottom = [
            Span(bottom_left + across * (span - length(foot) - 1), tone),
            *foot,
            Span(across + bottom_right, tone),
        ]
        left, edge, bar = Span(down + " " * self.indent, tone), Span(down, tone), Span(_THUMB, tone)
        thumb = position.thumb(height)
        rights = (bar if row in thumb else edge for row in range(height))
        body = (lines[row] if row < len(lines) else [] for row in range(height))
        framed = ([left, *clipped(line, width), right] for line, right in zip(body, rights, strict=True))
        super().show([top, *framed, bottom])

    def move(self, rows: int) -> None:
        """Moves the cursor, or scrolls."""

    def move_group(self, direction: int) -> None:
        self.move(direction * self.inner.height)

    def point_at(self, y: int) -> None:
        """Handles a click on this row."""


class RowsPane(Pane):
    """A pane of labelled rows, such as a unit's card."""

    indent = 1

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self._scroll = Scroll()

    def move(self, rows: int) -> None:
        self._scroll.top += rows

    def draw(self, title: str, rows: Sequence[Row], hint: str = "") -> None:
        """Draws the rows, with the `hint` if they don't all fit."""
        width, height = self.inner
        visible, position = self._scroll.window(lay_out(rows, width), height)
        subtitle = f"{position.counts} {hint}".strip() if position.counts else ""
        self.show(visible, position, title=title, subtitle=subtitle)


def _caption(text: str, span: int) -> str:
    text = printable(text[:span])
    return f" {fit(text, min(cell_len(text), span - 4))} " if text and span > 4 else ""
