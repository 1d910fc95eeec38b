"""What every list on screen shares: scrolling, and marking the row under the cursor."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from tracker.tui.drawing.lines import Line, Span, clipped, toned

Item = TypeVar("Item")
Number = TypeVar("Number", int, float)

FAR = 10_000_000  # a move of this many rows reaches the end of any list


class Position(NamedTuple):
    """How much of a list is out of view, and how much in."""

    above: int = 0
    shown: int = 0
    below: int = 0

    @property
    def counts(self) -> str:
        """The rows that are out of view, as in "↑3 ↓12"."""
        hidden = {"↑": self.above, "↓": self.below}
        return " ".join(f"{arrow}{count}" for arrow, count in hidden.items() if count)

    def thumb(self, height: int) -> range:
        """The rows of a scroll bar that stand for what is in view. It touches an end only if the list does."""
        if not (self.above or self.below) or height < 3:
            return range(0)
        size = clamp(round(height * self.shown / sum(self)), 1, height - 2)
        start = round((height - size) * self.above / (self.above + self.below))
        start = clamp(start, min(self.above, 1), height - size - min(self.below, 1))
        return range(start, start + size)


class Scroll:
    top = 0  # the first row in view

    def window(
        self, rows: Sequence[Item], height: int, cursor: int | None = None
    ) -> tuple[list[Item], Position]:
        """The rows in view. It scrolls no further than it takes to show the cursor and a row on either side."""
        if cursor is not None and height:  # a pane has no height until it is laid out
            margin = 1 if height > 4 else 0
            self.top = clamp(self.top, cursor + margin - height + 1, cursor - margin)
        self.top = max(0, min(self.top, len(rows) - height))
        visible = list(rows[self.top : self.top + height])
        return visible, Position(self.top, len(visible), len(rows) - self.top - len(visible))

    def at(self, rows: Sequence[Item], y: int) -> Item | None:
        """The row that is drawn on line `y` of the view."""
        return rows[self.top + y] if 0 <= self.top + y < len(rows) else None


def list_row(line: Line, width: int, *, selected: bool, marker: str = "›", highlight: bool = True) -> Line:
    """The line, after the cursor's marker or a gap of the same width."""
    if not selected:
        return [Span(" " * len(marker)), *line]
    marked = [Span(marker, "key"), *line]
    return toned(clipped(marked, width), "selected") if highlight else marked


def clamp(value: Number, least: Number, most: Number) -> Number:
    return min(max(value, least), most)
