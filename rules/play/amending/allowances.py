"""What the players could not have known, and so can't be held against the steps that they went on to take."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.play.amending.past import PastStep
from rules.state.battle import Battle
from rules.state.events import DueSet
from rules.turns.due import OVERDUE


class Allowances(NamedTuple):
    """One step's allowances. They change the battle that it is judged on, and leave no event behind."""

    known: frozenset[tuple[str, str]]  # the kind and the unit of each test that did block the step
    idle: frozenset[str]  # units that were thought to be gone, so that nobody gave them a turn
    spared: frozenset[str]  # units that were thought to go in this very step

    def applied(self, battle: Battle, *, has_acted: bool) -> Battle:
        """The battle with its unknown tests blocking nothing, and its idle units counted as having had their turn."""
        if any((due.kind, due.unit) not in self.known for due in battle.due):
            due = (
                each if (each.kind, each.unit) in self.known else replace(each, rule=OVERDUE)
                for each in battle.due
            )
            battle = replace(battle, due=tuple(due))
        idle = self.idle | self.spared if has_acted else self.idle
        resting = {key: replace(battle.units[key], activated=True) for key in idle}
        return replace(battle, units={**battle.units, **resting}) if resting else battle


def allowances_for(
    step: PastStep, battle: Battle, acting: str, returning: set[tuple[str, str]]
) -> Allowances:
    """`returning` are the tests that were dropped, and will be taken at once if they fall due again."""
    called = (event.due for event in step.events if isinstance(event, DueSet) and event.on)
    known = {
        (due.kind, due.unit) for due in (*step.before.due, *called) if due.unit not in step.order.overdue
    }

    def thought_gone(then: Battle) -> set[str]:
        gone = (key for key in battle.units if key not in then.units or not then.units[key].in_play)
        return {key for key in gone if battle.units[key].in_play}

    idle = thought_gone(step.before) | (battle.units.keys() & step.order.idle)
    return Allowances(
        frozenset(known | returning), frozenset(idle - {acting}), frozenset(thought_gone(step.after))
    )
