"""The Log pane, which reads only the steps that it shows."""

from collections.abc import Iterator
from itertools import chain, islice, repeat

from tracker.core.open_save import OpenSave
from tracker.core.views.battle import UnitView
from tracker.tui.battle.panes.log_lines import Look, step_lines
from tracker.tui.drawing.lines import Line, Span
from tracker.tui.drawing.lists import Position, list_row
from tracker.tui.drawing.pane import Pane


class LogPane(Pane):
    def __init__(self, id: str, opened: OpenSave, title: str = "3 Log") -> None:
        super().__init__(id)
        self._opened, self._index, self._title = opened, opened.log_index, title
        self.cursor: int | None = None  # None follows the step on screen
        self.search = ""
        self.unit: UnitView | None = None  # whose steps alone are listed
        self.shown_step = 0  # the step on screen
        self._last = 0  # the step at the bottom of the pane
        self._steps: list[int] = []  # the step of each visible line

    @property
    def step(self) -> int:
        """The step under the cursor."""
        return min(self.shown_step if self.cursor is None else self.cursor, self._opened.step)

    def follow(self, unit: UnitView | None) -> None:
        self.unit, self.cursor = unit, None

    def steps(self, start: int, direction: int) -> Iterator[int]:
        """The steps that the pane lists, from `start` on."""
        return self._index.steps(start, direction, self.unit.id if self.unit else None)

    def move(self, rows: int) -> None:
        direction = 1 if rows > 0 else -1
        if abs(rows) > self._opened.step:  # to one end, without reading all that lies between
            self.cursor = next(self.steps(self._opened.step if rows > 0 else 0, -direction), self.step)
        else:
            self.cursor = [self.step, *islice(self.steps(self.step + direction, direction), abs(rows))][-1]

    def to_note(self, direction: int) -> None:
        if note := self._index.next_note(self.step, direction):
            self.unit, self.cursor = None, note

    def move_group(self, direction: int) -> None:
        self.cursor = self._index.round_edge(self.step, direction)

    def point_at(self, y: int) -> None:
        if 0 <= y < len(self._steps):
            self.cursor = self._steps[y]

    def find(self, start: int, direction: int, reach: int | None = None) -> bool:
        """Moves the cursor to the nearest step from `start` on that holds the search, and says if there is one."""
        wanted = self.search.casefold()
        for number in islice(self.steps(start, direction), reach):
            step = self._opened.log_step(number)
            texts = (*step.full_texts, *step.texts)
            if wanted == f"#{number}" or any(wanted in text.casefold() for text in texts):
                self.cursor = number
                return True
        return False

    def draw(self, shown_step: int, *, current: bool, replaying: bool = False) -> None:
        self.shown_step = shown_step
        focus = self.step
        ahead = self.inner.height // 6 if replaying else 0
        self._last = focus + ahead if self.cursor is None else max(self._last, focus)
        marked = focus if current or replaying or self.cursor is not None else None
        blocks = self._blocks_around(focus, marked)
        self._last = max(blocks, default=focus)
        rows = [(step, line) for step in sorted(blocks) for line in blocks[step]]
        self._steps = [step for step, _ in rows]
        title = ": ".join(filter(None, [self._title, self.unit.name if self.unit else "", self.search]))
        position = Position(min(blocks, default=0), len(blocks), self._opened.step - self._last)
        subtitle = f"{self._index.period} {self._index.round_of(focus)}"
        self.show([line for _, line in rows], position, title=title, subtitle=subtitle)

    def _blocks_around(self, focus: int, marked: int | None) -> dict[int, list[Line]]:
        """Fills the pane: the step in focus, then those below it as far as the pane last reached, then others."""
        room = self.inner.height
        earlier, below = self.steps(focus, -1), list(islice(self.steps(focus + 1, 1), room))
        kept = [step for step in below if step <= self._last]
        blocks: dict[int, list[Line]] = {}
        for step in chain(islice(earlier, 1), kept, earlier, below[len(kept) :]):
            if room <= 0:
                break
            block = self._block(step, marked)
            blocks[step] = block[:room] if step > focus else block[-room:]
            room -= len(blocks[step])
        return blocks

    def _block(self, number: int, marked: int | None) -> list[Line]:
        """A step's lines, under a heading if it begins a round."""
        width, height = self.inner
        step = self._opened.log_step(number)
        opening_keys = "enter" if self.heavy else f"{self._title[0]} enter"
        look = Look(width - 1, max(height - 1, 2), self.search, number > self.shown_step, opening_keys)
        text = step_lines(self._index, step, look)
        if number == marked:
            markers = chain("›", repeat(" "))
            lines = [list_row(line, width, selected=True, marker=next(markers)) for line in text]
        else:
            lines = [[Span(" "), *line] for line in text]
        if number and step.round == self._index.round_of(number - 1):
            return lines
        heading = f"── {self._index.period.title()} {step.round} "
        return [[Span(heading.ljust(width, "─"), "label")], *lines]
