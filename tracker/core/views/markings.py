"""What a map marks besides the figures: how far a unit reaches, and the last move and attack."""

from collections.abc import Sequence

from msgspec import Struct

from rules.geometry import positions
from rules.geometry.distances import centre
from rules.geometry.grids import grid_of
from rules.geometry.terrain import BLOCKING, ground_of
from rules.ruleset.ruleset import rules_of
from rules.state.battle import Battle, Unit
from rules.state.events import Placed, Point
from saves.entries import Entry
from tracker.core.truth.history import History

_TRAIL_STEPS = 2  # a unit's move and its attack


class Reach(Struct, frozen=True, kw_only=True):
    """How far a unit can move and attack from where it stands."""

    rings: Sequence[float] = ()  # distances from its bases
    hexes: Sequence[tuple[Point, str]] = ()  # each with a short label


class Trail(Struct, frozen=True, kw_only=True):
    """A move or an attack that has just been made."""

    step: int
    side: str
    start: Point
    end: Point
    is_attack: bool


class Markings:
    def __init__(self, history: History) -> None:
        self._history = history

    def reach(self, unit_id: str, step: int) -> Reach:
        """A unit's reach at a step. A unit that is not on the table has none."""
        battle = self._history.battle_at(step)
        unit, display = battle.units[unit_id], rules_of(battle).display
        if not (unit.in_play and positions.is_placed(unit)):
            return Reach()
        marked = {} if unit.activated else display.marked_hexes(battle, unit)
        walled = ground_of(battle).holds(BLOCKING, list(map(grid_of(battle).on_plane, marked)))
        hexes = [
            (at, label)
            for (at, label), is_walled in zip(marked.items(), walled, strict=True)
            if positions.is_on_table(battle, at) and not is_walled
        ]
        return Reach(rings=list(display.rings(battle, unit)), hexes=hexes)

    def trails(self, step: int) -> list[Trail]:
        """The latest move and the latest attack, if they were made in this round, at this step or the one before."""
        battle = self._history.battle_at(step)
        entries = map(self._history.entry, range(max(step - _TRAIL_STEPS + 1, 1), step + 1))
        trails = (self._trail(entry, battle) for entry in entries if entry.round == battle.turn.round)
        return list({trail.is_attack: trail for trail in trails if trail}.values())

    def _trail(self, entry: Entry, battle: Battle) -> Trail | None:
        command = self._history.commands.get(entry.verb)
        units = [battle.units[key] for line in entry.lines[:1] for key in line.units if key in battle.units]
        if command is None or not units or (here := _middle(battle, units[0])) is None:
            return None
        actor = units[0]
        has_moved = any(isinstance(event, Placed) and event.unit == actor.id for event in entry.events)
        if has_moved and entry.verb != "place":
            before = self._history.battle_at(entry.step - 1)
            start = _middle(before, before.units[actor.id]) if actor.id in before.units else None
            return start and Trail(step=entry.step, side=actor.side, start=start, end=here, is_attack=False)
        target = next((unit for unit in units if not battle.are_friends(unit.side, actor.side)), None)
        if target and "target" in command.__struct_fields__ and (there := _middle(battle, target)):
            return Trail(step=entry.step, side=actor.side, start=here, end=there, is_attack=True)
        return None


def _middle(battle: Battle, unit: Unit) -> Point | None:
    """The middle of a unit's living figures or, with none left, of where they fell."""
    pieces = positions.standing(battle, unit) or positions.pieces(battle, unit.figures)
    return centre(pieces) if pieces else None
