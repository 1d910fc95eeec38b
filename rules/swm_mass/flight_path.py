"""Where on the map a fleeing squad runs."""

from typing import NamedTuple

from rules.engine.battle import Battle, Unit
from rules.engine.events import Point
from rules.map import marching, survey
from rules.map.geometry import (
    ADJACENT,
    HAIR,
    Piece,
    along,
    centre,
    gap,
    heading,
    outline,
    passing_gap,
    turned,
)
from rules.map.ground import nearest_within
from rules.map.marching import Leg, March
from rules.swm_mass.cards import living_cards
from rules.swm_mass.options import FLIGHT_BEND
from rules.swm_mass.terrain import share_slowed

_BEND_STEP = 5
_SWERVES = (30, -30, 45, -45, 60, -60, 75, -75, 90, -90)  # when blocking terrain leaves no straighter way
_HALVINGS = 12


class Run(NamedTuple):
    ends: dict[str, Point]
    inches: float
    stopped: bool  # by blocking terrain
    off: bool
    caught: bool
    brushes: bool  # past an enemy
    passed: list[str]  # friendly units


def full_speed(battle: Battle, unit: Unit) -> int:
    return 2 * min(card.speed for card in living_cards(battle, unit))


def can_trace(battle: Battle, unit: Unit) -> bool:
    return survey.is_placed(unit) and unit.side in battle.table.zones


def trace(battle: Battle, unit: Unit) -> Run:
    """The straightest run that keeps clear of the enemy, if any does."""
    runners = survey.standing(battle, unit)
    home, most = _homeward(battle, unit, centre(runners)), FLIGHT_BEND.of(battle)
    others = [
        each
        for each in survey.around(battle, outline(runners), full_speed(battle, unit) + ADJACENT)
        if each[0].id != unit.id
    ]
    bends = [
        0,
        *(
            side * min(bend, most)
            for bend in range(_BEND_STEP, most + _BEND_STEP, _BEND_STEP)
            for side in (1, -1)
        ),
    ]
    runs = []
    for bend in bends:
        runs.append(run := _run(battle, unit, turned(home, bend), others))
        if not (run.stopped or run.caught or run.brushes):
            return run
    if all(run.stopped for run in runs):
        runs += (_run(battle, unit, turned(home, bend), others) for bend in _SWERVES)
    return min(runs, key=lambda run: (run.caught, run.stopped, run.brushes))


def _homeward(battle: Battle, unit: Unit, start: Point) -> Point:
    """To the nearest point of its zone or, once there, to the nearest edge of the table."""
    goal, (x, y) = nearest_within(battle.table.zones[unit.side], start), start
    if abs(goal[0] - x) + abs(goal[1] - y) > 2 * HAIR:
        return heading(start, goal)
    edges = ((y, (0, -1)), (battle.table.height - y, (0, 1)), (x, (-1, 0)), (battle.table.width - x, (1, 0)))
    return min(edges, key=lambda edge: edge[0])[1]


def _run(battle: Battle, unit: Unit, way: Point, others: list[tuple[Unit, list[Piece]]]) -> Run:
    runners, wanted = survey.standing(battle, unit), _distance(battle, unit, way)
    inches = marching.room_ahead(battle, runners, way, wanted, edge=False)
    ends = [piece.moved_to(along(piece.at, way, inches)) for piece in runners]
    whole = outline(runners)
    passed, caught, brushes = [], False, False
    for other, pieces in others:
        near = [each for each in pieces if passing_gap(whole, way, inches, each) <= ADJACENT]
        if any(passing_gap(runner, way, inches, each) <= ADJACENT for each in near for runner in runners):
            if other.side == unit.side:
                passed.append(other.id)
            else:
                brushes = True
                caught |= any(gap(end, each) <= ADJACENT for each in near for end in ends)
    off = not all(survey.is_on_table(battle, end.at) for end in ends)
    return Run(
        {end.id: end.at for end in ends}, inches, inches < wanted, off, caught and not off, brushes, passed
    )


def _distance(battle: Battle, unit: Unit, way: Point) -> float:
    """As far as its speed goes, with difficult ground costing double."""

    def cost(inches: float) -> float:
        legs = [Leg(each, (each.at, along(each.at, way, inches))) for each in unit.living if each.at]
        return inches * (1 + share_slowed(battle, March(unit, legs)))

    speed = full_speed(battle, unit)
    if cost(speed) <= speed:
        return speed
    least, most = speed / 2, float(speed)
    for _ in range(_HALVINGS):
        middle = (least + most) / 2
        least, most = (middle, most) if cost(middle) <= speed else (least, middle)
    return round(least, 2)
