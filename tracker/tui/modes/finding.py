"""Short questions on the prompt row: filter the units, search the log, go to a step, name a branch."""

from collections.abc import Callable

from rules.engine.errors import WarledgerError
from tracker.tui.battle.panes.log import LogPane
from tracker.tui.battle.panes.units import UnitsPane
from tracker.tui.drawing.editor import Editor
from tracker.tui.drawing.lines import Line, Span, wrap
from tracker.tui.modes.mode import Mode, Sheet, key_hints
from tracker.tui.paths import completed, path_names

_REACH = 2_000  # steps searched at each key, so that typing never waits for a long battle


class Asking(Mode):
    label = ""

    def __init__(self, text: str = "") -> None:
        self.editor = Editor(text, offered=bool(text))

    def press(self, key: str, character: str | None) -> None:
        before = self.editor.text
        self.editor.press(key, character)
        if self.editor.text != before:
            self.changed()

    def paste(self, text: str) -> None:
        self.editor.insert(text)
        self.changed()

    def changed(self) -> None:
        pass

    def prompt(self, width: int) -> Line:
        return [Span(f" {self.label} ", "key"), *self.editor.spans(width - len(self.label) - 2)]


class Filter(Asking):
    label = "Filter"

    def __init__(self, units: UnitsPane) -> None:
        super().__init__(units.filter)
        self._units = units

    def press(self, key: str, character: str | None) -> None:
        if key in ("up", "down"):
            self._units.move(1 if key == "down" else -1)
        self.closed = key == "enter"
        super().press(key, character)

    def changed(self) -> None:
        self._units.filter = self.editor.text

    def cancel(self) -> None:
        self._units.filter = ""
        super().cancel()

    def hints(self, width: int) -> Line:
        return [
            *key_hints(("enter", "Keep"), ("esc", "Clear")),
            Span(" a name, a side, a state, ready or done", "quiet"),
        ]


class Search(Asking):
    label = "Search"

    def __init__(self, log: LogPane) -> None:
        super().__init__(log.search)
        self._log = log
        self._start = log.step
        self._found = True

    def press(self, key: str, character: str | None) -> None:
        if key in ("up", "down"):
            direction = 1 if key == "down" else -1
            self._log.find(self._log.step + direction, direction)
        elif key == "enter":
            self.closed = self._found = self._found or self._look(None)
        else:
            super().press(key, character)

    def changed(self) -> None:
        self._log.search = self.editor.text
        self._found = self._look(_REACH)

    def cancel(self) -> None:
        self._log.search, self._log.cursor = "", None
        super().cancel()

    def hints(self, width: int) -> Line:
        keys = key_hints(("↑", "Earlier"), ("↓", "Later"), ("enter", "Stay here"), ("esc", "Clear"))
        return keys if self._found else [*keys, Span(" Not found", "bad")]

    def _look(self, reach: int | None) -> bool:
        return self._log.find(self._start, -1, reach) or self._log.find(self._start, 1, reach)


class Entering(Asking):
    """Hands the text to `go`, and stays open if that raises."""

    def __init__(
        self, label: str, hint: str, go: Callable[[str], None], offered: str = "", files: tuple[str, ...] = ()
    ) -> None:
        """With the endings of `files`, Tab completes a path."""
        super().__init__(offered)
        self._files = files
        self.label, self._hint, self._go = label, hint, go
        self._problem = ""

    def press(self, key: str, character: str | None) -> None:
        self._problem = ""
        if key == "tab" and self._files:
            self.editor.set(completed(self.editor.text, self._files))
        if key != "enter":
            super().press(key, character)
            return
        try:
            self._go(self.editor.text.strip().strip("'\"") if self._files else self.editor.text)
            self.closed = True
        except WarledgerError as error:
            self._problem = str(error)

    def hints(self, width: int) -> Line:
        found = path_names(self.editor.text, self._files) if self._files and self.editor.text else ""
        return [Span(f" {found or self._hint}", "quiet")]

    def sheet(self, width: int, height: int) -> Sheet | None:
        lines: list[Line] = [[Span(text, "bad")] for text in wrap(self._problem, width, height)]
        return Sheet(self.label, lines) if self._problem else None
