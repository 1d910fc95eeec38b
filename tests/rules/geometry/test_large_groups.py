"""The short cuts for large units and crowded maps give what trying every pair gives."""

from itertools import combinations
from math import dist, inf, sqrt
from random import Random

import pytest
from shapely import LineString, Polygon, union_all

from rules.geometry.distances import Piece, between, groups, room_before, turned
from rules.geometry.grids import INCH_GRID
from rules.geometry.terrain import BLOCKING, Ground, length
from rules.geometry.views import View
from rules.state.events import TerrainSet

SEEDS = range(12)


def scattered(random, name, south):
    """On whole inches half the time, so that many gaps are equal."""
    pick = random.choice([random.randint, random.uniform])
    radius = random.choice([0, 0, 0.5])
    spots = dict.fromkeys((pick(0, 30), south + pick(0, 8)) for _ in range(random.randint(20, 70)))
    return tuple(Piece(f"{name}.{place}", *spot, radius) for place, spot in enumerate(spots))


def apart(one, other):
    return round(max(dist(one.at, other.at) - one.radius - other.radius, 0), 3)


def box(x, y, width, depth):
    return (x, y), (x + width, y), (x + width, y + depth), (x, y + depth)


def ground_with(outlines):
    return Ground([TerrainSet(place, BLOCKING, each) for place, each in enumerate(outlines)], INCH_GRID)


@pytest.mark.parametrize("seed", SEEDS)
def test_gaps_ranks_and_sight(seed):
    random = Random(seed)
    ours, theirs = scattered(random, "a", 0), scattered(random, "b", 14)
    ground = ground_with(
        box(random.uniform(-5, 25), 10 + row, random.uniform(3, 25), 0.5) for row in range(2)
    )
    view = View(ground, ours, theirs)
    assert between(ours, theirs) == min(apart(one, other) for one in ours for other in theirs)
    for piece in ours:
        foe = min(theirs, key=lambda other: apart(piece, other))
        assert view.nearest(piece) == foe
        seen = [other for other in theirs if ground.seen_by(piece, (other,))]
        assert view.gap_seen(piece) == min((apart(piece, other) for other in seen), default=None)
        lane = LineString([piece.at, foe.at]).buffer(0.5005 + piece.radius, cap_style="flat")
        ahead = [mate for mate in ours if lane.contains(LineString([mate.at, mate.at]).centroid)]
        ahead = [mate for mate in ahead if along_line(piece, foe, mate) > 0.001]
        assert view.is_in_front(piece) == (len(ahead) < 2)


def along_line(start, end, point):
    dot = (point.x - start.x) * (end.x - start.x) + (point.y - start.y) * (end.y - start.y)
    return dot / dist(start.at, end.at)


@pytest.mark.parametrize("seed", SEEDS)
def test_chains_of_adjacent_figures(seed):
    pieces = scattered(Random(seed), "a", 0)
    chain_of = {piece: {piece} for piece in pieces}
    for one, other in combinations(pieces, 2):
        if apart(one, other) <= 1:
            joined = chain_of[one] | chain_of[other]
            chain_of |= dict.fromkeys(joined, joined)
    assert set(map(frozenset, groups(pieces))) == set(map(frozenset, chain_of.values()))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_room_before_an_enemy(seed):
    random = Random(seed)
    ours, theirs = scattered(random, "a", 0), scattered(random, "b", 14)
    way = turned((0, 1), random.uniform(-80, 80))
    rooms = [inf]
    for one, other in ((one, other) for one in ours for other in theirs):
        ahead = along_line(one, Piece("", one.x + way[0], one.y + way[1]), other)
        spare = (0.8 + one.radius + other.radius) ** 2 - (dist(one.at, other.at) ** 2 - ahead**2)
        if ahead > 0 and spare > 0:
            rooms.append(ahead - sqrt(spare))
    assert room_before(ours, way, theirs, 0.8) == pytest.approx(min(rooms))


@pytest.mark.parametrize("seed", range(3))
def test_a_route_among_many_pieces_is_the_shortest(seed):
    random = Random(seed)
    spots = random.sample([(x, y) for x in range(2, 58, 5) for y in (6, 12, 18, 34, 40, 46)], 32)
    outlines = [box(x + random.random(), y + random.random(), 3, 3) for x, y in spots] + [box(0, 28, 50, 1)]
    start, end = (20, 2), (25, 55)
    inside = union_all([Polygon(each) for each in outlines]).buffer(-0.001)
    left = {corner: inf for outline in outlines for corner in outline} | {start: 0, end: inf}
    while (here := min(left, key=left.get)) != end:
        gone = left.pop(here)
        for corner, best in left.items():
            if gone + dist(here, corner) < best and not inside.intersects(LineString([here, corner])):
                left[corner] = gone + dist(here, corner)
    assert length(ground_with(outlines).route(start, end)) == pytest.approx(left[end], abs=0.01)
