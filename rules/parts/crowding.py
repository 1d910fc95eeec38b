"""Figures in each other's way, on a table in inches: a move through an enemy, or onto anyone."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, pairwise, starmap
from math import dist, hypot
from operator import attrgetter
from typing import NamedTuple

from rules.geometry import positions
from rules.geometry.distances import HAIR, Piece, heading, pushed
from rules.geometry.terrain import Route
from rules.ruleset.ruleset import rules_of
from rules.state.battle import Battle, Figure, Unit
from rules.state.draft import Draft
from rules.state.events import Point
from rules.state.options import IN_THE_WAY_WARNINGS, SOLID_FIGURES
from rules.state.wording import cite, named, phrase

RULE = "in-the-way"
_LEAST_RADIUS = 0.25  # of a figure with no base, so that nobody slips between two that stand 1" apart
_STEP_BACK = 0.25
_X = attrgetter("x")


class Clash(NamedTuple):
    unit: Unit  # the one that is in the way
    standing: bool  # on one of its figures, and not just passing through


def clashes(
    battle: Battle, unit: Unit, figures: Sequence[Figure], routes: Sequence[Route]
) -> Iterator[Clash]:
    """Each unit that is in the way of these figures' routes. A route of one point puts a figure down there."""
    if battle.ruleset.on_hexes:  # craft may share a hex
        return
    for other, pieces in _in_the_area(battle, unit, figures, routes):
        crowd = _Bystanders(pieces)
        radii = [max(positions.radius(battle, figure), _LEAST_RADIUS) for figure in figures]
        if any(map(crowd.is_stood_on, routes, radii)):
            yield Clash(other, standing=True)
        elif not battle.are_friends(other.side, unit.side):
            walkers = (not rules_of(battle).passes_enemies(battle, figure) for figure in figures)
            if any(starmap(crowd.is_crossed, compress(zip(routes, radii, strict=True), walkers))):
                yield Clash(other, standing=False)


def room_among_figures(battle: Battle, unit: Unit, way: Point, inches: float) -> float:
    """How much of a forced, straight move the unit can make before solid figures stop it."""
    pieces = positions.standing(battle, unit)
    while inches > 0 and SOLID_FIGURES.of(battle):
        routes = [(piece.at, end.at) for piece, end in zip(pieces, pushed(pieces, way, inches), strict=True)]
        if not any(clashes(battle, unit, unit.living, routes)):
            break
        inches = max(inches - _STEP_BACK, 0)
    return inches


def judge(draft: Draft, who: str, unit: Unit, found: Iterable[Clash]) -> None:
    """Refuses each clash if figures are solid, and otherwise warns of it. `who` are the figures of `unit` that move."""
    for clash in found:
        if SOLID_FIGURES.of(draft.battle):
            doing = "stand on" if clash.standing else "pass through"
            way = "choose a spot that is free" if clash.standing else "stop short of it, or go round"
            draft.refuse(RULE, f"{who} would {doing} a figure of {clash.unit.name}", way, [clash.unit])
        else:
            warn(draft, who, unit, clash)


def warn(draft: Draft, who: str, unit: Unit, clash: Clash) -> None:
    if not (SOLID_FIGURES.of(draft.battle) or IN_THE_WAY_WARNINGS.of(draft.battle)):
        return
    doing = phrase("<stands> on" if clash.standing else "<passes> through")
    draft.log(
        phrase("{} {}", who, doing) + " a figure of " + named(clash.unit) + cite(RULE), unit.id, tone="warn"
    )


def _in_the_area(
    battle: Battle, unit: Unit, figures: Sequence[Figure], routes: Sequence[Route]
) -> Iterator[tuple[Unit, list[Piece]]]:
    """Each unit's other figures that reach into the rectangle round the routes. Usually there are none."""
    xs, ys = zip(*chain.from_iterable(routes), strict=True)
    spare = positions.widest_base(battle, unit) / 2 + 2 * _LEAST_RADIUS + HAIR
    west, north, east, south = min(xs) - spare, min(ys) - spare, max(xs) + spare, max(ys) + spare
    area = Piece("", (west + east) / 2, (north + south) / 2, hypot(east - west, south - north) / 2)
    units = [entry for entry in positions.around(battle, area, 0) if entry[0].id != unit.id]
    if len(figures) < len(unit.living):
        moving = {figure.id for figure in figures}
        units.append(
            (unit, tuple(each for each in positions.standing(battle, unit) if each.id not in moving))
        )
    for other, pieces in units:
        inside = [
            Piece(key, x, y, max(radius, _LEAST_RADIUS))
            for key, x, y, radius in pieces
            if west - radius <= x <= east + radius and north - radius <= y <= south + radius
        ]
        if inside:
            yield other, inside


class _Bystanders:
    """Figures that stand still, kept from west to east so that a route is tried only against those near it."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._pieces = sorted(pieces, key=_X)
        self._widest = max(piece.radius for piece in pieces)

    def is_stood_on(self, route: Route, radius: float) -> bool:
        end = route[-1]
        if len(route) > 1 and route[0] == end:  # it stays where it was
            return False
        return any(dist(end, each.at) < radius + each.radius - HAIR for each in self._near(end, end, radius))

    def is_crossed(self, route: Route, radius: float) -> bool:
        for start, end in pairwise(route):
            (east, south), far = heading(start, end), dist(start, end)
            for each in self._near(start, end, radius):
                x, y = each.x - start[0], each.y - start[1]
                ahead, aside = x * east + y * south, abs(x * south - y * east)
                if HAIR < ahead < far - HAIR and aside <= radius + each.radius + HAIR:
                    return True
        return False

    def _near(self, start: Point, end: Point, radius: float) -> list[Piece]:
        """The figures in the rectangle round a straight move."""
        spare = radius + self._widest + HAIR
        first = bisect_left(self._pieces, min(start[0], end[0]) - spare, key=_X)
        last = bisect_right(self._pieces, max(start[0], end[0]) + spare, key=_X)
        if first == last:
            return []
        north, south = min(start[1], end[1]) - spare, max(start[1], end[1]) + spare
        return [piece for piece in self._pieces[first:last] if north <= piece.y <= south]
