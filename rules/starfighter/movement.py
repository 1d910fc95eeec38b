"""The `move` and `flee` commands."""

from typing import Annotated

from rules.engine.battle import FLED
from rules.engine.draft import Draft
from rules.engine.events import StateSet
from rules.engine.phases import act_once
from rules.engine.phrases import counted
from rules.language.command import Command, Slot
from rules.language.kinds import Actor, flag, number
from rules.starfighter import turn
from rules.starfighter.costs import circles
from rules.starfighter.morale import BROKEN
from rules.starfighter.options import TURNING


class Move(Command, frozen=True):
    """Move a squadron."""

    verb = "move"
    key = "m"

    unit: Actor
    throttle: Annotated[bool, flag("It flies at full throttle, and so can't fire this turn.")] = False
    hexes: Annotated[int | None, Slot("key", number(0), "How far it flies; left out, up to its speed.")] = (
        None
    )
    turns: Annotated[int, Slot("key", number(0), "How many turns of one hex side it makes.")] = 0

    def decide(self, draft: Draft) -> None:
        unit = draft.unit_in_play(self.unit)
        act_once(draft, unit, turn.MOVE, "alternate", turn.MOVE)
        if turn.FLEEING in unit.states:
            draft.refuse("rally", f"{unit.name} is fleeing until it rallies", f"its move is `flee {unit.id}`")
        ring = circles(draft.battle, unit)
        speed, pace = (
            (ring.full_throttle, "full throttle") if self.throttle else (ring.attack_speed, "attack speed")
        )
        hexes = speed if self.hexes is None else self.hexes
        if self.hexes is not None and not 1 <= hexes <= speed:
            way = f"`throttle` allows {ring.full_throttle}" if hexes and not self.throttle else ""
            draft.refuse("speed", f"{unit.name} flies 1 to {speed} hexes at {pace}, not {hexes:,}", way)
        most = min(ring.turns, hexes // ring.turn_distance)
        if self.turns > most and TURNING.of(draft.battle):
            limits = f"it has {counted(ring.turns, 'turn')}, and flies {ring.turn_distance} before each (house rule)"
            draft.refuse(
                "turning",
                f"{unit.name} can make {counted(most, 'turn')} in {counted(hexes, 'hex', 'hexes')}",
                limits,
            )
        if self.throttle:
            draft.note(unit.id, turn.THROTTLE)
        far = f"{'up to ' * (self.hexes is None)}{counted(hexes, 'hex', 'hexes')}"
        turned = f", making {counted(self.turns, 'turn')}" if self.turns else ""
        draft.headline(f"{unit.name} flies {far} at {pace}{turned}", unit.id)


class Flee(Command, frozen=True):
    """Run a broken squadron for the edge.

    It flees in the morale phase, or as its move.
    """

    verb = "flee"
    key = "F"

    unit: Actor
    off: Annotated[bool, flag("It leaves the map.")] = False

    def decide(self, draft: Draft) -> None:
        unit = draft.unit_in_play(self.unit)
        if BROKEN not in unit.states and turn.FLEEING not in unit.states:
            draft.refuse("rally", f"{unit.name} is not broken, and so does not flee")
        if draft.battle.turn.phase == turn.MOVE:
            act_once(draft, unit, turn.MOVE, "alternate", turn.MOVE)
            draft.note(unit.id, turn.THROTTLE)
        else:
            act_once(draft, unit, turn.MORALE_PHASE, "rally", "flee")
        draft.emit(StateSet(unit.id, turn.FLEEING, not self.off), StateSet(unit.id, FLED, self.off))
        draft.headline(
            f"{unit.name} flees{' off the map' if self.off else ' for the edge'}", unit.id, tone="bad"
        )
