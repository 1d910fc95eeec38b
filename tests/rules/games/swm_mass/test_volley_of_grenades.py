"""Several figures throw in one command."""

import pytest

from tests.rules.games.swm_mass.armies import facing
from tests.rules.geometry.drawn import drawn

FIVE = "trooper = 3, grenadier = 5"


def test_a_volley_ends_as_the_same_throws_do_one_by_one():
    dice = ["1,20", "1,1", "20,1", "20,20", "1,20"]
    singly = facing(FIVE, "guard = 8").do(*(f"blast us them caught=2 dice={pair}" for pair in dice))
    at_once = facing(FIVE, "guard = 8").do(f"blast us them throwers=all caught=2 dice={','.join(dice)}")
    assert at_once["them"] == singly["them"]


def test_the_failed_saves_are_given_for_the_whole_volley():
    table = facing(FIVE).do("blast us them throwers=5 hits=7")
    assert table.alive("them") == 3
    assert "5 × Grenades 10: 7 fail to save" in table.log[0]


def test_those_who_did_not_throw_keep_their_attacks():
    table = facing(FIVE).do("blast us them throwers=2 hits=0")
    assert table.odds("shoot us them range=5").dice == 6


def test_the_throwing_stops_when_the_target_is_destroyed():
    table = facing(FIVE, "trooper = 3").do("blast us them throwers=all caught=2 dice=1,1,1")
    assert "2 × Grenades 10: 3 of 3" in table.log[0]


def test_a_destroyed_squad_is_not_told_to_test_morale():
    table = facing(FIVE, "trooper = 8").do("blast us them throwers=all hits=8")
    assert not any("morale" in line for line in table.log)


def test_only_those_with_the_same_weapon_throw_together():
    assert facing("grenadier = 2, launcher = 1, trooper = 5").odds("blast us them throwers=all").dice == 2


def test_on_a_map_only_those_in_reach_throw():
    table = drawn(facing("grenadier = 2", "trooper = 1"), "uu.....t")
    assert table.odds("blast us them throwers=all").dice == 1


def test_the_odds_follow_wounds_from_throw_to_throw():
    # He has 20 hit points, so he falls unless he fails at most one of five saves: 1 + 5 ways in 32.
    assert facing(FIVE, "guard = 1").odds("blast us them throwers=5").spread == pytest.approx(
        (6 / 32, 26 / 32)
    )


def test_the_odds_count_every_save():
    assert facing(FIVE).odds("blast us them throwers=5 caught=2").expected_casualties == pytest.approx(5)


def test_more_throwers_than_can_throw_are_refused():
    assert "only 5 figures" in facing(FIVE).refusal("blast us them throwers=6").reason


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("throwers=0", "1 or more"),
        ("throwers=2 caught=2 hits=5", "too many"),
        ("throwers=2 figures=them.1", "one throw"),
    ],
)
def test_a_mistake_names_its_cause(words, cause):
    assert cause in facing(FIVE).error(f"blast us them {words}")


def test_the_table_is_asked_for_all_the_saves_at_once():
    table = facing(FIVE, dice="table").do("blast us them throwers=all caught=2", asking=True)
    assert "10d20" in table.battle.waiting.question.text
    assert table.do("choose dice=1,1,1,20,20,20,20,20,20,1", asking=True).alive("them") == 6
