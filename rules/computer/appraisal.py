"""What a place on the table is worth to a unit, in points: the harm it could do and take, and the objectives."""

from collections.abc import Sequence
from functools import cached_property
from math import hypot, pow
from typing import NamedTuple

from rules.computer.battlefield import BattlefieldCache, Troop, total_points
from rules.computer.levels import Level
from rules.computer.objectives import Objectives
from rules.geometry import hexes
from rules.geometry.grids import grid_of
from rules.geometry.terrain import COVER
from rules.ruleset.tactics import Threat
from rules.state.events import Point
from rules.state.options import DESTROYED_POINTS, ROUNDS

_GLIMPSE = 0.2  # of a shot, where a wall is between the units' middles
_OFF_ARC = 0.3  # of next round's shot, where it would have to turn first
_DEPTH = 0.6  # inches by which a unit's average figure is behind its nearest
_ROOTED = 2  # times that a charge's ground counts, as a fight holds the unit there
_RALLIES = 0.5  # about how often a fleeing unit comes back
_HORIZON = 6  # rounds to plan for, in a battle with no limit


class Position(NamedTuple):
    at: Point  # of the unit's middle
    facing: int
    moved: bool
    shoots: bool
    strikes: bool


class Appraisal(NamedTuple):
    attack: float  # in this round
    prospect: float  # in later ones
    danger: float
    objective: float
    goal: str  # the objective that counts for most


class Appraiser:
    """Values attacks and places for one unit, as the battle stands."""

    def __init__(self, field: BattlefieldCache, troop: Troop, level: Level) -> None:
        self._field, self._troop, self._level, battle = field, troop, level, field.battle
        self.enemies = field.nearest_enemies(troop, level.enemies)
        limit = ROUNDS.of(battle)
        self._rounds_left = max(limit - battle.turn.round, 0) if limit else _HORIZON
        army = max(total_points(field.friends(troop.side)), total_points(self.enemies))
        self._score = army * level.score * pow(level.endgame, 1 / (1 + self._rounds_left) ** 2)
        self._bounty = self._score * DESTROYED_POINTS.of(battle)
        self._stakes: dict[str, float] = {}
        self._on_hexes = battle.ruleset.on_hexes

    def harm(self, target: Troop, hit_points: float) -> float:
        """The points that this damage is worth.

        Damage counts for more as it nears finishing the unit, which concentrates fire.
        """
        share = min(hit_points / target.hp, 1)
        if self._level.thorough and self._field.is_fleeing(target):
            return share * share * target.points * _RALLIES
        points = target.points + (
            0 if self._field.battle.are_friends(target.side, self._troop.side) else self._stake_in(target)
        )
        return share * (points + (self._bounty + target.points * self._level.finishing) * share)

    def estimate(self, enemy: Troop) -> float:
        """The rough points of an attack on the enemy from where the unit stands."""
        troop = self._troop
        gap, threat = self._field.gap(troop, troop.at, enemy), self._field.threat(troop, enemy)
        bearing = hexes.bearing(troop.at, enemy.at, troop.facing) if self._on_hexes else 0
        shots = _shots(threat, gap, False, enemy.covered, bearing)
        shots = shots or _GLIMPSE * _shots(threat, gap - 2, False, True)
        return self.harm(enemy, max(shots, _blows(threat, gap)))

    def worths(self, places: Sequence[Position]) -> list[Appraisal]:
        field, troop, battle = self._field, self._troop, self._field.battle
        plane = grid_of(battle).on_plane
        enemies = [self._where_expected(enemy) for enemy in self.enemies]
        middles = [plane(place.at) for place in places]
        clear = iter(field.ground.clear([(at, plane(enemy.at)) for at in middles for enemy in enemies]))
        duels = [
            (enemy, field.threat(troop, enemy), field.threat(enemy, troop), self._threat_weight(enemy))
            for enemy in enemies
        ]
        found = []
        for place, covered in zip(places, field.ground.holds(COVER, middles), strict=True):
            attack = prospect = danger = 0.0
            for enemy, ours, theirs, weight in duels:
                gap, sight = field.gap(troop, place.at, enemy), 1 if next(clear) else _GLIMPSE
                attack = max(attack, self._attack_now(place, enemy, ours, gap, sight))
                prospect = (
                    max(prospect, self._attack_later(place, enemy, ours, gap, sight))
                    if self._rounds_left
                    else 0
                )
                danger += weight and weight * self._danger(place, enemy, theirs, gap, sight, covered)
            held, goal = self._objectives.best(place.at)
            found.append(
                Appraisal(attack, prospect, self.harm(troop, danger / max(len(duels), 1) ** 0.5), held, goal)
            )
        return found

    def ground_gained(self, enemy: Troop) -> float:
        """What a charge at the enemy does for the objectives: the unit may leave one, or reach one."""
        (x, y), (to_x, to_y) = self._troop.at, enemy.at
        share = min((self._field.gap(self._troop, (x, y), enemy) + 1) / max(hypot(to_x - x, to_y - y), 1), 1)
        here, _ = self._objectives.best((x, y))
        there, _ = self._objectives.best((x + share * (to_x - x), y + share * (to_y - y)))
        return _ROOTED * (there - here)

    @cached_property
    def _objectives(self) -> Objectives:
        return Objectives(self._field, self._troop, self._level, self._rounds_left, self._score)

    def _stake_in(self, enemy: Troop) -> float:
        """What an enemy's loss is worth beyond its points: the attack that it has yet to make, and its ground."""
        if enemy.id not in self._stakes:
            field, troop, level = self._field, self._troop, self._level
            stake = self._objectives.clearing(enemy) if level.thorough else 0
            if level.forestalling and field.tactics.has_attack(field.battle, field.battle.units[enemy.id]):
                place = Position(troop.at, troop.facing, False, False, False)
                gap = field.gap(troop, troop.at, enemy)
                blow = self._danger(place, enemy, field.threat(enemy, troop), gap, 1, troop.covered)
                stake += level.forestalling * self.harm(troop, blow)
            self._stakes[enemy.id] = stake
        return self._stakes[enemy.id]

    def _where_expected(self, enemy: Troop) -> Troop:
        battle, tactics = self._field.battle, self._field.tactics
        unit = battle.units[enemy.id]
        if self._level.thorough and unit.activated and tactics.has_attack(battle, unit):
            enemy = enemy._replace(speed=0)  # it has moved, and will attack from where it is
        there = tactics.heading_for(battle, unit)
        return enemy._replace(at=self._field.middle_after(enemy, there)) if there else enemy

    def _threat_weight(self, enemy: Troop) -> float:
        """How much the enemy's threat counts, from 0 to 1.

        An enemy that has had its turn is less of a danger, and in the last round none.
        """
        battle = self._field.battle
        if self._level.thorough and self._field.is_fleeing(enemy):
            return 0
        unit, is_exact = battle.units[enemy.id], self._level.thorough or not self._rounds_left
        if self._field.tactics.has_attack(battle, unit) if is_exact else not unit.activated:
            return 1
        return self._level.acted if self._rounds_left else 0

    def _attack_now(self, place: Position, enemy: Troop, threat: Threat, gap: float, sight: float) -> float:
        bearing = hexes.bearing(place.at, enemy.at, place.facing) if self._on_hexes else 0
        shots = _shots(threat, gap, place.moved, enemy.covered, bearing) * sight if place.shoots else 0
        blows = self._level.melee * _blows(threat, gap) * (sight if gap > 1 else 1) if place.strikes else 0
        return self.harm(enemy, max(shots, blows)) if shots or blows else 0

    def _attack_later(self, place: Position, enemy: Troop, threat: Threat, gap: float, sight: float) -> float:
        speed = max(self._troop.speed, 1)
        still = _shots(threat, gap, False, enemy.covered) * sight
        closing = _after_closing(threat, gap - speed, enemy.covered, sight)
        closest = max(_shots(threat, 0.5, True, enemy.covered), threat.melee)
        closest *= self._level.approach ** (1 + gap / speed)
        harm = self._level.later * self.harm(enemy, max(still, closing, closest))
        if self._on_hexes:
            harm *= 1 - (1 - _OFF_ARC) * abs(hexes.bearing(place.at, enemy.at, place.facing)) / 180
        return harm

    def _danger(
        self, place: Position, enemy: Troop, threat: Threat, gap: float, sight: float, covered: bool
    ) -> float:
        """The hit points that the enemy could take from the unit in that place."""
        if self._on_hexes:
            bearing = hexes.bearing(enemy.at, place.at, enemy.facing)
            return _shots(threat, gap, False, covered, bearing) * sight
        closing = _after_closing(threat, gap - enemy.speed, covered, sight)
        return max(_shots(threat, gap, False, covered) * sight, closing)


def _shots(threat: Threat, gap: float, moved: bool, covered: bool, bearing: float | None = None) -> float:
    gap, total = max(gap, 0) + _DEPTH, 0.0
    for beyond, reach, still, after_moving, in_cover, arcs in threat.shots:
        if beyond < gap <= reach and (not arcs or bearing is None or any(a <= bearing <= b for a, b in arcs)):
            total += (after_moving if moved else still) * (in_cover if covered else 1)
    return total


def _after_closing(threat: Threat, gap: float, covered: bool, sight: float) -> float:
    """The harm of a unit's better attack, once it has moved to that gap. The move may have taken it round a wall."""
    return max(_shots(threat, gap, True, covered), _blows(threat, gap)) * (1 + sight) / 2


def _blows(threat: Threat, gap: float) -> float:
    if gap <= threat.sure:
        return threat.melee
    if gap >= threat.furthest:
        return 0
    return threat.melee * (threat.furthest - gap) / (threat.furthest - threat.sure)
