"""A grid of toned characters to draw on."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from operator import itemgetter

from tracker.tui.battle.map.viewport import Cell
from tracker.tui.drawing.tones import Span

Mark = tuple[str, str]  # a character and its tone
Line = Sequence[Span]


class CellGrid:
    """A grid of characters. Each cell has a ground, which shows behind whatever is put on it."""

    def __init__(self, ground: list[list[Mark]]) -> None:
        self._ground = ground
        self._rows = [list(row) for row in ground]
        self.width = len(ground[0]) if ground else 0
        self.height = len(ground)
        self.kept: set[Cell] = set()  # cells that no label may cover

    def copy(self) -> "CellGrid":
        """A copy of the ground, without what has been put on it."""
        return CellGrid(self._ground)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def is_blank(self, cell: Cell) -> bool:
        return self.holds(cell) and self._rows[cell[1]][cell[0]][0] == " "

    def may_hold_line(self, start: Cell, end: Cell) -> bool:
        """Whether a line may cross the grid. It can't if both its ends are past the same edge."""
        (x, y), (to_x, to_y) = start, end
        return (
            max(x, to_x) >= 0
            and min(x, to_x) < self.width
            and max(y, to_y) >= 0
            and min(y, to_y) < self.height
        )

    def ground(self, cell: Cell) -> str:
        return self._ground[cell[1]][cell[0]][1].partition(" ")[0] if self.holds(cell) else ""

    def lay(self, cell: Cell, mark: Mark) -> None:
        """Changes the ground. The first of the mark's tones is its background."""
        if self.holds(cell):
            self._ground[cell[1]][cell[0]] = self._rows[cell[1]][cell[0]] = mark

    def put(self, cell: Cell, mark: Mark, *, keep: bool = False) -> None:
        if self.holds(cell):
            self._rows[cell[1]][cell[0]] = mark[0], f"{self.ground(cell)} {mark[1]}"
            if keep:
                self.kept.add(cell)

    def has_room(self, start: Cell, size: int, gap: int = 0) -> bool:
        """Whether a label fits there, with `gap` cells to spare at each end."""
        if start in self.kept:  # on a crowded map, most of the places that are tried fail here
            return False
        x, y = start
        fits = x >= 0 and x + size <= self.width and 0 <= y < self.height
        return fits and self.kept.isdisjoint([(at, y) for at in range(x - gap, x + size + gap)])

    def write(self, start: Cell, label: Line) -> list[Cell]:
        """Writes a label, and returns its cells. Each character must be one cell wide, with its own background."""
        x, y = start
        marks = [(letter, span.tone) for span in label for letter in span.text]
        self._rows[y][x : x + len(marks)] = marks
        cells = [(x + at, y) for at in range(len(marks))]
        self.kept.update(cells)
        return cells

    def lines(self) -> list[Line]:
        return list(map(_line, self._rows))


def _line(row: list[Mark]) -> Line:
    return [Span("".join(map(itemgetter(0), run)), tone) for tone, run in groupby(row, key=itemgetter(1))]


def cells_along(corners: Iterable[Cell]) -> Iterator[Cell]:
    for (x, y), (to_x, to_y) in pairwise(corners):
        steps = max(abs(to_x - x), abs(to_y - y), 1)
        for step in range(0, steps + 1, steps // 2000 + 1):  # a line that long is mostly out of view
            yield x + round((to_x - x) * step / steps), y + round((to_y - y) * step / steps)
