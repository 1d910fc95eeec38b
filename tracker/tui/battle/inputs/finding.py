"""Finds a unit, filters the units, and searches the log."""

from rules.language.badges import badges
from rules.state.battle import Battle
from tracker.tui.battle.panes.log import LogPane
from tracker.tui.battle.panes.units import UnitsPane
from tracker.tui.drawing.lines import Line, Span
from tracker.tui.modes.line_input import LineInput
from tracker.tui.modes.mode import key_hints

_REACH = 2_000  # steps searched at each key, so that typing never waits for a long battle


class Filter(LineInput):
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
        keys = key_hints(("enter", "Keep"), ("esc", "Clear"))
        return [*keys, Span(" a name, a side, a state, ready or done", "quiet")]


class Search(LineInput):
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


class FindUnit(LineInput):
    """Selects the first unit whose badge starts with what is typed, and closes once no other's does."""

    label = "Badge"

    def __init__(self, units: UnitsPane, battle: Battle) -> None:
        super().__init__()
        self._units, self._badges = units, {unit.id: badges(battle)[unit.id] for unit in battle.deployed()}

    def press(self, key: str, character: str | None) -> None:
        self.closed = key == "enter"
        super().press(key, character)

    def changed(self) -> None:
        if found := self._found():
            self._units.select(found[0])
        self.closed = len(found) == 1

    def hints(self, width: int) -> Line:
        found = " ".join(self._badges[key] for key in self._found())
        return [*key_hints(("esc", "Back")), Span(f" {found or 'No unit has that badge.'}", "quiet")]

    def _found(self) -> list[str]:
        typed = self.editor.text.casefold()
        return [key for key, badge in self._badges.items() if badge.casefold().startswith(typed)]
