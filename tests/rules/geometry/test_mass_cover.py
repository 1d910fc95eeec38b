"""Cover comes from what the shot crosses. It makes a plain attack need 15, and not 11."""

import pytest

from tests.rules.games.swm_mass.armies import facing
from tests.rules.geometry.drawn import by_needs, drawn
from tests.rules.geometry.red_and_blue import battle

RANKS = "a 10,10 width=10", "x 10,15 width=10"


@pytest.mark.parametrize(
    ("third", "needs"),
    [
        ("y 10,12 width=10", 15),
        ("s 10,12 width=10", 15),
        ("y 10.5,12 width=10", 15),
        ("y 14,12 width=10", 15),  # in front of six
        ("y 15,12 width=10", 11),  # and of five
        ("y 10,17 width=10", 11),
        ("s 10,9 width=10", 11),
    ],
)
def test_a_third_unit_gives_cover_if_it_is_in_front_of_over_half(third, needs):
    assert battle(*RANKS, third).odds("shoot a x").needs == needs


def test_a_hidden_unit_gives_none():
    assert battle(*RANKS, "y 10,12 width=10", then=["hide y"]).odds("shoot a x").needs == 11


def test_neither_units_own_front_rank_gives_any():
    assert battle("a 10,9 width=5", "x 10,14 width=5").odds("shoot a x").needs == 11


@pytest.mark.parametrize(
    ("corners", "needs"),
    [
        ("5,12 25,13", 15),  # a hedge between them
        ("5,14 25,16", 15),  # round the target
        ("5,9 25,12", 11),  # round the shooters
        ("5,10.4 25,12", 11),  # touching them
        ("5,5 25,20", 11),  # round both
        ("5,16 25,18", 11),  # behind the target
    ],
)
def test_terrain_gives_cover_unless_the_shooter_is_in_it_or_touches_it(corners, needs):
    assert battle(*RANKS, then=[f"terrain cover {corners}"]).odds("shoot a x").needs == needs


def test_a_shooter_in_one_wood_is_hindered_by_another():
    woods = ["terrain cover 5,9 25,11", "terrain cover 5,14 25,16"]
    assert battle(*RANKS, then=woods).odds("shoot a x").needs == 15


@pytest.mark.parametrize(("line", "needs"), [("place y 10,12 width=10", 5), ("terrain cover 5,12 25,13", 9)])
def test_a_sniper_ignores_figures_but_not_terrain(line, needs):
    assert battle("sn 14,10", "x 10,15 width=10", then=[line]).odds("shoot sn x").needs == needs


def test_in_a_mixed_squad_only_the_sniper_ignores_them():
    table = facing("trooper = 1, sniper = 1, deadeye = 1", "trooper = 3", foe="trooper = 3")
    assert by_needs(drawn(table, "uuu\n...\nooo\n...\nttt").odds("shoot us them")) == {13: 2, 9: 1}


def test_an_adjacent_target_has_none():
    table = battle("a 10,10 width=10", "x 10,11 width=10", then=["terrain cover 5,10.8 25,13"])
    assert table.odds("shoot a x").needs == 11


@pytest.mark.parametrize("words", ["range=1", "range=3 adjacent=x"])
def test_an_adjacent_target_has_none_without_a_map(words):
    assert battle().odds(f"shoot a x cover=all {words}").needs == 11


def test_a_typed_count_wins():
    assert battle(*RANKS, "y 10,12 width=10").odds("shoot a x cover=0").needs == 11
