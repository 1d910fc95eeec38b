"""A Wasp flies 8 hexes, or 12 at full throttle, and has 2 turns with 4 hexes before each."""

from itertools import product

import pytest

from rules.games.starfighter.courses import find_course
from rules.geometry import hexes
from tests.rules.games.starfighter.fleets import fighting, moving
from tests.rules.geometry.drawn import spots

ONE = {"figures": "{ wasp = 1 }"}


def flying(**options):
    return moving(ONE, **options).do("table 40 40", "place us 20,20 facing=1")


def test_odd_columns_lie_half_a_hex_south():
    assert [hexes.stepped((4, 4), step) for step in hexes.STEPS] == [
        (4, 3),
        (5, 3),
        (5, 4),
        (4, 5),
        (3, 4),
        (3, 3),
    ]
    assert [hexes.stepped((5, 4), step) for step in hexes.STEPS] == [
        (5, 3),
        (6, 4),
        (6, 5),
        (5, 5),
        (4, 5),
        (4, 4),
    ]
    assert [hexes.distance((0, 0), end) for end in ((0, 5), (4, 2), (4, 3), (7, 0))] == [5, 4, 5, 7]


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        ("to=20,11", "speed"),
        ("to=20,20", "speed"),
        ("to=20,21", "turning"),
        ("to=21,16", "turning"),
        ("to=20,13 facing=3", "turning"),
    ],
)
def test_a_course_that_cannot_be_flown_is_refused(words, rule):
    assert flying().refused(f"move us {words}") == rule


@pytest.mark.parametrize(
    ("words", "facing"),
    [
        ("to=20,12", 1),
        ("to=20,8 throttle", 1),
        ("to=21,15", 2),
        ("to=20,16 facing=6", 6),
        ("to=24,14 facing=3", 3),
    ],
)
def test_a_course_that_can_be_flown_ends_with_its_facing(words, facing):
    assert flying().do(f"move us {words}")["us"].figures[0].facing == facing


def test_the_turn_limits_are_a_house_rule_that_can_be_dropped_or_typed_over():
    assert flying(turning=False).do("move us to=20,24")["us"].figures[0].facing == 4
    assert spots(flying().do("move us to=20,24 hexes=8 turns=2"), "us") == [(20, 24)]


@pytest.mark.parametrize(("turns", "run"), [(2, 3), (4, 1), (3, 2)])
def test_courses_agree_with_flying_every_one_hex_by_hex(turns, run):
    speed, reached = 8, set()
    states = {((0, 0), 1, 0, 0)}
    for _ in range(speed):
        flown = {
            ((x + hexes.STEPS[f - 1][0], y + hexes.STEPS[f - 1][1]), f, made, since + 1)
            for (x, y), f, made, since in states
        }
        states = flown | {
            (at, (f - 1 + side) % 6 + 1, made + 1, 0)
            for at, f, made, since in flown
            for side in (1, -1)
            if made < turns and since >= run
        }
        reached |= {(at, f) for at, f, _, _ in states}
    ends = product(product(range(-9, 10), repeat=2), range(1, 7))
    assert {(at, f) for at, f in ends if find_course(1, at, speed, turns, run, f)} == reached


def test_a_squadron_keeps_its_shape_or_flies_craft_by_craft():
    table = moving({"figures": "{ wasp = 2 }"}).do("table 40 40", "place us 20,20 facing=2")
    assert spots(table.do("move us to=21,19"), "us") == [(21, 19), (22, 20)]
    table = moving({"figures": "{ wasp = 2 }"}).do("table 40 40", "place us 20,20 facing=1")
    assert spots(table.do("move us.1 to=20,15", "move us.2 to=21,18"), "us") == [(20, 15), (21, 18)]
    assert table.refused("move us.1 to=20,14") == "alternate"


def test_only_craft_with_the_target_in_arc_fire():
    table = fighting(None, ONE).do("table 40 40", "place them 20,14", "place us 19,20 width=4 facing=1")
    assert table.odds("fire us them weapon=lasers").dice == 4
    assert table.do("place us.4 22,20 facing=3").odds("fire us them weapon=lasers").dice == 3
    table.do("place us 19,20 width=4 facing=4")
    assert table.refused("fire us them weapon=lasers") == "fire"
    assert table.odds("fire us them weapon=lasers craft=2").dice == 2
    assert "Ion Turret" in table.odds("fire us them").notes[0]


@pytest.mark.parametrize(("second", "band"), [("20,16", "short"), ("20,15", "medium")])
def test_the_range_is_the_average(second, band):
    table = fighting(ONE, {"figures": "{ wasp = 2 }"}).do(
        "table 40 40", "place us 20,20 facing=1", "place them.1 20,18"
    )
    assert f"at {band} range" in table.do(f"place them.2 {second}").odds("fire us them").notes[0]


def test_only_a_turret_fires_into_its_own_hex():
    table = fighting(ONE, ONE).do("table 40 40", "place us 5,5", "place them 5,5")
    assert table.refused("fire us them weapon=lasers") == "fire"
    assert table.odds("fire us them weapon=ion").dice == 1


def test_a_broken_squadron_flees_over_the_edge():
    table = flying().do("place us 20,3", "correct us morale=0", "flee us to=20,-1")
    assert "fled" in table["us"].states
