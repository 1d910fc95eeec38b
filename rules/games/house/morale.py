"""When a unit tests morale, and the test itself."""

from collections.abc import Sequence
from typing import Annotated

from rules.games.house import counters, options
from rules.games.house.profiles import rating
from rules.games.house.this_round import round_of
from rules.language.command import RESULT, Flag, Key, Word
from rules.language.kinds import DICE, number, tested
from rules.parts.morale_test import MoraleTest
from rules.state.battle import FLED, Battle, Unit
from rules.state.dice import faces
from rules.state.draft import Draft
from rules.state.errors import NotUnderstood
from rules.state.events import INITIATIVE, Due, StateSet
from rules.state.odds import Modifier, Odds, totals
from rules.state.phrases import percent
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
    """The chance that it loses figures, and is left weak enough to test."""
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


class Morale(MoraleTest[int, bool], frozen=True):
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

    def plan(self, draft: Draft) -> int:
        """The number that the dice are compared with."""
        unit, recorded = draft.unit_in_play(self.unit), self.recorded()
        if not self.now:
            self.require_due(draft, unit, RULE, "add `now` to test all the same")
        target = target_of(draft.battle, unit) if self.target is None else self.target
        if target is None and recorded is None:
            statistic = options.MORALE_TARGET.of(draft.battle)
            raise NotUnderstood(
                f"{unit.name} has no number for {statistic}; give target=N, `pass` or `fail`."
            )
        helps = sum(each.value for each in counters.modifiers(draft.battle, unit, "morale"))
        return (
            (target or 0) - self.mod + (helps if options.MORALE_PASS.of(draft.battle) == "under" else -helps)
        )

    def resolve(self, draft: Draft, needs: int) -> bool:
        unit, passed = draft.battle.units[self.unit], self.recorded()
        if passed is None:
            dice = draft.roll(*_dice(draft.battle), side=unit.side, purpose=RULE)
            passed = _passes(draft.battle, sum(die.face for die in dice), needs)
        clear_due(draft, RULE, unit)
        if not passed:
            draft.emit(StateSet(unit.id, options.MORALE_FAILURE.of(draft.battle), True))
        elif SHAKEN in unit.states:
            draft.emit(StateSet(unit.id, SHAKEN, False))
        counters.fade(draft, [unit] if passed else [], "morale")
        return passed

    def narrate(self, draft: Draft, needs: int, passed: bool) -> None:
        dice = draft.dice.rolled
        fate = phrase("<flees>" if options.MORALE_FAILURE.of(draft.battle) == FLED else "<is> shaken")
        outcome = phrase("<passes> morale") if passed else phrase("<fails> morale and {}", fate)
        how = faces(dice) + f", needed {_wanted(draft.battle, needs)}" if dice else "rolled on the table"
        self.announce(draft, outcome + ": " + how, passed=passed)

    def forecast(self, draft: Draft, needs: int) -> Odds:
        battle, (count, sides) = draft.battle, _dice(draft.battle)
        chance = sum(each for total, each in totals(count, sides).items() if _passes(battle, total, needs))
        typed = [Modifier(RULE, self.mod, "on the roll")] if self.mod else []
        roll = f"{_wanted(battle, needs)} on {count}d{sides}"
        return Odds(
            summary=phrase("{} <needs> {}: {} to pass", battle.units[self.unit], roll, percent(chance)),
            dice=count,
            needs=needs,
            chance=chance,
            modifiers=(*typed, *counters.modifiers(battle, battle.units[self.unit], "morale")),
        )


def target_of(battle: Battle, unit: Unit) -> int | None:
    ratings = (rating(battle, figure, options.MORALE_TARGET.of(battle)) for figure in unit.living)
    best = max if options.MORALE_PASS.of(battle) == "under" else min
    return best((int(each) for each in ratings if each is not None), default=None)


def _dice(battle: Battle) -> tuple[int, int]:
    count, sides = options.MORALE_DICE.of(battle).split("d")
    return int(count), int(sides)


def _passes(battle: Battle, total: int, needs: int) -> bool:
    return total <= needs if options.MORALE_PASS.of(battle) == "under" else total >= needs


def _wanted(battle: Battle, needs: int) -> str:
    return f"{needs} or {'less' if options.MORALE_PASS.of(battle) == 'under' else 'more'}"
