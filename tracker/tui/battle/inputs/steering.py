"""Moves or places a unit on the map, as a block or figure by figure."""

from collections.abc import Mapping, Sequence

from rules.geometry import hexes, positions
from rules.geometry.distances import tidy
from rules.geometry.grids import grid_of
from rules.language.command import Command, fields
from rules.language.points import POINT
from rules.parts.deployment import free_spot, unplaced
from rules.ruleset.ruleset import rules_of
from rules.state.apply import apply
from rules.state.battle import Figure, Unit
from rules.state.events import Placed, Point, Spot
from rules.state.values import as_typed
from tracker.core.view import battle_view
from tracker.tui.battle.board import Board
from tracker.tui.battle.inputs.map_cursor import MapCursor
from tracker.tui.battle.inputs.runner import Runner
from tracker.tui.battle.map.markings import Overlay
from tracker.tui.drawing.lines import Line, Span
from tracker.tui.drawing.lists import clamp
from tracker.tui.modes.mode import fitting_hints


class Steering(MapCursor):
    def __init__(
        self, runner: Runner, board: Board, command: type[Command], mover: str, *, by_mouse: bool = False
    ) -> None:
        """`mover` is a unit's id or a figure's."""
        super().__init__(runner, board, (0, 0))
        self._command = command
        self._has_width = any(field.name == "width" for field in fields(command))
        self._placing = next(field for field in fields(command) if field.kind is POINT).by_position
        self._by_mouse = by_mouse
        self._width: int | None = None
        self._facing = 0
        self._start_moving(mover)

    @property
    def line(self) -> str:
        return self._line(patient=False)

    def _line(self, *, patient: bool) -> str:
        """The command, at the first pace that the rules allow."""
        where = as_typed(self.at)
        words = [self._command.verb, self._mover, where if self._placing else f"to={where}"]
        if self._width:
            words.append(f"width={self._width}")
        if self._facing:
            words.append(f"facing={self._facing}")
        plain = " ".join(words)
        paced = (f"{plain} {pace}".strip() for pace in self._command.paces)
        return next((line for line in paced if self._runner.preview(line, patient=patient).allowed), plain)

    def press(self, key: str, character: str | None) -> None:
        figures = self._figures
        if not figures:  # someone else has removed it, and the keys that were to steer it must do nothing
            self.closed = key == "enter"
        elif key in ("tab", "shift+tab"):
            self._start_moving(self._neighbour(1 if key == "tab" else -1))
        elif character in ("[", "]") and self._can_form_up:
            width = (self._width or _rank(figures)) + (1 if character == "]" else -1)
            self._width = clamp(width, 1, len(figures))
        elif character in ("r", "R") and grid_of(self._ledger.battle).facings:
            self._facing = ((self._facing or figures[0].facing or 1) - (2 if character == "R" else 0)) % 6 + 1
        else:
            super().press(key, character)

    def click(self, point: Point) -> None:
        """A second click on the same point confirms it."""
        if tidy(point) == self.at:
            self.submit()
        self.at = self.at if self.closed else tidy(point)

    def submit(self) -> None:
        was_absent, step = not positions.is_placed(self._unit), self._ledger.step
        self.closed = self._runner.run(self._line(patient=True))
        if self._ledger.step == step:
            return
        battle, unit = self._ledger.battle, self._unit
        absent = unplaced(battle, None if self._ledger.seat.is_referee else unit.side) if was_absent else []
        if self._mover != unit.id and not self._by_mouse and (following := self._neighbour(1)) != unit.id:
            self.closed = False
            self._start_moving(following)
        elif absent:
            self.closed = False
            self._start_moving(min(absent, key=lambda each: each.side != unit.side).id)
            self._board.units.bring_up(battle_view(battle), self._mover)

    def overlay(self) -> Overlay:
        battle, figures = self._ledger.battle, self._figures
        if not figures:  # someone else has just removed it
            return Overlay(self.at, (), allowed=False)
        start, allowed = figures[0].at, self._preview().allowed
        if self._placing or self._width:
            ghosts = positions.formed_up(battle, figures, self.at, self._width)
        else:
            ghosts = positions.shifted(battle, figures, self.at)
        caption = f"{self._mover} to {as_typed(self.at)}"
        if start:
            caption += f" · {grid_of(battle).step_words(start, self.at)}"
        path = [start, self.at] if start and not self._placing else []
        close_up = not (self._placing or self._by_mouse)
        return Overlay(
            self.at, path, ghosts, allowed, caption, close_up, self._by_mouse, self._in_reach(ghosts)
        )

    def _in_reach(self, ends: Sequence[Point]) -> Mapping[str, str] | None:
        """The enemies that the unit could attack, once its figures stood there."""
        pairs = zip(self._figures, ends, strict=True)
        spots = tuple(Spot(figure.id, end, self._facing or figure.facing or 0) for figure, end in pairs)
        battle = apply(self._ledger.battle, Placed(self._unit_id, spots))
        unit = battle.units[self._unit_id]
        if self._placing or not positions.is_placed(unit):
            return None
        return rules_of(battle).display.in_reach(battle, unit)

    def prompt(self, width: int) -> Line:
        """A preview that is too long says "It" for the unit, which the pane's frame names."""
        if not self._figures:
            return [Span(" It is no longer on the table. Escape goes back.", "warn")]
        if not (rows := self._preview().rows):
            return []
        text, name = rows[0].text, self._unit.name
        if len(text) >= width and text.startswith(name):
            text = f"It{text.removeprefix(name)}"
        return [Span(f" {text}", rows[0].tone or "strong")]

    def hints(self, width: int) -> Line:
        hints = [("←↑↓→", "Steer"), ("enter", self._command.verb.title())]
        if len(self._unit.living) > 1:
            hints.append(("tab", "Figure"))
        if self._can_form_up:
            hints.append(("[ ]", "Width"))
        if grid_of(self._ledger.battle).facings:
            hints.append(("r", "Turn"))
        hints += [("HJKL", "Faster"), ("+ -", "Zoom"), (":", "Edit"), ("esc", "Back")]
        return fitting_hints(hints, width)

    @property
    def _unit(self) -> Unit:
        """The unit being moved, or an empty one if an undo has taken it out of the battle."""
        return self._ledger.battle.units.get(self._unit_id) or Unit(self._unit_id, "", "", ())

    @property
    def _figures(self) -> list[Figure]:
        return [figure for figure in self._unit.living if self._mover in (self._unit_id, figure.id)]

    @property
    def _can_form_up(self) -> bool:
        return self._has_width and len(self._figures) > 1

    def _neighbour(self, direction: int) -> str:
        movers = [self._unit_id, *(figure.id for figure in self._unit.living if len(self._unit.living) > 1)]
        at = movers.index(self._mover) if self._mover in movers else 0
        return movers[(at + direction) % len(movers)]

    def _start_moving(self, mover: str) -> None:
        battle = self._ledger.battle
        self._mover, self._unit_id = mover, battle.unit_with(mover).id
        first = self._figures[0]
        self._facing = 0
        self._width = _rank(self._figures) if self._placing and first.at and self._can_form_up else None
        self.at = first.at or free_spot(battle, self._unit)
        if first.facing and not self._placing:  # a craft must fly at least one hex
            self.at = hexes.stepped(self.at, hexes.STEPS[first.facing - 1])


def _rank(figures: list[Figure]) -> int:
    """How many stand in its first row."""
    if figures[0].at is None:
        return positions.usual_width(len(figures))
    return sum(each.at is not None and each.at[1] == figures[0].at[1] for each in figures)
