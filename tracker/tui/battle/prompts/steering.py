"""Moves or places a unit on the map, as a block or figure by figure."""

from functools import partial

from msgspec.structs import replace

from rules.geometry.distances import tidy
from tracker.core.battle import OpenBattle
from tracker.core.inputs.moves import Move, MovePreview
from tracker.core.views.battle import Point, UnitView
from tracker.tui.battle.board import Board
from tracker.tui.battle.inputs.background import Background
from tracker.tui.battle.inputs.map_cursor import MapCursor
from tracker.tui.battle.inputs.runner import NOT_READY, Runner
from tracker.tui.battle.map.markings import Overlay
from tracker.tui.drawing.lines import Line, Span
from tracker.tui.drawing.lists import clamp
from tracker.tui.modes.mode import fitting_hints


class Steering(MapCursor):
    def __init__(
        self, runner: Runner, opened: OpenBattle, board: Board, move: Move, *, by_mouse: bool = False
    ) -> None:
        super().__init__(runner, opened, board, move.to)
        self._move = move  # all but its destination, which is the cursor
        self._by_mouse = by_mouse
        self._previews = Background[MovePreview](opened)

    @property
    def line(self) -> str:
        return self._preview(patient=True).line

    def has_news(self) -> bool:
        return self._previews.has_news()

    def press(self, key: str, character: str | None) -> None:
        move = self._move
        if (
            not self._is_there
        ):  # someone else has removed it, and the keys that were to steer it must do nothing
            self.closed = key == "enter"
        elif key in ("tab", "shift+tab"):
            self._start_moving(self._neighbour(1 if key == "tab" else -1))
        elif character in ("[", "]") and (preview := self._preview()).width:
            width = preview.width + (1 if character == "]" else -1)
            self._move = replace(move, width=clamp(width, 1, len(preview.ghosts)))
        elif character in ("r", "R") and (ways := self._facings):
            facing = self._preview().facing + (1 if character == "r" else -1)
            self._move = replace(move, facing=(facing - 1) % ways + 1)
        else:
            super().press(key, character)

    def click(self, point: Point) -> None:
        """A second click on the same point confirms it."""
        if tidy(point) == self.at:
            self.submit()
        self.at = self.at if self.closed else tidy(point)

    def submit(self) -> None:
        """Goes on to the unit's next figure or, while units are being set down, to the next unit."""
        before, step = self._unit, self._opened.step
        super().submit()
        if not (before and self.closed and self._opened.step != step):
            return
        if self._move.figure and not self._by_mouse and (following := self._neighbour(1)) != before.id:
            self.closed = not self._start_moving(following)
        elif not before.is_placed and (absent := self._opened.moves.next_to_place(before.side)):
            self.closed = not self._start_moving(absent)
            self._board.units.bring_up(self._opened.view, absent)

    def overlay(self) -> Overlay:
        preview = self._preview()
        if not preview.ghosts:
            return Overlay(self.at, (), allowed=False)
        return Overlay(
            self.at,
            preview.route,
            preview.ghosts,
            allowed=not (preview.verdict and preview.verdict.refused),
            caption=preview.caption,
            close_up=not (preview.is_placing or self._by_mouse),
            by_mouse=self._by_mouse,
            in_reach=preview.in_reach,
        )

    def prompt(self, width: int) -> Line:
        """A verdict that is too long leaves out the unit's name, which the pane's frame shows."""
        if not (self._unit and self._is_there):
            return [Span(" It is no longer on the table. Escape goes back.", "warn")]
        if not (rows := (self._preview().verdict or NOT_READY).rows):
            return []
        text, name = rows[0].text, self._unit.name
        if len(text) >= width and text.startswith(name):
            text = f"…{text.removeprefix(name)}"
        return [Span(f" {text}", rows[0].tone or "strong")]

    def hints(self, width: int) -> Line:
        hints = [("←↑↓→", "Steer"), ("enter", self._move.verb.title())]
        if len(self._movers) > 1:
            hints.append(("tab", "Figure"))
        if self._preview().width:
            hints.append(("[ ]", "Width"))
        if self._facings:
            hints.append(("r", "Turn"))
        hints += [("HJKL", "Faster"), ("+ -", "Zoom"), (":", "Edit"), ("esc", "Back")]
        return fitting_hints(hints, width)

    @property
    def _unit(self) -> UnitView | None:
        """The unit being moved, unless an undo has taken it out of the battle."""
        return self._opened.view.units.get(self._move.unit)

    @property
    def _is_there(self) -> bool:
        return (
            any(self._move.figure in (None, figure.id) for figure in self._unit.living)
            if self._unit
            else False
        )

    @property
    def _movers(self) -> list[str]:
        """The whole unit and then, if it has several, each of its figures."""
        figures = [figure.id for figure in self._unit.living] if self._unit else []
        return [self._move.unit, *(figures if len(figures) > 1 else ())]

    @property
    def _facings(self) -> int:
        table = self._opened.view.map
        return len(table.facings) if table else 0

    def _preview(self, *, patient: bool = False) -> MovePreview:
        """The ghosts are drawn at once, even while the verdict is still being worked out."""
        move, moves = replace(self._move, to=self.at), self._opened.moves
        return self._previews.answer(move, partial(moves.prepare, move), patient=patient) or moves.sketch(
            move
        )

    def _neighbour(self, direction: int) -> str:
        movers, mover = self._movers, self._move.mover
        return movers[((movers.index(mover) if mover in movers else 0) + direction) % len(movers)]

    def _start_moving(self, mover: str) -> bool:
        """Returns False if that unit or figure can't be steered."""
        if move := self._opened.moves.start(self._move.verb, mover):
            self._move, self.at = move, move.to
        return move is not None
