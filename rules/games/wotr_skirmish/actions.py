"""What a formation may do now."""

from collections.abc import Iterator

from rules.games.wotr_skirmish import fights, turn
from rules.games.wotr_skirmish.charging import Charge
from rules.games.wotr_skirmish.courage import Courage, Panic
from rules.games.wotr_skirmish.formations import Formation
from rules.games.wotr_skirmish.heroes import Heroic, Join
from rules.games.wotr_skirmish.movement import Move, allowance, is_slowed
from rules.games.wotr_skirmish.profiles import MIGHT, model_of
from rules.games.wotr_skirmish.shooting import Shoot
from rules.games.wotr_skirmish.striking import Strike
from rules.games.wotr_skirmish.this_round import FIGHT, MOVE, PHASES, SHOOT
from rules.parts import moving
from rules.parts.commands.turn import Activate
from rules.parts.destinations import offer_moves
from rules.ruleset.action import Action, offer, offer_attack
from rules.state.battle import Battle, Unit
from rules.turns.due import is_due


def main(battle: Battle, unit: Unit) -> Iterator[Action]:
    for test in (Panic, Courage):
        if is_due(battle, test.verb, unit):
            yield from offer(battle, unit, test(unit.id), f"Test {test.verb} for {unit.name}")
    phase = battle.turn.phase
    if phase == FIGHT:
        yield from _strikes(battle, unit)
    elif phase in PHASES and unit.in_play and not turn.why_cannot_act(battle, unit, phase):
        yield from _moves(battle, unit) if phase == MOVE else _attacks(battle, unit)
    yield from offer(battle, unit, Activate(unit.id), f"Pass with {unit.name}")


def other(battle: Battle, unit: Unit) -> Iterator[Action]:
    """Heroic actions, and an epic hero's change of formation."""
    phase = battle.turn.phase
    for hero in unit.living if phase in PHASES else ():
        name = battle.name_of(hero)
        if hero.counters.get(MIGHT):
            yield from offer(battle, unit, Heroic(hero.id, phase), f"Call a heroic {phase} with {name}")
        if phase == MOVE and model_of(battle, hero).has("epic-hero"):
            for friend in battle.friends_of(unit):
                yield from offer(battle, unit, Join(hero.id, friend.id), f"Move {name} to {friend.name}")


def _moves(battle: Battle, unit: Unit) -> list[Action]:
    weapon = Formation(battle, unit).troops.weapon
    reach = allowance(battle, unit) - max(map(moving.spent, unit.living))
    # Only a formation that could still shoot has reason to say how far it moves.
    form, slowed = f"move {unit.id}" if weapon else "", is_slowed(battle, unit)
    return offer_moves(battle, unit, Move, reach, weapon.range if weapon else 0, form, slowed=slowed)


def _attacks(battle: Battle, unit: Unit) -> Iterator[Action]:
    for target in battle.enemies_of(unit):
        if battle.turn.phase == SHOOT:
            yield from offer_attack(battle, unit, target, Shoot(unit.id, target.id), "range")
        else:
            yield from offer_attack(battle, unit, target, Charge(unit.id, target.id), "distance")


def _strikes(battle: Battle, unit: Unit) -> Iterator[Action]:
    """The formation's strikes, those at its foes first.

    It may strike others, since a charge need not have been entered.
    """
    foes = [foe.id for foe in fights.targets(battle, unit)]
    form = f"strike {unit.id} {foes[0]}" if len(foes) == 1 else ""
    for target in sorted(battle.enemies_of(unit), key=lambda enemy: [*foes, enemy.id].index(enemy.id)):
        yield from offer_attack(battle, unit, target, Strike(unit.id, target.id), "contact", form=form)
