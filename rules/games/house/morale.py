"""When a unit tests morale, and the test itself."""

from collections.abc import Sequence
from typing import Annotated

from rules.games.house import counters, options
from rules.games.house.profiles import rating
from rules.games.house.this_round import round_of
from rules.language.command import RESULT, Flag, Key, Word
from rules.language.kinds import DICE, number, tested
from rules.parts.morale_test import MoraleTest
from rules.parts.target_roll import TargetRoll
from rules.state.battle import FLED, Battle, Unit
from rules.state.dice import faces
from rules.state.draft import Draft
from rules.state.errors import NotUnderstood
from rules.state.events import INITIATIVE, Due, StateSet
from rules.state.odds import Modifier, Odds
from rules.state.wording import phrase
from rules.turns.due import call_test, clear_due

RULE = "morale"
SHAKEN = "shaken"


def will_test(battle: Battle, unit: Unit) -> bool:
    """Whether the unit would owe a test if the round ended now."""
    if options.MORALE.of(battle) == "off":
        return False
    weak = 100 * len(unit.living) < options.MORALE_BELOW.of(battle) * len(unit.figures)
    hurt = any(each.fell == battle.turn.round for each in unit.figures)
    return SHAKEN in unit.states or (weak and (hurt or options.MORALE_EVERY_ROUND.of(battle)))


def test_chance(battle: Battle, unit: Unit, spread: Sequence[float]) -> dict[str, float]:
    """The chance that the unit loses figures, and is left weak enough to test."""
    living, weak_at = len(unit.living), options.MORALE_BELOW.of(battle) * len(unit.figures)
    enough = [lost for lost in range(1, len(spread)) if 0 < 100 * (living - lost) < weak_at]
    return {} if options.MORALE.of(battle) == "off" else {RULE: sum((spread[lost] for lost in enough), 0.0)}


def call_tests(draft: Draft, ending: Battle) -> bool:
    """Makes the tests due that a round has earned. Says whether any holds things up."""
    testing = [unit for unit in ending.in_play() if will_test(ending, unit)]
    for unit in testing:
        call_test(draft, Due(RULE, unit.id, RULE), "morale")
        if draft.battle.turn.phase != INITIATIVE and not unit.hidden:
            draft.remember(unit, called_to_test=True)
    return any(not unit.hidden for unit in testing)


def has_been_called(battle: Battle) -> bool:
    """Whether this round has come to its closing tests."""
    return any(round_of(unit).called_to_test for unit in battle.units.values())


class Morale(MoraleTest[TargetRoll, bool], frozen=True):
    """Take a unit's morale test."""

    example = "morale fowlers mod=-1"
    key = "M"

    unit: Annotated[str, Word(tested(RULE), "The unit that tests.")]
    dice: Annotated[tuple[int, ...], Key(DICE, "The table's dice.", counts_as=RESULT)] = ()
    mod: Annotated[int, Key(number(-1000, 1000), "A modifier to the roll.", label="Other modifier")] = 0
    target: Annotated[
        int | None, Key(number(0), "The number to test against, instead of its own.", label="Target number")
    ] = None
    now: Annotated[bool, Flag("It tests although no test is due.", label="On demand")] = False

    def plan(self, draft: Draft) -> TargetRoll:
        unit, recorded = draft.unit_in_play(self.unit), self.recorded()
        if not self.now:
            self.require_due(draft, unit, RULE, "add `now` to test all the same")
        target = target_of(draft.battle, unit) if self.target is None else self.target
        if target is None and recorded is None:
            statistic = options.MORALE_TARGET.of(draft.battle)
            raise NotUnderstood(
                phrase("{} <has> no number for {}; give target=N, `pass` or `fail`.", unit, statistic)
            )
        helps = sum(each.value for each in counters.modifiers(draft.battle, unit, "morale"))
        under = options.MORALE_PASS.of(draft.battle) == "under"
        count, sides = map(int, options.MORALE_DICE.of(draft.battle).split("d"))
        return TargetRoll(count, sides, (target or 0) - self.mod + (helps if under else -helps), under)

    def resolve(self, draft: Draft, roll: TargetRoll) -> bool:
        unit, passed = draft.battle.units[self.unit], self.recorded()
        if passed is None:
            dice = draft.roll(roll.dice, roll.sides, side=unit.side, purpose=RULE)
            passed = roll.passes(sum(die.face for die in dice))
        clear_due(draft, RULE, unit)
        if not passed:
            draft.emit(StateSet(unit.id, options.MORALE_FAILURE.of(draft.battle), True))
        elif SHAKEN in unit.states:
            draft.emit(StateSet(unit.id, SHAKEN, False))
        counters.fade(draft, [unit] if passed else [], "morale")
        return passed

    def narrate(self, draft: Draft, roll: TargetRoll, passed: bool) -> None:
        dice = draft.dice.rolled
        fate = phrase("<flees>" if options.MORALE_FAILURE.of(draft.battle) == FLED else "<is> shaken")
        outcome = phrase("<passes> morale") if passed else phrase("<fails> morale and {}", fate)
        how = faces(dice) + f", needed {roll.wanted}" if dice else "rolled on the table"
        self.announce(draft, outcome + ": " + how, passed=passed)

    def forecast(self, draft: Draft, roll: TargetRoll) -> Odds:
        typed = [Modifier(RULE, self.mod, "on the roll")] if self.mod else []
        modifiers = (*typed, *counters.modifiers(draft.battle, draft.battle.units[self.unit], "morale"))
        wanted = f"{roll.wanted} on {roll.dice}d{roll.sides}"
        return self.odds_to_pass(
            draft,
            wanted,
            roll.chance,
            needs=roll.needs,
            dice=roll.dice,
            sides=roll.sides,
            under=roll.under,
            modifiers=modifiers,
        )


def target_of(battle: Battle, unit: Unit) -> int | None:
    ratings = (rating(battle, figure, options.MORALE_TARGET.of(battle)) for figure in unit.living)
    best = max if options.MORALE_PASS.of(battle) == "under" else min
    return best((int(each) for each in ratings if each is not None), default=None)
