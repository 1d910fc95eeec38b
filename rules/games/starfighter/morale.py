"""The morale track: its levels, the tests that lower it, and rallying."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, ClassVar, NamedTuple

from rules.games.starfighter import options
from rules.games.starfighter.skill_tests import SkillScore, chance_to_pass, needed, roll_test
from rules.games.starfighter.squadrons import MORALE, QUALITIES, crews_of
from rules.games.starfighter.this_round import COMBAT, MORALE_PHASE, figure_round, round_of
from rules.language.command import RESULT, Key, Word
from rules.language.kinds import DICE, tested
from rules.parts.morale_test import MoraleTest
from rules.ruleset.ruleset import rules_of
from rules.state.battle import FLEEING, Battle, Figure, Unit
from rules.state.draft import Draft
from rules.state.events import CounterSet, Due, StateSet
from rules.state.odds import Modifier, Odds
from rules.state.wording import HOUSE_VALUE, cite, phrase, verb
from rules.turns.due import call_test, clear_due, is_due

SHAKEN, DEMORALIZED, BROKEN = STATES = ("shaken", "demoralized", "broken")


class CommandRoll(NamedTuple):
    command: int
    whose: str
    difficulty: int
    modifiers: tuple[Modifier, ...] = ()  # to the roll

    @property
    def to_beat(self) -> int:
        return self.difficulty - sum(each.value for each in self.modifiers)


class CommandResult(NamedTuple):
    passed: bool
    score: SkillScore | None  # None if it was rolled on the table
    level: int | None = None  # its morale, if the test set it


def start_track(draft: Draft, units: Sequence[Unit]) -> None:
    draft.emit(*(CounterSet(unit.id, MORALE, starting_level(draft.battle, unit)) for unit in units))


def starting_level(battle: Battle, unit: Unit) -> int:
    return options.STARTING_MORALE.of(battle)[QUALITIES.index(crews_of(battle, unit).quality)]


def level(battle: Battle, unit: Unit) -> int:
    return unit.counters.get(MORALE, starting_level(battle, unit))


def band(battle: Battle, morale: int) -> str:
    floors = zip(("steady", SHAKEN, DEMORALIZED), options.MORALE_BANDS.of(battle), strict=True)
    return next((name for name, floor in floors if morale >= floor), BROKEN)


def can_rally(battle: Battle, unit: Unit) -> bool:
    spent = round_of(unit).salvos or round_of(unit).rallied
    return not spent and level(battle, unit) < starting_level(battle, unit)


def hurt_craft(unit: Unit) -> list[Figure]:
    """The craft that were hit this turn, unless they have since been made whole."""
    return [craft for craft in unit.figures if figure_round(craft).hurt and craft.hp < 2]


def keep_track(draft: Draft) -> None:
    """Makes each squadron's state agree with its level, and calls for the tests that are owed."""
    for unit in list(draft.battle.in_play()):
        _match_state(draft, unit)
        owes = draft.battle.turn.phase == MORALE_PHASE and hurt_craft(unit)
        if owes and not round_of(unit).tested_morale and not is_due(draft.battle, MORALE, unit):
            call_test(draft, Due(MORALE, unit.id, "morale-timing"), "morale")


def _match_state(draft: Draft, unit: Unit) -> None:
    battle, before = draft.battle, draft.before.units.get(unit.id, unit)
    held = [state for state in unit.states if state in STATES]
    if held != [state for state in before.states if state in STATES]:  # the referee has corrected its state
        wanted = held[-1] if held else "steady"
        levels = range(starting_level(battle, unit), -1, -1)
        matching = (each for each in levels if band(battle, each) == wanted)
        draft.emit(CounterSet(unit.id, MORALE, next(matching, level(battle, unit))))
    now = band(battle, level(draft.battle, draft.battle.units[unit.id]))
    changed = [state for state in STATES if (state in held) != (state == now)]
    draft.emit(*(StateSet(unit.id, state, state == now) for state in changed))


def _command(battle: Battle, unit: Unit) -> tuple[int, str]:
    crews = crews_of(battle, unit)
    if any(craft.number == crews.leader.craft for craft in unit.living):
        return crews.leaders_command, "its leader's command"
    penalty = options.LEADERLESS_PENALTY.of(battle)
    return crews.skill("command") - penalty, "command without its leader" + HOUSE_VALUE


def best_command(battle: Battle, side: str) -> int:
    return max((_command(battle, unit)[0] for unit in battle.friendly_to(side) if not unit.hidden), default=0)


class CommandTest(MoraleTest[CommandRoll, CommandResult], frozen=True):
    """A squadron's test of its command, which may change its morale."""

    rule: ClassVar[str]

    unit: Annotated[str, Word(tested(MORALE), "The squadron that tests.")]
    dice: Annotated[
        tuple[int, ...], Key(DICE, "The table's d6, and one more after each 6.", counts_as=RESULT)
    ] = ()

    def forecast(self, draft: Draft, roll: CommandRoll) -> Odds:
        needs, chance = needed(roll.command, roll.to_beat), chance_to_pass(roll.command, roll.to_beat)
        note = phrase("{} for {}, against {}", roll.command, roll.whose, roll.difficulty)
        notes = [note + HOUSE_VALUE + cite(self.rule)]
        return self.odds_to_pass(
            draft, f"{needs}+", chance, needs=needs, sides=6, modifiers=roll.modifiers, notes=notes
        )

    def _test(
        self, draft: Draft, roll: CommandRoll, *, if_passed: int | None, if_failed: int | None
    ) -> CommandResult:
        """Rolls the test, and sets the squadron's morale to the level for that result, if there is one."""
        passed, score = self.recorded(), None
        if passed is None:
            side = draft.battle.units[self.unit].side
            score = roll_test(draft, side, self.verb, roll.command, roll.to_beat)
            passed = score.total >= roll.to_beat
        if (morale := if_passed if passed else if_failed) is not None:
            draft.emit(CounterSet(self.unit, MORALE, morale))
        return CommandResult(passed, score, morale)

    def _headline(self, draft: Draft, roll: CommandRoll, result: CommandResult, outcome: str) -> None:
        score = result.score
        how = phrase("{}, against {}", score, roll.to_beat) + HOUSE_VALUE if score else "rolled on the table"
        if result.level is not None:
            how += (
                phrase("; <it> <is> {}, at morale {}", band(draft.battle, result.level), result.level)
                + HOUSE_VALUE
            )
        self.announce(draft, outcome + ": " + how, passed=result.passed)


class Morale(CommandTest, frozen=True):
    """Take the morale test of a squadron that was hurt this turn."""

    example = "morale amber pass"
    key = "M"
    rule = "morale-timing"

    def plan(self, draft: Draft) -> CommandRoll:
        battle, unit = draft.battle, draft.unit_in_play(self.unit)
        self.require_due(draft, unit, self.rule)
        base, per_damaged, per_destroyed = options.MORALE_DIFFICULTY.of(battle)
        fates = Counter("damaged" if craft.alive else "destroyed" for craft in hurt_craft(unit))
        modifiers = (
            Modifier(self.rule, -each * fates[fate], f"for {fates[fate]} {fate}" + HOUSE_VALUE)
            for fate, each in (("damaged", per_damaged), ("destroyed", per_destroyed))
            if fates[fate]
        )
        return CommandRoll(*_command(battle, unit), base, tuple(modifiers))

    def resolve(self, draft: Draft, roll: CommandRoll) -> CommandResult:
        unit = draft.battle.units[self.unit]
        clear_due(draft, MORALE, unit)
        draft.remember(unit, tested_morale=True)
        lowered = max(level(draft.battle, unit) - options.MORALE_LOSS.of(draft.battle), 0)
        return self._test(draft, roll, if_passed=None, if_failed=lowered)

    def narrate(self, draft: Draft, roll: CommandRoll, result: CommandResult) -> None:
        self._headline(draft, roll, result, phrase("<passes> morale" if result.passed else "<fails> morale"))


class Rally(CommandTest, frozen=True):
    """Rally a squadron that has not fired this turn.

    A broken one that fails must flee.
    """

    example = "rally amber"
    key = "R"
    rule = "rally"

    def plan(self, draft: Draft) -> CommandRoll:
        battle, unit = draft.battle, draft.unit_in_play(self.unit)
        if battle.turn.phase != COMBAT:
            rules_of(battle).rounds.require_phase(draft, unit, MORALE_PHASE, self.rule, "rally")
        if not can_rally(battle, unit):
            why = "has fired" if round_of(unit).salvos else "has tried already"
            if level(battle, unit) >= starting_level(battle, unit):
                why = "has lost no morale"
            draft.refuse(self.rule, phrase("{} {}, and can't rally this turn", unit, verb(why)))
        return CommandRoll(*_command(battle, unit), options.RALLY_DIFFICULTY.of(battle))

    def resolve(self, draft: Draft, roll: CommandRoll) -> CommandResult:
        battle, unit = draft.battle, draft.battle.units[self.unit]
        morale, full = level(battle, unit), starting_level(battle, unit)
        raised = max(min(morale + options.RALLY_GAIN.of(battle), full), morale)
        result = self._test(draft, roll, if_passed=raised, if_failed=None)
        draft.remember(unit, rallied=True)
        if result.passed or BROKEN in unit.states:
            draft.emit(StateSet(unit.id, FLEEING, not result.passed))
        return result

    def narrate(self, draft: Draft, roll: CommandRoll, result: CommandResult) -> None:
        broken = BROKEN in draft.battle.units[self.unit].states
        failure = "<fails> to rally, and must flee" if broken else "<fails> to rally"
        self._headline(draft, roll, result, phrase("<rallies>" if result.passed else failure))
