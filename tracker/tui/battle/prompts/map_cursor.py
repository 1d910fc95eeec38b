"""Modes that put a cursor on the map. Like a form, each only builds a line, which it previews and then runs."""

from rules.geometry.distances import tidy
from tracker.core.battle import OpenBattle
from tracker.core.views.battle import Point
from tracker.tui.battle.board import Board
from tracker.tui.battle.inputs.runner import Runner
from tracker.tui.battle.map.markings import Overlay
from tracker.tui.modes.mode import Mode

_ARROWS = {"left": (-1, 0), "down": (0, 1), "up": (0, -1), "right": (1, 0)}
_LETTERS = dict(zip("hjkl", _ARROWS.values(), strict=True))
_ZOOMS = {"+": "zoom_in", "=": "zoom_in", "-": "zoom_out", "0": "fit"}
_LEAP = 4


class MapCursor(Mode):
    stays_open_on_refusal = True

    def __init__(self, runner: Runner, opened: OpenBattle, board: Board, at: Point) -> None:
        self.at = tidy(at)
        self._runner, self._opened, self._board = runner, opened, board

    @property
    def line(self) -> str:
        raise NotImplementedError

    def click(self, point: Point) -> None:
        raise NotImplementedError

    def overlay(self) -> Overlay:
        """What the mode draws on the map."""
        raise NotImplementedError

    def submit(self) -> None:
        self.closed = self._runner.run(self.line)

    def press(self, key: str, character: str | None) -> None:
        way = _ARROWS.get(key.removeprefix("shift+")) or _LETTERS.get((character or "").lower())
        if way:
            leaps = key.startswith("shift+") or (character or "").isupper()
            stride = self._board.map.viewport.projection().stride * (_LEAP if leaps else 1)
            self.at = tidy((self.at[0] + way[0] * stride, self.at[1] + way[1] * stride))
        elif character in _ZOOMS:
            self._board.map.navigate(_ZOOMS[character])
        elif key == "enter":
            self.submit()
        elif character == ":":
            self.closed, self.line_to_edit = True, f"{self.line} "
