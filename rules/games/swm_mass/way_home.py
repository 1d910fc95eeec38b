"""The way that a fleeing squad takes to its starting zone, round any blocking terrain."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist

from rules.geometry import positions
from rules.geometry.distances import HAIR, Piece, along, heading
from rules.geometry.grids import INCH_GRID
from rules.geometry.terrain import BLOCKING, Ground, Route, ground_of, length, nearest_within
from rules.parts import moving
from rules.state.battle import Battle, Tabletop
from rules.state.events import Point, TerrainSet

_IN_FILE = 0.75  # the least gap that a figure leaves behind the one ahead
_STEP_BACK = 0.125


def homeward(battle: Battle, side: str, start: Point) -> Point:
    """The heading to the nearest point of the side's zone or, once there, to the nearest edge of the table."""
    goal = nearest_within(battle.table.zones[side], start)
    if not _is_home(start, goal):
        return heading(start, goal)
    return min(_edges(battle, start), key=lambda edge: edge[0])[1]


def way_home(battle: Battle, side: str, start: Point) -> Route | None:
    """The shortest way to the zone or, from inside it, off the table. None if it is walled in."""
    zone = battle.table.zones[side]
    nearest = nearest_within(zone, start)
    if _is_home(start, nearest):
        return _way_off(battle, start)
    # The nearest point may be under a wall, or shut off by one.
    for goal in (nearest, *sorted(zone, key=lambda corner: dist(start, corner))):
        if not moving.is_walled(battle, [goal]) and (route := _route(battle, start, goal)):
            return _straightened(battle, zone, route)
    return None


def filing_along(battle: Battle, runners: Sequence[Piece], way: Route) -> Callable[[float], list[Route]]:
    """Gives each runner's route for a run of any length: along the way, in file, and then on off the table."""
    onward = _way_off(battle, way[-1]) if positions.is_on_table(battle, way[-1]) else None
    rest = (*way[2:], *(onward or ())[1:])
    lead_ins = (_route(battle, runner.at, way[1]) for runner in runners)
    wholes = [
        (*lead_in, *rest) if lead_in else (runner.at, runner.at)
        for runner, lead_in in zip(runners, lead_ins, strict=True)
    ]
    nearest_home_first = sorted(range(len(runners)), key=lambda place: length(wholes[place]))

    def routes_for(inches: float) -> list[Route]:
        routes, ahead = list(wholes), list[Piece]()
        for place in nearest_home_first:
            runner, far = runners[place], inches
            while far > 0 and _is_crowded(runner.moved_to(truncate_route(wholes[place], far)[-1]), ahead):
                far -= _STEP_BACK
            routes[place] = truncate_route(wholes[place], max(far, 0))
            ahead.append(runner.moved_to(routes[place][-1]))
        return routes

    return routes_for


def _is_home(start: Point, nearest: Point) -> bool:
    return dist(start, nearest) <= 2 * HAIR


def _edges(battle: Battle, start: Point) -> list[tuple[float, Point]]:
    """How far away each edge of the table is, and which way."""
    (x, y), table = start, battle.table
    return [(y, (0, -1)), (table.height - y, (0, 1)), (x, (-1, 0)), (table.width - x, (1, 0))]


def _straightened(battle: Battle, zone: Sequence[Point], route: Route) -> Route:
    """The route, going straight for the zone's nearest point from the first corner where it can."""
    for count, corner in enumerate(route[1:-1], 2):
        goal = nearest_within(zone, corner)
        if _is_home(corner, goal):
            return route[:count]
        if ground_of(battle).clear([(corner, goal)])[0]:
            return *route[:count], goal
    return route


def _way_off(battle: Battle, start: Point) -> Route | None:
    goals = [along(start, way, inches + 1) for inches, way in _edges(battle, start)]
    routes = [ground_of(battle).route(start, goal) for goal in goals if not moving.is_walled(battle, [goal])]
    return min(filter(None, routes), key=length, default=None)


def _route(battle: Battle, start: Point, end: Point) -> Route | None:
    """The way between two points. It leaves the table only to end off it, or if no other way round a wall is open."""
    route = ground_of(battle).route(start, end)
    if route is None or not positions.is_on_table(battle, end):
        return route
    if all(_is_inside(battle.table, corner) for corner in route[1:-1]):
        return route
    table = battle.table
    return _fenced(table.terrain, table.width, table.height).route(start, end) or route


def _is_inside(table: Tabletop, point: Point) -> bool:
    return HAIR < point[0] < table.width - HAIR and HAIR < point[1] < table.height - HAIR


@lru_cache(maxsize=1)
def _fenced(terrain: tuple[TerrainSet, ...], width: float, height: float) -> Ground:
    """The table's ground with a wall all round it."""
    east, south = width + 1, height + 1
    sides = ((-1, -1, east, 0), (-1, height, east, south), (-1, -1, 0, south), (width, -1, east, south))
    fence = (
        TerrainSet(0, BLOCKING, ((x, y), (to_x, y), (to_x, to_y), (x, to_y))) for x, y, to_x, to_y in sides
    )
    return Ground((*terrain, *fence), INCH_GRID)


def truncate_route(route: Route, inches: float) -> Route:
    """The first so many inches of the route."""
    for count, (start, end) in enumerate(pairwise(route), 1):
        if inches <= dist(start, end):
            return *route[:count], along(start, heading(start, end), inches)
        inches -= dist(start, end)
    return route


def _is_crowded(runner: Piece, ahead: Sequence[Piece]) -> bool:
    return any(dist(runner.at, each.at) < runner.radius + each.radius + _IN_FILE for each in ahead)
