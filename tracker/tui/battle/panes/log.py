"""The Log pane. It reads only the steps that it shows, so a battle of any length costs the same."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat

from textual.cache import LRUCache

from rules.state.battle import Unit
from saves.entries import Entry
from tracker.core.plain import plain_lines
from tracker.core.truth.history import History
from tracker.core.words import signed
from tracker.tui.battle.panes.log_lines import Look, entry_lines
from tracker.tui.battle.panes.shown_step import ShownStep
from tracker.tui.drawing.lines import Line, Span
from tracker.tui.drawing.lists import Position, list_row
from tracker.tui.drawing.pane import Pane


class LogPane(Pane):
    def __init__(self, id: str, history: History, title: str = "3 Log") -> None:
        super().__init__(id)
        self._title, self._period = title, "night" if history.save.is_campaign else "round"
        self.cursor: int | None = None  # None follows the step on screen
        self.search = ""
        self.unit: Unit | None = None  # whose steps alone are listed
        self._mentions: list[int] = []  # that unit's steps
        # The last step searched for them, and how things then stood.
        self._read: tuple[int, object] = (-1, None)
        self._history = history
        self.shown_step = 0  # the step on screen
        self._last = 0  # the step at the bottom of the pane
        self._steps: list[int] = []  # of each visible line
        self._laid_out = LRUCache[int, tuple[Entry, Look, list[Line]]](64)

    @property
    def step(self) -> int:
        return min(self.shown_step if self.cursor is None else self.cursor, self._history.step)

    def follow(self, unit: Unit | None) -> None:
        self.unit, self.cursor, self._read = unit, None, (-1, None)

    def steps(self, start: int, direction: int) -> Iterator[int]:
        """The steps listed, from `start` on: those that this seat may see, and that involve any followed unit."""
        if self.unit is None:
            return (step for step in self._all_steps(start, direction) if self._history.entry(step).lines)
        found = self._steps_of(self.unit)
        if direction > 0:
            return iter(found[bisect_left(found, start) :])
        return reversed(found[: bisect_right(found, start)])

    def _all_steps(self, start: int, direction: int) -> range:
        return range(start, -1 if direction < 0 else self._history.step + 1, direction)

    def _steps_of(self, unit: Unit) -> list[int]:
        """Only new steps are read, unless an undo or a change in what is hidden has outdated the rest."""
        history, (last, mark) = self._history, self._read
        if not 0 <= last <= history.step or mark != self._fingerprint(last):
            last, self._mentions = -1, []
        unread = self._all_steps(last + 1, 1)
        self._mentions += (step for step in unread if history.entry(step).involves(unit.id))
        self._read = (history.step, self._fingerprint(history.step))
        return self._mentions

    def _fingerprint(self, step: int) -> object:
        history = self._history
        return history.save.timeline, history.save.timeline.id_of(step), history.unseen

    def move(self, rows: int) -> None:
        direction = 1 if rows > 0 else -1
        if abs(rows) > self._history.step:  # to one end, without reading all that lies between
            self.cursor = next(self.steps(self._history.step if rows > 0 else 0, -direction), self.step)
        else:
            self.cursor = [self.step, *islice(self.steps(self.step + direction, direction), abs(rows))][-1]

    def to_note(self, direction: int) -> None:
        steps = self._all_steps(self.step + direction, direction)
        if note := next((step for step in steps if self._history.entry(step).is_note), None):
            self.unit, self.cursor = None, note

    def move_group(self, direction: int) -> None:
        self.cursor = self._history.round_edge(self.step, direction)

    def point_at(self, y: int) -> None:
        if 0 <= y < len(self._steps):
            self.cursor = self._steps[y]

    def find(self, start: int, direction: int, reach: int | None = None) -> bool:
        """Moves the cursor to the nearest step from `start` on that holds the search."""
        wanted = self.search.casefold()
        for step in islice(self.steps(start, direction), reach):
            entry = self._history.entry(step)
            lines = (*signed(entry), *plain_lines(self._history.battle, entry))
            if any(wanted == f"#{step}" or wanted in line.text.casefold() for line in lines):
                self.cursor = step
                return True
        return False

    def draw(self, shown: ShownStep, *, current: bool) -> None:
        self.shown_step = shown.entry.step
        focus = self.step
        ahead = self.inner.height // 6 if shown.replaying else 0
        self._last = focus + ahead if self.cursor is None else max(self._last, focus)
        marked = focus if current or shown.replaying or self.cursor is not None else None
        blocks = self._blocks_around(focus, marked)
        self._last = max(blocks, default=focus)
        rows = [(step, line) for step in sorted(blocks) for line in blocks[step]]
        self._steps = [step for step, _ in rows]
        title = ": ".join(filter(None, [self._title, self.unit.name if self.unit else "", self.search]))
        position = Position(min(blocks, default=0), len(blocks), self._history.step - self._last)
        subtitle = f"{self._period} {self._history.save.timeline.round_of(focus)}"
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

    def _block(self, step: int, marked: int | None) -> list[Line]:
        width, height = self.inner
        entry = self._history.entry(step)
        text = self._entry_lines(entry, width - 1, max(height - 1, 2))
        if step == marked:
            markers = chain("›", repeat(" "))
            lines = [list_row(line, width, selected=True, marker=next(markers)) for line in text]
        else:
            lines = [[Span(" "), *line] for line in text]
        if step and entry.round == self._history.save.timeline.round_of(step - 1):
            return lines
        return [[Span(f"── {self._period.title()} {entry.round} ".ljust(width, "─"), "label")], *lines]

    def _entry_lines(self, entry: Entry, width: int, most: int) -> Sequence[Line]:
        look = Look(
            width,
            most,
            self.search,
            entry.step > self.shown_step,
            "enter" if self.heavy else f"{self._title[0]} enter",
        )
        kept = self._laid_out.get(entry.step)
        if kept is None or kept[:2] != (entry, look):
            kept = self._laid_out[entry.step] = entry, look, entry_lines(self._history.battle, entry, look)
        return kept[2]
