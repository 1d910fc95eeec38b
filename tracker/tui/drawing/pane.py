"""A canvas that scrolls."""

from tracker.tui.drawing.canvas import Canvas


class Pane(Canvas):
    def move(self, rows: int) -> None:
        raise NotImplementedError

    def move_group(self, direction: int) -> None:
        self.move(direction * self.inner.height)

    def point_at(self, y: int) -> None:
        """A click on this row."""


def scrolled(top: int, cursor: int, height: int, total: int) -> int:
    """The first visible row, moved no more than it takes to show the cursor and a row either side."""
    if not height:  # it has yet to be laid out
        return top
    margin = 1 if height > 4 else 0
    top = min(max(top, cursor + margin - height + 1), cursor - margin)
    return max(0, min(top, total - height))


def more(above: int, below: int) -> str:
    return " ".join(f"{arrow}{count}" for arrow, count in (("↑", above), ("↓", below)) if count > 0)
