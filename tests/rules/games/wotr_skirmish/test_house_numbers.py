"""Each house number, at a value worked out by hand."""

import pytest

from rules.games.wotr_skirmish import display
from tests.rules.games.wotr_skirmish.armies import charged, facing, items


def lost_a_fight(**options):
    return charged(**options).do("strike us them hits=2", "strike them us hits=0")


@pytest.mark.parametrize(("inches", "most"), [(6, '6"'), (12, '3"')])
def test_an_enemy_halves_a_move_from_the_house_distance(inches, most):
    table = facing("move", "orc = 1", "orc = 1", near_enemy=inches)
    table.do("table 60 60", "place us 20,20", "place them 20,30")
    assert f"may move {most}" in table.refusal("move us to=27,20").reason


@pytest.mark.parametrize(("penalty", "needs"), [(0, 5), (1, 6)])  # Strength 2 or 1, against Defence 4
def test_long_range_takes_the_house_strength_off(penalty, needs):
    table = facing("shoot", "archer = 8", long_range_penalty=penalty)
    assert table.odds("shoot us them range=20").needs == needs


def test_a_charge_goes_the_house_inches():
    odds = facing("charge", charge_inches=(5, 4, 6, 8)).odds("charge us them distance=9")
    assert (odds.needs, odds.house) == (4, True)


def test_the_charge_is_logged_as_a_house_rule():
    table = facing("charge", charge_inches=(5, 4, 6, 8)).do("charge us them distance=9 dice=4")
    assert table.log[0].endswith('reaches, with 9" (table) (house rule)')


def test_another_types_house_charge_is_not_marked():
    assert not facing("charge", charge_inches=(2, 4, 9, 8)).odds("charge us them distance=5").house


def test_the_ring_is_the_longest_house_charge():
    table = facing("charge", charge_inches=(5, 4, 6, 8))
    assert display.rings(table.battle, table["us"]) == (11,)


@pytest.mark.parametrize(("theirs", "dice"), [("orc = 16", 8), ("knight = 4", 20)])
def test_riders_charge_with_the_house_dice(theirs, dice):
    table = charged("knight = 4", theirs, mounted_charge_dice=(2, 5))
    assert items(table.odds("strike us them contact=4"))["charge-bonus"] == dice


def test_courage_must_make_the_house_total():
    assert facing("move", courage_target=8).odds("courage us").needs == 5


def test_the_courage_test_is_logged_as_a_house_rule():
    table = facing("move", courage_target=8).do("courage us dice=2,3")
    assert table.log[0] == "Us passes a courage test (table) (house rule)"


def test_the_odds_of_being_steadfast_use_the_house_roll():
    assert lost_a_fight(steadfast_on=4).odds("panic them").chance == pytest.approx(1 / 2)


def test_the_house_roll_is_steadfast():
    assert "disordered" not in lost_a_fight(steadfast_on=4).do("panic them dice=4")["them"].states


@pytest.mark.parametrize(("last", "killed", "left"), [(6, 9, 7), (6, 10, 0), (0, 15, 1)])
def test_a_formation_is_removed_at_the_house_strength(last, killed, left):
    assert facing("move", last_models=(last, 1)).do(f"kill them {killed}").alive("them") == left
