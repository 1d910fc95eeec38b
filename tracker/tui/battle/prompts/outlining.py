"""Draws a piece of terrain or a starting zone on the map, corner by corner."""

from rules.geometry.distances import tidy
from rules.state.values import as_typed
from tracker.core.battle import OpenBattle
from tracker.core.inputs.outlines import outline
from tracker.core.views.battle import Point
from tracker.tui.battle.board import Board
from tracker.tui.battle.inputs.map_cursor import MapCursor
from tracker.tui.battle.inputs.runner import Runner
from tracker.tui.battle.map.markings import Overlay
from tracker.tui.drawing.lines import Line, Span, clipped
from tracker.tui.drawing.lists import clamp
from tracker.tui.modes.mode import key_hints


class Outlining(MapCursor):
    def __init__(self, runner: Runner, opened: OpenBattle, board: Board, verb: str) -> None:
        outlining = opened.outlining(verb)
        super().__init__(runner, opened, board, outlining.centre)
        self._starts, self._far_corner = list(outlining.areas), outlining.far_corner
        self._corners: list[Point] = []

    @property
    def line(self) -> str:
        return " ".join([self._starts[0], *map(as_typed, self._outline)])

    def press(self, key: str, character: str | None) -> None:
        if key == "space" or (key == "enter" and not self._corners):
            self._corners += [] if self.at in self._corners else [self.at]
        elif key == "backspace":
            self._corners[-1:] = []
        elif key in ("tab", "shift+tab"):
            turn = 1 if key == "tab" else -1
            self._starts = self._starts[turn:] + self._starts[:turn]
        elif character == "x":
            self._runner.run(f"erase {as_typed(self.at)}")
        else:
            super().press(key, character)
            self.at = clamp(self.at[0], 0, self._far_corner[0]), clamp(self.at[1], 0, self._far_corner[1])

    def click(self, point: Point) -> None:
        """Adds a corner. One that is already there finishes the outline."""
        self.at = tidy(point)
        self.press("enter" if self.at in self._corners else "space", None)

    def submit(self) -> None:
        """Draws the piece, and stays open for the next."""
        step = self._opened.step
        self._runner.run(self.line)
        if self._opened.step != step:
            self._corners = []

    def overlay(self) -> Overlay:
        corners = self._outline
        allowed = len(corners) < 3 or not self._runner.preview(self.line).refused
        caption = f"{self._starts[0]} · {as_typed(self.at)}"
        return Overlay(self.at, [*corners, corners[0]], corners, allowed, caption)

    def prompt(self, width: int) -> Line:
        if len(self._outline) > 2:
            rows = self._runner.preview(self.line).rows
            return clipped([Span(f" {row.text}", row.tone or "strong") for row in rows[:1]], width)
        advice = "now the opposite corner, or the next" if self._corners else "mark its first corner"
        return [Span(f" {self._starts[0].capitalize()}: ", "strong"), Span(advice)]

    def hints(self, width: int) -> Line:
        return key_hints(
            ("←↑↓→", "Point"),
            ("space", "Corner"),
            ("enter", "Draw"),
            ("tab", "Kind"),
            ("x", "Erase"),
            ("esc", "Done"),
        )

    @property
    def _outline(self) -> list[Point]:
        """The corners so far, with the cursor as the last."""
        return outline([*self._corners, self.at])
