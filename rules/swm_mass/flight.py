"""A fleeing squad's run for its starting zone."""

from typing import Annotated

from rules.engine.battle import FLED, Unit
from rules.engine.draft import Draft
from rules.engine.errors import NotUnderstood
from rules.engine.events import StateSet
from rules.engine.harm import harm
from rules.language.command import Command, Scene, Slot
from rules.language.kinds import FRIEND, UNIT, flag, several
from rules.swm_mass.activation import FLEEING, PANIC, act
from rules.swm_mass.cards import is_squad, living_cards
from rules.swm_mass.options import MORALE

RAN = "ran"  # a unit's counter for the round


def _fleeing(scene: Scene) -> list[str]:
    return [unit.id for unit in scene.battle.in_play() if FLEEING in unit.states]


class Flee(Command, frozen=True):
    """Run a fleeing squad towards its starting zone."""

    verb = "flee"
    key = "F"

    unit: Annotated[str, Slot("word", UNIT._replace(suggest=_fleeing), "The fleeing squad.")]
    through: Annotated[
        tuple[str, ...], Slot("key", several(FRIEND), 'The friendly squads that it passes within 1" of.')
    ] = ()
    caught: Annotated[bool, flag("It must end in contact with an enemy, and is destroyed.")] = False
    off: Annotated[bool, flag("It leaves the table.")] = False

    def decide(self, draft: Draft) -> None:
        if self.caught and self.off:
            raise NotUnderstood("A squad can't be both `caught` and `off` the table.")
        unit = draft.unit_in_play(self.unit)
        if FLEEING not in unit.states:
            draft.refuse("fleeing", f"{unit.name} is not fleeing", "only a squad that has failed morale runs")
        act(draft, unit)
        if unit.this_round.get(RAN):
            draft.refuse("fleeing", f"{unit.name} has already run this round")
        draft.note(unit.id, RAN)
        for friend in dict.fromkeys(self.through):
            _spread_panic(draft, unit, draft.unit_in_play(friend))
        if self.caught:
            harm(draft, unit, {figure.id: figure.hp for figure in unit.living}, None)
            outcome = "runs into the enemy and is destroyed"
        elif self.off:
            draft.emit(StateSet(unit.id, FLEEING, False), StateSet(unit.id, FLED, True))
            outcome = "flees off the table"
        else:
            speed = min(card.speed for card in living_cards(draft.battle, unit))
            outcome = f'runs {2 * speed}" towards its starting zone'
        draft.headline(f"{unit.name} {outcome}", unit.id, tone="bad")


def _spread_panic(draft: Draft, runner: Unit, friend: Unit) -> None:
    battle = draft.battle
    if friend.id == runner.id:
        raise NotUnderstood(f"{runner.name} can't run through itself.")
    if friend.side != runner.side:
        reason = f"{runner.name} can't pass through {friend.name}, an enemy"
        draft.refuse("fleeing", reason, "it bends round, or is `caught`")
    elif is_squad(battle, friend) and MORALE.of(battle):
        draft.note(friend.id, PANIC)
        when = f"in round {battle.turn.round + 1}" if friend.activated else "as it activates"
        draft.log(
            f"{friend.name} is run past, and tests morale {when} [panic-spreads]", friend.id, tone="warn"
        )
    else:
        draft.log(f"{friend.name} is run past, and takes no test", friend.id, tone="quiet")
