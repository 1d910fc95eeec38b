"""Finds a unit, filters the units, and searches the log."""

from collections.abc import Callable, Mapping

from tracker.core.inputs.finding import units_meant
from tracker.core.views.battle import UnitView
from tracker.tui.battle.panes.log import LogPane
from tracker.tui.battle.panes.units import UnitsPane
from tracker.tui.drawing.lines import Line, Span
from tracker.tui.modes.line_input import LineInput
from tracker.tui.modes.mode import key_hints

_REACH = 2_000  # steps searched at each key, so that typing never waits for a long battle
_MOST_NAMED = 3  # units, beyond which only their badges fit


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
        return [*keys, Span(" a name, a badge, a side, a state, ready or done", "quiet")]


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
    """Selects a unit as its badge or name is typed.

    It never closes by itself, since more of the name may be on its way. After a whole badge, a key that
    goes on with no unit's name has its usual effect.
    """

    label = "Badge"

    def __init__(self, units: Mapping[str, UnitView], select: Callable[[str], None]) -> None:
        super().__init__()
        self._units, self._select = units, select

    def gives_way(self, key: str, character: str | None, action: str | None) -> bool:
        text = self.editor.text
        found = self._found(text)
        if action is None or key in ("enter", "escape") or not found:
            return False
        is_badge = text.capitalize() == self._units[found[0]].badge
        return is_badge and not (character and self._found(text + character))

    def press(self, key: str, character: str | None) -> None:
        self.closed = key == "enter"
        super().press(key, character)

    def paste(self, text: str) -> None:
        super().paste(text.strip())

    def pick(self, item: str) -> None:
        if item in self._units:
            self._select(item)
            self.editor.set(self._units[item].badge)

    def changed(self) -> None:
        if self.editor.text and (found := self._found(self.editor.text)):
            self._select(found[0])

    def hints(self, width: int) -> Line:
        found = [self._units[key] for key in self._found(self.editor.text)]
        named = [f"{unit.badge} {unit.name}" for unit in found]
        text = ", ".join(named) if len(named) <= _MOST_NAMED else " ".join(unit.badge for unit in found)
        keys = key_hints(("enter", "Done"))
        return [
            *keys,
            Span(f" {text}", "quiet") if found else Span(" No unit has that badge or name.", "bad"),
        ]

    def _found(self, typed: str) -> list[str]:
        """The units that the text could mean, led by those whose badge starts so."""
        found = units_meant(self._units, typed, [unit.id for unit in self._units.values() if unit.figures])
        return sorted(found, key=lambda key: not self._units[key].badge.startswith(typed.capitalize()))
