"""A fleeing squad runs 12" a round for its zone, which here is the south end of the table."""

from itertools import combinations
from math import atan2, degrees, dist

import pytest

from rules.geometry import positions
from rules.parts.moving import is_walled
from tests.rules.games.swm_mass.armies import facing
from tests.rules.geometry.drawn import spots
from tests.rules.geometry.red_and_blue import battle


def fleeing(*more):
    table = facing("trooper = 4").do("table 60 60", "zone a 0,52 60,52 60,60 0,60", "place us 28,20")
    return table.do("correct us state=fleeing", *more)


def test_activating_a_fleeing_squad_makes_it_run():
    assert spots(fleeing("activate us"), "us")[0] == (28, 32)


def test_a_squad_that_fails_its_test_as_it_activates_runs_at_once():
    table = fleeing("place friend 29,26 width=1", "activate us", "activate friend")
    assert spots(table, "friend")[0] == (29, 26)
    assert spots(table.do("morale friend fail"), "friend")[0] == (29, 38)


@pytest.mark.parametrize(
    "setting",
    ["note open ground", "place us 28,55", "place them 25,32 width=10", "place friend 29,26 width=1"],
)
@pytest.mark.parametrize(
    "line", ["", "caught", "caught=no", "off", "off=no", "through=none", "through=friend"]
)
def test_flee_after_activate_ends_as_flee_alone_does(setting, line):
    def state(*lines):
        table = fleeing(setting, *lines)
        return (
            table["us"].conditions,
            [(f.at, f.hp) for f in table["us"].figures],
            table["friend"].this_round.panic,
        )

    assert state("activate us", f"flee us {line}") == state(f"flee us {line}")


def test_a_squad_runs_only_once():
    assert fleeing("activate us", "flee us").refused("flee us") == "fleeing"


WALLS = {
    "a long wall": ["18,22 42,22 42,23 18,23"],
    "a dead end": ["15,15 16,15 16,44 44,44 44,15 45,15 45,45 15,45"],
    "a narrow gate": ["-5,25 9,25 9,40 -5,40", "10,25 65,25 65,40 10,40"],
    "a wall along the zone": ["0,52 50,52 50,53 0,53"],
    "a wall on the zone's edge": ["5,50 55,50 55,54 5,54"],
}


@pytest.mark.parametrize("walls", WALLS.values(), ids=WALLS)
def test_a_flight_finds_its_way_round_walls_and_off_the_table(walls):
    table = fleeing(*(f"terrain blocking {corners}" for corners in walls))
    # No way here is over 96", which is eight runs.
    for _ in range(8):
        before = spots(table, "us")
        if not table.do("flee us")["us"].in_play:
            break
        after = spots(table, "us")
        assert all(0 < dist(*pair) <= 12.01 for pair in zip(before, after, strict=True))
        assert not is_walled(table.battle, after)
        assert all(positions.is_on_table(table.battle, at) for at in after)
        assert min(dist(*pair) for pair in combinations(after, 2)) > 0.7
        table.do("overrule next", "morale us fail", "initiative first=a")
    assert table["us"].states == ("fled",)


@pytest.mark.parametrize("end", [60, 62])
def test_a_flight_stays_on_the_table_to_round_a_wall_that_meets_its_edge(end):
    table = fleeing("place us 54,20", f"terrain blocking 20,22 {end},22 {end},23 20,23", "flee us")
    assert table["us"].in_play
    assert all(x < 46 for x, _ in spots(table, "us"))


def test_a_squad_that_is_walled_in_stays_and_says_so():
    ring = [
        "20,15 40,15 40,16 20,16",
        "20,22 40,22 40,23 20,23",
        "20,15 21,15 21,23 20,23",
        "39,15 40,15 40,23 39,23",
    ]
    table = fleeing(*(f"terrain blocking {corners}" for corners in ring), "flee us")
    assert table.log[0].endswith("finds no way on")
    assert table.alive("us") == 4


def barred(enemy_at, **options):
    """Four figures at 10,30 to 13,30 flee north."""
    table = battle("a 10,30 width=10", f"x {enemy_at} width=10", **options)
    return table.do("zone red 0,0 60,5", "kill a 6", "correct a state=fleeing", "activate a")


def test_a_squad_that_cannot_bend_past_an_enemy_is_caught():
    assert barred("7,26")["a"].destroyed


def test_a_squad_bends_past_an_enemy_by_no_more_than_the_option():
    x, y = spots(barred("13,24"), "a")[0]
    assert 0 < degrees(atan2(10 - x, 30 - y)) <= 15.1


def test_with_no_bend_it_is_caught_by_that_enemy():
    assert barred("13,24", flight_bend=0)["a"].destroyed


def test_a_flight_stops_short_of_standing_on_a_friend():
    assert spots(fleeing("place friend 28,32 width=8", "activate us"), "us")[0] == (28, 31.5)
