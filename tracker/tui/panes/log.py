"""The Log pane. It reads only the steps that it shows, so a battle of any length costs the same."""

from saves.history import Entry, History
from tracker.tui.lines import Line, Span, clipped, toned, wrap
from tracker.tui.panes.pane import Moment, Pane
from tracker.views.words import signed


class LogPane(Pane):
    def __init__(self, id: str, history: History) -> None:
        super().__init__(id)
        self.cursor: int | None = None  # None follows the step on screen
        self.search = ""
        self._history = history
        self._shown = 0  # the step on screen
        self._last = 0  # the step at the bottom of the pane
        self._steps: list[int] = []  # of each visible line

    @property
    def step(self) -> int:
        return min(self._shown if self.cursor is None else self.cursor, self._history.step)

    def move(self, rows: int) -> None:
        step, direction = min(max(self.step + rows, 0), self._history.step), 1 if rows > 0 else -1
        while 0 < step < self._history.step and not self._history.entry(step).lines:  # hidden from this seat
            step += direction
        self.cursor = step

    def move_group(self, direction: int) -> None:
        self.cursor = self._history.round_edge(self.step, direction)

    def point_at(self, y: int) -> None:
        if 0 <= y < len(self._steps):
            self.cursor = self._steps[y]

    def find(self, start: int, direction: int, reach: int | None = None) -> bool:
        """Moves the cursor to the nearest step from `start` on that holds the search."""
        wanted = self.search.casefold()
        for step in range(start, -1 if direction < 0 else self._history.step + 1, direction)[:reach]:
            lines = signed(self._history.entry(step))
            if any(wanted == f"#{step}" or wanted in line.text.casefold() for line in lines):
                self.cursor = step
                return True
        return False

    def draw(self, moment: Moment, *, current: bool) -> None:
        height = self.size.height
        self._shown = moment.entry.step
        focus = self.step
        if self.cursor is None:
            self._last = min(focus + (height // 6 if moment.replaying else 0), self._history.step)
        else:
            self._last = min(max(self._last, focus), focus + height, self._history.step)
        marked = focus if current or moment.replaying or self.cursor is not None else None
        blocks = {step: self._block(step, marked) for step in range(focus, self._last + 1)}
        while self._last > focus and sum(map(len, blocks.values())) > height:
            del blocks[self._last]
            self._last -= 1
        first = focus
        while first > 0 and sum(map(len, blocks.values())) < height:
            first -= 1
            blocks[first] = self._block(first, marked)
        while self._last < self._history.step and sum(map(len, blocks.values())) < height:
            self._last += 1
            blocks[self._last] = self._block(self._last, marked)[: height - sum(map(len, blocks.values()))]
        rows = [(step, line) for step in sorted(blocks) for line in blocks[step]][-height:]
        self._steps = [step for step, _ in rows]
        title = f"3 Log: {self.search}" if self.search else "3 Log"
        self.caption(title, f"round {self._history.timeline.round_of(focus)}")
        self.show([line for _, line in rows])

    def _block(self, step: int, marked: int | None) -> list[Line]:
        width, height = self.size
        entry = self._history.entry(step)
        lines = self._entry_lines(entry, width - 1, max(height - 1, 2))
        if step == marked:
            pointed = ([Span(" " if row else "›", "key"), *line] for row, line in enumerate(lines))
            lines = [toned(clipped(line, width), "selected") for line in pointed]
        else:
            lines = [[Span(" "), *line] for line in lines]
        if step and entry.round == self._history.timeline.round_of(step - 1):
            return lines
        return [[Span(f"── Round {entry.round} ".ljust(width, "─"), "label")], *lines]

    def _entry_lines(self, entry: Entry, width: int, most: int) -> list[Line]:
        label = f"#{entry.step} " if entry.step else ""
        # A narrow pane can't spare the whole label's width on every line.
        indent = " " * (len(label) if width > 50 else min(len(label), 2))
        lines: list[Line] = []
        for logged in signed(entry)[: most + 1]:
            tone = "quiet" if entry.step > self._shown else logged.tone
            start = indent if lines else label
            text = logged.text + (" ▸" if logged.details else "")
            first = wrap(text, width - len(start), 2)[0]
            rest = text[len(first) :].lstrip()
            lines.append([Span(start, "quiet"), *self._lit(first, tone)])
            if rest:
                lines += [
                    [Span(indent), *self._lit(part, tone)] for part in wrap(rest, width - len(indent), most)
                ]
        return (
            lines
            if len(lines) <= most
            else [*lines[: most - 1], [Span(f"{indent}… enter shows all", "quiet")]]
        )

    def _lit(self, text: str, tone: str) -> list[Span]:
        at = text.lower().find(self.search.lower()) if self.search else -1
        if at < 0:
            return [Span(text, tone)]
        end = at + len(self.search)
        return [Span(text[:at], tone), Span(text[at:end], f"{tone} reverse"), Span(text[end:], tone)]
