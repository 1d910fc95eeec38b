"""Courage and panic tests."""

from collections.abc import Sequence
from itertools import product
from typing import Annotated, NamedTuple

from rules.games.wotr_skirmish.casualties import first_to_fall, removed_at
from rules.games.wotr_skirmish.formations import DISORDERED, Formation
from rules.games.wotr_skirmish.options import PANIC_LOSSES
from rules.games.wotr_skirmish.rolls import (
    Might,
    Reroll,
    RollOutcome,
    Rolls,
    Throw,
    check_might,
    require_banner,
)
from rules.games.wotr_skirmish.turn import is_held
from rules.language.command import RESULT, Key, Word
from rules.language.kinds import DICE, tested
from rules.parts.harm import Harm, harm
from rules.parts.morale_test import MoraleTest
from rules.state.dice import source
from rules.state.draft import Draft
from rules.state.events import StateSet
from rules.state.odds import Modifier, Odds, after_roll, mean, spread_of, totals
from rules.state.phrases import percent
from rules.state.wording import cite, phrase, verb
from rules.turns.due import clear_due, is_due

PASS_MARK = 10
_TOTALS = [one + other for one, other in product(range(1, 7), repeat=2)]


class TestResult(NamedTuple):
    passed: bool
    throws: list[Throw]
    short: int | None = None  # how far a panicking formation failed its courage by, if it tested
    harm: Harm | None = None


def courage_modifiers(formation: Formation) -> tuple[Modifier, ...]:
    taskmaster = [Modifier("courage", 1, "taskmaster")] if formation.has("taskmaster") else []
    return (Modifier("courage", formation.courage, "best Courage"), *taskmaster)


def courage_needs(formation: Formation) -> int:
    """The lowest total on 2d6 that passes."""
    return PASS_MARK - sum(modifier.value for modifier in courage_modifiers(formation))


def courage_chance(formation: Formation) -> float:
    return sum(total >= courage_needs(formation) for total in _TOTALS) / len(_TOTALS)


def roll_courage(rolls: Rolls, formation: Formation, purpose: str, *, by_degrees: bool = False) -> int:
    """Rolls a courage test. Returns how far it failed by, or 0 if it passed."""
    needs = courage_needs(formation)

    def judge(shown: Sequence[int]) -> RollOutcome:
        short = max(needs - sum(shown), 0)
        return RollOutcome(-short if by_degrees else not short, f"fails by {short}" if short else "passes")

    shown = rolls.roll(formation.unit, 2, purpose, judge, detail=f", needing {needs}")
    return max(needs - sum(shown), 0)


class Courage(MoraleTest[Formation, TestResult], frozen=True):
    """Take a courage test.

    It is due from a disordered formation in its move phase. Any other formation may take one at any time, for
    a spell or a scenario.
    """

    example = "courage mob dice=3,5"
    key = "C"

    unit: Annotated[str, Word(tested("courage"), "The formation that tests.")]
    dice: Annotated[tuple[int, ...], Key(DICE, "The table's 2d6.", counts_as=RESULT)] = ()
    might: Might = ()

    def plan(self, draft: Draft) -> Formation:
        unit = draft.unit_in_play(self.unit)
        if is_held(draft.battle, unit) and not is_due(draft.battle, "courage", unit):
            reason = f"By a house rule {unit.name} tests to recover only once, in its move phase"
            draft.refuse("disordered", reason)
        check_might(draft, self.might, unit)
        return Formation(draft.battle, unit)

    def resolve(self, draft: Draft, formation: Formation) -> TestResult:
        rolls, passed = Rolls(draft, self.might), self.recorded()
        if passed is None:
            passed = not roll_courage(rolls, formation, "courage")
        if DISORDERED in formation.unit.states:
            draft.remember(formation.unit, tested_courage=True)
            draft.emit(StateSet(self.unit, DISORDERED, not passed))
        return TestResult(passed, rolls.finish())

    def narrate(self, draft: Draft, formation: Formation, test: TestResult) -> None:
        text = verb("passes" if test.passed else "fails") + " a courage test" + source(draft.dice.rolled)
        if DISORDERED in formation.unit.states:
            text += (
                phrase(", and <recovers>" if test.passed else ", and <stays> disordered") + " (house rule)"
            )
        self.announce(draft, text, passed=test.passed, details=map(str, test.throws))

    def forecast(self, draft: Draft, formation: Formation) -> Odds:
        needs, chance = max(courage_needs(formation), 2), courage_chance(formation)
        summary = phrase("{} <needs> {} on 2d6: {} to pass", formation.unit, needs, percent(chance))
        modifiers = courage_modifiers(formation)
        return Odds(summary=summary, dice=2, needs=needs, chance=chance, modifiers=modifiers)


class Panic(MoraleTest[Formation, TestResult], frozen=True):
    """Take the panic test of a formation that has lost a fight.

    `pass` is steadfast. `fail` disorders it, and leaves any losses for you to record.
    """

    example = "panic mob dice=4"
    key = "P"

    unit: Annotated[str, Word(tested("panic"), "The formation that lost.")]
    dice: Annotated[
        tuple[int, ...], Key(DICE, "The d6, any reroll, then the 2d6 for courage.", counts_as=RESULT)
    ] = ()
    reroll: Reroll = False
    might: Might = ()

    def plan(self, draft: Draft) -> Formation:
        unit = draft.unit_in_play(self.unit)
        if not is_due(draft.battle, "panic", unit):
            draft.refuse("panic", f"{unit.name} has not just lost a fight, and has no panic test due")
        formation = Formation(draft.battle, unit)
        if self.recorded() is None and self.reroll:
            require_banner(draft, formation, "panic")
        check_might(draft, self.might, unit)
        return formation

    def resolve(self, draft: Draft, formation: Formation) -> TestResult:
        unit, rolls = formation.unit, Rolls(draft, self.might)
        clear_due(draft, "panic", unit)
        steadfast, short, deserted = self.recorded(), None, None
        if steadfast is None:
            die = rolls.with_banner(unit, "panic", "panic", _panic_result, reroll=self.reroll)
            steadfast = die == 6
            if not steadfast and PANIC_LOSSES.of(draft.battle):
                short = roll_courage(rolls, formation, "courage", by_degrees=die > 1)
            if short:
                gone = first_to_fall(draft.battle, unit)[: None if die == 1 else short]
                deserted = harm(draft, draft.battle.units[unit.id], {figure.id: 1 for figure in gone}, None)
        if not steadfast:
            draft.emit(StateSet(unit.id, DISORDERED, True))
        return TestResult(steadfast, rolls.finish(), short, deserted)

    def narrate(self, draft: Draft, formation: Formation, test: TestResult) -> None:
        text = phrase("<is> steadfast" if test.passed else "<is> disordered") + source(draft.dice.rolled)
        if test.harm:
            text += phrase("; <it> <fails> courage by {}, and {} (house rule)", test.short, test.harm)
        elif test.short == 0:
            text += phrase(", and <keeps> <its> nerve (house rule)")
        self.announce(draft, text, passed=test.passed, details=map(str, test.throws))

    def forecast(self, draft: Draft, formation: Formation) -> Odds:
        size, needs = len(formation.figures), courage_needs(formation)
        dice = d6 = totals(1, 6)
        if self.reroll:
            dice = after_roll(dice, lambda die: [(6, 1.0)] if die == 6 else d6.items())

        def lost(die: int, total: int) -> int:
            if die == 6 or total >= needs or not PANIC_LOSSES.of(draft.battle):
                return 0
            short = needs - total
            return size if die == 1 or size - short <= removed_at(draft.battle, formation) else short

        losses = after_roll(dice, lambda die: [(lost(die, total), 1 / 36) for total in _TOTALS])
        spread = spread_of(losses, int)
        house = (
            f"Otherwise it tests courage, needing {needs}, and about {mean(spread):.1f} run (house rule)"
            + cite("panic")
        )
        summary = phrase("{} <is> steadfast on a 6: {}", formation.unit, percent(dice[6]))
        notes = (house,) if len(spread) > 1 else ()
        return Odds(summary=summary, dice=1, needs=6, chance=dice[6], spread=spread, notes=notes)


def _panic_result(shown: Sequence[int]) -> RollOutcome:
    extremes = {6: RollOutcome(1, "steadfast"), 1: RollOutcome(-1, "disordered, and may be destroyed")}
    return extremes.get(shown[0], RollOutcome(0, "disordered"))
