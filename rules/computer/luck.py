"""One attack or test, after the event: what was to be expected of it, and what came of it."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import ValidationError, convert
from msgspec.structs import replace

from rules.computer.battlefield import points_of
from rules.computer.stakes import counts_wounds, expected_loss, odds_of, price_of_a_wound, prices
from rules.geometry import positions
from rules.language.command import RESULTS, Command, PlayCommand, fields, rolls_dice
from rules.ruleset.ruleset import commands_of, rules_of
from rules.seats.stated import stated_fields
from rules.state.battle import Battle, Unit
from rules.state.dice import Dice, Roller
from rules.state.draft import Draft, log_lines
from rules.state.errors import WarledgerError
from rules.state.events import Die, Event, Logged, Ordered, Rolled, WaitingSet
from rules.state.odds import Odds
from rules.state.wording import plain

TEST_STAKE = 0.5  # of a unit's points, which a test or a charge is taken to be worth
_AFTER_THE_DICE = (*RESULTS, "crits", "might")  # arguments that record a result, or change one
_OTHER_TARGETS = 6


class Judged(NamedTuple):
    step: int
    round: int
    side: str
    text: str
    plain_text: str
    luck: float  # in points: actual less expected
    variance: float
    expected_points: float
    expected_casualties: float = 0
    casualties: int = 0
    chance: float | None = None  # of a test
    given_up: float | None = None  # against the best target on offer, if that can be known


class _SameDice(Draft):
    """Gives a command the dice that it rolled before, by what each was for."""

    def __init__(self, battle: Battle, events: Iterable[Event], roller: Roller) -> None:
        super().__init__(battle, Dice(roller), overruled=True)
        self._faces: dict[tuple[str, str, int], deque[int]] = defaultdict(deque)
        for each in _rolls(events):
            self._faces[each.side, each.purpose, each.sides] += each.faces

    def roll(self, count: int, sides: int, *, side: str, purpose: str, **more: Any) -> list[Die]:
        faces = self._faces[side, purpose, sides]
        self.dice.typed = deque(faces.popleft() for _ in range(min(count, len(faces))))
        return super().roll(count, sides, side=side, purpose=purpose, succeeds=more.get("succeeds"))


def may_be_judged(battle: Battle, verb: str, events: Iterable[Event]) -> bool:
    command = commands_of(battle).get(verb)
    is_rolled = command is not None and issubclass(command, PlayCommand) and rolls_dice(command)
    return is_rolled or any(isinstance(event, Ordered) for event in events)


def judge(step: int, events: Sequence[Event], before: Battle, after: Battle, roller: Roller) -> Judged | None:
    """Weighs a step. Returns None if its odds can't be known, as in a save from release 0.1, which kept no orders.

    A roll that today's rules would not ask for can't be weighed either. `roller` gives any die that a choice made
    needless.
    """
    ordered = next((each for each in events if isinstance(each, Ordered)), None)
    line = _headline(events)
    if line is None or not line.units or ordered is None:
        return None
    with suppress(WarledgerError, ValidationError, KeyError):
        given = convert(ordered.arguments, commands_of(before)[ordered.verb])
        command = replace(
            given,
            **{each.attribute: each.default for each in fields(type(given)) if each.name in _AFTER_THE_DICE},
        )
        unit, named = before.unit_with(line.units[0]), getattr(given, "target", None)
        target = before.unit_with(named) if isinstance(named, str) else None
        odds = _odds(before, command, ordered, unit)
        if odds is None:
            return None
        again = _without_choices(before, given, events, roller)
        if not _rolls_fit(events, again.events, chose=ordered.chose):
            return None
        blank = Judged(step, before.turn.round, unit.side, line.text, plain(line), 0, 0, 0)
        if target and odds.spread:
            judged = _attack(blank, odds, target, before, after, again.battle if ordered.chose else after)
            return judged._replace(given_up=_given_up(before, command, unit, target))
        if ordered.chose or not line.outcome:  # releases up to 0.2 saved no outcome
            line = _headline(again.events) or line
        return _test(blank, odds, points_of(before, unit), line.outcome == "passed") if line.outcome else None
    return None


def _headline(events: Sequence[Event]) -> Logged | None:
    """The step's first line, after any questions that it stopped at."""
    stops = [place for place, each in enumerate(events) if isinstance(each, WaitingSet) and each.waiting]
    return next(iter(log_lines(events[max(stops, default=0) :])), None)


def _odds(battle: Battle, command: Command, ordered: Ordered, unit: Unit) -> Odds | None:
    # A result from the table needs no measurement, and the log gave its odds as if that were the best.
    blanks = [
        each.attribute
        for each in fields(type(command))
        if each.measured and getattr(command, each.attribute) is None
    ]
    odds = odds_of(battle, command, overruled=True)
    if odds is None and "hits" in ordered.arguments:
        best = {name: len(unit.living) if name == "contact" else 1 for name in blanks}
        odds = odds_of(battle, replace(command, **best), overruled=True)
    return odds


def _without_choices(battle: Battle, command: Command, events: Sequence[Event], roller: Roller) -> Draft:
    """What the same dice would have done, had nobody spent anything or chosen who fell. That much counts as luck."""
    draft = _SameDice(battle, events, roller)
    command.decide(draft)
    return draft


def _rolls(events: Iterable[Event]) -> list[Rolled]:
    return [event for event in events if isinstance(event, Rolled)]


def _rolls_fit(recorded: Sequence[Event], today: Sequence[Event], *, chose: bool) -> bool:
    """Whether today's rules ask for as many dice as were rolled, needing the same numbers."""

    def terms(events: Sequence[Event]) -> list[object]:
        return [(roll.sides, len(roll.faces), roll.succeeds) for roll in _rolls(events) if roll.succeeds]

    wanted = terms(today)[:1] if chose else terms(today)  # a choice may change every roll after the first
    return set(wanted) <= set(terms(recorded))


def _attack(
    blank: Judged, odds: Odds, target: Unit, before: Battle, after: Battle, by_dice: Battle
) -> Judged:
    def fallen(battle: Battle) -> int:
        order = rules_of(before).casualties.first_to_fall
        return max(len(order(before, target)) - len(order(battle, battle.units[target.id])), 0)

    def points(battle: Battle) -> float:
        if counts_wounds(target, odds):
            figure = target.living[0]
            return (figure.hp - battle.find(figure.id)[1].hp) * price_of_a_wound(before, target)
        return prices(before, target)[fallen(battle)]

    expected = expected_loss(before, target, odds)
    luck = points(by_dice) - expected.points
    return blank._replace(
        luck=luck,
        variance=expected.variance,
        expected_points=max(points(after) - luck, 0),  # the target's choices may save more than was expected
        expected_casualties=odds.expected_casualties,
        casualties=fallen(after),
    )


def _test(blank: Judged, odds: Odds, points: float, passed: bool) -> Judged:
    chance, stake = odds.chance if odds.success is None else odds.success, TEST_STAKE * points
    luck = stake * (passed - chance)
    return blank._replace(
        luck=luck, variance=stake**2 * chance * (1 - chance), expected_points=stake * chance, chance=chance
    )


def _given_up(battle: Battle, command: Command, unit: Unit, target: Unit) -> float | None:
    """The points given up by not making a better attack. Only a map knows what else could have been attacked."""
    if stated_fields(command) or not positions.are_placed(unit, target):
        return None
    others = positions.enemies_within(battle, unit, float("inf"), most=_OTHER_TARGETS)
    worths = {}
    for key in dict.fromkeys((target.id, *others)):
        odds = odds_of(battle, replace(command, target=key))
        if odds and odds.spread:
            worths[key] = expected_loss(battle, battle.units[key], odds).points
    return max(worths.values()) - worths[target.id] if target.id in worths else None
