import pytest

from tests.forces import EMPIRE, REBELS, force
from tests.table import Table

PIRATES = force("pirates", crew="trooper = 8")


@pytest.fixture
def table():
    return Table().do("initiative first=empire")


def test_the_higher_initiative_starts():
    table = Table().do("initiative dice=4,17")
    assert table.battle.turn.phase == "activation"
    assert table.turn == ("rebels", 2)


def test_tied_initiative_is_rolled_again_and_the_tracker_rolls_what_is_missing():
    table = Table()
    table.tracker_dice = [3]
    table.do("initiative dice=9,9,12")
    assert table.log == [
        "Initiative: Empire 9 (table), Rebels 9 (table); tied, then Empire 12 (table), Rebels 3 (tracker); "
        "Empire starts"
    ]


def test_the_winner_may_let_another_side_start_until_a_unit_has_activated():
    assert Table().do("initiative dice=20,1 first=rebels").turn == ("rebels", 2)
    table = Table().do("initiative dice=20,1", "first rebels", "activate red")
    assert table.refused("first empire") == "initiative"


def test_more_sides_follow_by_their_rolls_and_only_the_tied_roll_again():
    assert Table(EMPIRE, REBELS, PIRATES).do("initiative dice=5,3,11").battle.turn.order == (
        "pirates",
        "empire",
        "rebels",
    )
    assert Table(EMPIRE, REBELS, PIRATES).do("initiative dice=7,2,7,1,6").battle.turn.order == (
        "pirates",
        "empire",
        "rebels",
    )


def test_initiative_comes_first_and_once(table):
    assert table.refused("initiative first=rebels") == "initiative"
    assert [Table().refused(line) for line in ("activate alpha", "next")] == ["initiative"] * 2


def test_sides_take_turns_to_activate_two_units_and_one_with_none_left_is_skipped(table):
    turns = [
        table.do(f"activate {unit}").turn for unit in ("alpha", "beta", "red", "gold", "boss", "hero", "kid")
    ]
    assert turns == [
        ("empire", 1), ("rebels", 2), ("rebels", 1), ("empire", 2), ("rebels", 2), ("rebels", 1), (None, None),
    ]  # fmt: skip


def test_a_third_activation_is_refused_with_the_way_forward(table):
    refusal = table.do("activate alpha", "activate beta").refusal("activate boss")
    assert (
        str(refusal)
        == "Boss can't activate while the turn is with Rebels [activation-limit]; activate Red, Gold, Hero or Kid."
    )


def test_first_phase_shortens_only_the_rounds_first_phase():
    table = Table(first_phase=1).do("initiative first=empire")
    assert [table.turn, table.do("activate alpha").turn] == [("empire", 1), ("rebels", 2)]


def test_a_unit_activates_once_a_round(table):
    assert table.do("activate alpha").refused("activate alpha") == "once-per-round"


def test_the_round_ends_only_when_every_unit_has_activated(table):
    assert table.refused("next") == "once-per-round"
    table.finish_round()
    assert table.battle.turn.round == 2
    assert table.battle.turn.phase == "initiative"
    assert table.turn == (None, None)
    assert not any(unit.activated for unit in table.battle.units.values())


def test_losing_its_last_ready_unit_passes_a_sides_turn(table):
    assert table.do("activate alpha", "kill beta 8", "kill boss").turn == ("rebels", 2)


def test_reinforcements_reopen_a_round_that_was_done(table):
    table.files["more"] = force("rebels", red="trooper = 8")
    table.do(*(f"activate {unit}" for unit in ("alpha", "beta", "red", "gold", "boss", "hero", "kid")))
    assert table.do("reinforce more").turn == ("rebels", 2)
    assert table.do("activate red-2").turn == (None, None)


def test_an_overruled_activation_out_of_turn_costs_the_other_side_nothing(table):
    table.do("overrule activate red")
    assert table["red"].activated
    assert table.turn == ("empire", 2)
    assert table.log[1].startswith("Overruled [activation-limit]")


def test_the_cheapest_falls_first_the_wounded_before_the_whole_the_last_listed_first():
    table = Table(force("a", squad="sergeant = 1, scout = 2, trooper = 3, gunner = 1"), REBELS)
    table.do("damage squad.4 5")
    order = []
    for _ in range(7):
        order += set(table.do("kill squad").fallen("squad")) - set(order)
    assert order == [f"squad.{number}" for number in (4, 6, 5, 3, 2, 1, 7)]


def test_damage_does_not_spill_over(table):
    assert table.do("damage red 95").fallen("red") == ["red.10"]
