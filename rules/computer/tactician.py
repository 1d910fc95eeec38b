"""Weighs what one unit could do now."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.computer.appraisal import Appraisal, Appraiser, Position
from rules.computer.battlefield import BattlefieldCache, Troop
from rules.computer.levels import Level
from rules.computer.stakes import odds_of
from rules.geometry.objectives import objective_name
from rules.language.command import Command
from rules.ruleset.tactics import CandidateMove
from rules.state.battle import Unit
from rules.state.odds import Odds
from rules.state.phrases import in_points

_POWER = 0.75  # of an attack's worth that is left, once the Force that it spends is allowed for
_ANSWERED = 0.6  # what the enemy's blows count for, against one's own, in a fight that one starts
_TESTED = 0.5  # of what is left of a unit, that its having to test is worth
_CLOSE = 0.85  # of the best target's rough worth, from which another's exact odds are worth working out
_RESTLESS = 0.05  # points that a move must gain, to be worth the bother


class Idea(NamedTuple):
    command: Command | None  # None is to stay as it is
    points: float  # that it gains, against doing nothing
    why: Callable[[], str]  # put into words only if someone asks
    haste: float = 0  # what it gains by coming before the enemy's next activation, and not after


class Tactician:
    def __init__(
        self, field: BattlefieldCache, unit: Unit, level: Level, misjudge: Callable[[], float]
    ) -> None:
        """Prepares to weigh the unit's moves. `misjudge` gives a number from -1 to 1."""
        self._field, self._unit, self._level, self._misjudge = field, unit, level, misjudge
        self._troop = field.troop(unit)
        self._appraiser = Appraiser(field, self._troop, level)
        self._has_attack = field.tactics.has_attack(field.battle, unit)

    def ideas(self) -> list[Idea]:
        """What the unit could do now, the best first. The rules may yet refuse any idea."""
        field, troop, level = self._field, self._troop, self._level
        candidates = field.tactics.candidate_moves(field.battle, self._unit, level.ways)
        if not candidates:
            return sorted(self._attacks(), key=_best_first)
        here = Position(troop.at, troop.facing, False, self._has_attack, self._has_attack)
        staying, *worths = self._appraiser.worths([here, *map(self._place, candidates)])
        idle = self._worth_of_place(staying)
        gains = [
            self._misjudged(self._worth_of_place(worth) - idle, worth) - self._toll(candidate)
            for candidate, worth in zip(candidates, worths, strict=True)
        ]
        moves = list(zip(candidates, worths, gains, strict=True))
        found = []
        for candidate, worth, gain in moves:
            haste = worth.attack + staying.danger - worth.danger
            found.append(
                Idea(
                    candidate.command,
                    worth.attack + gain - _RESTLESS,
                    _reason_to_move(candidate, worth),
                    haste,
                )
            )
        best_move = max(idea.points for idea in found)
        # A unit can often move after it attacks, so an attack keeps what a move would gain.
        afterwards = max([0, *(gain for candidate, _, gain in moves if candidate.shoots)])
        attacks = list(self._attacks()) if 2 * staying.attack + afterwards >= best_move else []
        scale = staying.attack / max((idea.points for idea in attacks), default=1)
        for idea in attacks:
            points = idea.points * scale
            found.append(idea._replace(points=points + afterwards + _RESTLESS, haste=points + staying.danger))
        if not field.tactics.must_move:
            found.append(
                Idea(None, staying.attack * (not attacks), lambda: "No move would better its place.")
            )
        return sorted(found, key=_best_first)

    def _place(self, candidate: CandidateMove) -> Position:
        shoots, strikes = candidate.shoots and self._has_attack, candidate.strikes and self._has_attack
        return Position(
            self._field.middle_after(self._troop, candidate.to), candidate.facing, True, shoots, strikes
        )

    def _toll(self, candidate: CandidateMove) -> float:
        return candidate.toll and self._appraiser.harm(self._troop, candidate.toll)

    def _worth_of_place(self, worth: Appraisal) -> float:
        return worth.prospect + worth.objective - self._level.caution * worth.danger

    def _misjudged(self, points: float, worth: Appraisal) -> float:
        return points + self._level.doubt * self._misjudge() * (
            worth.attack + worth.prospect + worth.objective
        )

    def _attacks(self) -> Iterator[Idea]:
        """The unit's attacks on its likeliest targets, valued by their exact odds."""
        if not self._has_attack:
            return
        level, tried = self._level, 0
        guesses = [
            (self._appraiser.estimate(each) * (1 + level.doubt * self._misjudge()), each)
            for each in self._appraiser.enemies
        ]
        guesses.sort(key=lambda guess: -guess[0])
        best = 0.0
        for guess, enemy in guesses:
            if guess <= 0 or tried >= level.targets or (guess < _CLOSE * best and not level.thorough):
                return
            ideas = list(self._attacks_on(enemy))
            if ideas:
                tried, best = tried + 1, max(best, guess)
            yield from ideas

    def _attacks_on(self, enemy: Troop) -> Iterator[Idea]:
        field, troop, battle = self._field, self._troop, self._field.battle
        target, gap = battle.units[enemy.id], field.gap(troop, troop.at, enemy)
        for command in field.tactics.attacks(battle, self._unit, target, gap, self._level.thorough):
            spends = bool(getattr(command, "use", ()))
            if (odds := odds_of(battle, command)) is None or (spends and not self._level.spends):
                continue
            if odds.spread:
                points = self._losses(enemy, odds) * (_POWER if spends else 1)
            else:
                points = self._charge(enemy, odds.chance if odds.success is None else odds.success)
            if points > 0:
                yield Idea(command, points, _reason_to_attack(odds.summary, points), points)

    def _losses(self, enemy: Troop, odds: Odds) -> float:
        hit_points = odds.damage or odds.expected_casualties * enemy.hp / enemy.figures
        points = self._appraiser.harm(enemy, hit_points)
        if self._level.thorough:
            left = enemy.points * max(1 - hit_points / enemy.hp, 0)
            points += _TESTED * left * sum(odds.test_chances.values())
        return points

    def _charge(self, enemy: Troop, chance: float) -> float:
        field, troop, harm = self._field, self._troop, self._appraiser.harm
        given, taken = field.threat(troop, enemy).melee, field.threat(enemy, troop).melee
        if self._level.thorough:  # a charge that can barely reach brings few into contact
            given *= min(chance + 0.2, 1)
        fight = harm(enemy, given) - _ANSWERED * harm(troop, taken)
        return chance * (fight + self._appraiser.ground_gained(enemy))


def _best_first(idea: Idea) -> float:
    return -idea.points


def _reason_to_attack(summary: str, points: float) -> Callable[[], str]:
    return lambda: f"{summary}. That is worth about {in_points(points)} to it."


def _reason_to_move(candidate: CandidateMove, worth: Appraisal) -> Callable[[], str]:
    def why() -> str:
        gains = {
            f"it can attack for about {in_points(worth.attack)}": worth.attack,
            "it is placed to attack next round": worth.prospect,
            f"it plays for {objective_name(worth.goal)}": worth.objective,
        }
        best = [text for text in sorted(gains, key=lambda text: -gains[text]) if gains[text] >= 0.5][:2]
        reasons = " and ".join(best) or "it is closer to the fight"
        return f"From there {reasons}, at a risk of about {in_points(worth.danger)}."

    return why
