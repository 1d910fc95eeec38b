import pytest

from tests.forces import EMPIRE, force
from tests.table import Table

RED = [("morale", "red")]


def due_to_test(losses=6, **options):
    """Round 2, with Red, ten troopers of cost 5, about to test."""
    return Table(**options).do(f"kill red {losses}").finish_round()


def fleeing():
    return due_to_test().do("morale red fail", "initiative first=rebels")


def test_worked_example_half_is_not_below_half():
    table = Table()
    assert [table.do(f"kill red {lost}").finish_round().due for lost in (2, 3, 1)] == [[], [], RED]
    assert table.battle.turn.round == 4


def test_worked_example_two_of_ten_cannot_pass():
    odds = due_to_test(8).odds("morale red")
    assert odds.needs == 1
    assert odds.chance == 0
    assert [each.value for each in odds.modifiers] == [4]


def test_no_test_falls_due_in_the_round_of_the_loss():
    table = Table().do("kill red 6")
    assert table.due == []
    assert table.refused("morale red pass") == "morale-timing"


def test_a_squad_that_passed_tests_again_only_after_more_losses():
    table = due_to_test().finish_round()
    assert table.due == []
    assert table.do("damage red 5").finish_round().due == []
    assert table.do("kill red").finish_round().due == RED


def test_a_fleeing_squad_tests_every_round_and_a_pass_ends_the_flight():
    table = fleeing().finish_round()
    assert table.due == RED
    assert table["red"].states == ("fleeing",)
    assert table.do("morale red dice=2")["red"].states == ()


def test_only_squads_test():
    assert Table().do("damage hero 55").finish_round().due == []


def test_a_correction_draws_no_test_and_takes_one_away():
    assert Table().do("kill red 5").finish_round().do("correct red.1 hp=0").finish_round().due == []
    assert Table().do("kill red 6", "correct red.10 hp=10").finish_round().due == []


def test_nothing_activates_until_the_test_is_taken_but_initiative_may_come_first():
    table = due_to_test().do("initiative first=empire")
    assert [table.refused("activate alpha"), table.refused("next")] == ["morale-timing"] * 2
    assert table.do("morale red pass", "activate alpha")["alpha"].activated


def test_a_squad_destroyed_owes_no_test():
    assert due_to_test().do("kill red 4").due == []


def test_morale_can_be_turned_off():
    assert due_to_test(morale=False).due == []
    assert due_to_test().do("set morale=off").due == []
    assert fleeing().do("set morale=off").finish_round()["red"].states == ()


@pytest.mark.parametrize(
    ("auto_fail", "passing"), [(1, [2, 3, 4, 5]), (20, [1, 2, 3, 4, 5]), (0, [1, 2, 3, 4, 5])]
)
def test_it_passes_on_its_cost_or_less(auto_fail, passing):
    def passes(face):
        return not due_to_test(morale_auto_fail=auto_fail).do(f"morale red dice={face}")["red"].states

    assert [face for face in range(1, 21) if passes(face)] == passing
    assert due_to_test(morale_auto_fail=auto_fail).odds("morale red").chance == len(passing) / 20


def test_the_costliest_living_figure_counts():
    table = Table().do("kill alpha 7").finish_round()
    assert table.odds("morale alpha").needs == 12
    assert table.do("kill alpha.11").odds("morale alpha").needs == 12
    assert table.do("kill alpha.12").odds("morale alpha").needs == 9 - 4  # the sergeant, with 3 of 12 left


@pytest.mark.parametrize(
    ("losses", "more", "needs"),
    [
        (7, "", 5),
        (8, "", 1),
        (6, "near=hero", 9),
        (6, "near=kid", 5),  # 20 is not over 20
        (8, "near=hero", 5),
        (8, "stand_fast=kid", 16),
        (8, "stand_fast=kid near=hero", 16),
        (6, "stand_fast=hero", 20),
    ],
)
def test_standing_fast_and_modifiers(losses, more, needs):
    assert due_to_test(losses).odds(f"morale red {more}").needs == needs


def test_even_the_steadiest_squad_can_fail():
    assert due_to_test().odds("morale red stand_fast=hero").chance == 0.95
    assert due_to_test(morale_auto_fail=20).do("morale red stand_fast=hero dice=20")["red"].states == (
        "fleeing",
    )


def test_a_character_in_the_squad_gives_his_cost_and_no_bonus():
    table = Table(EMPIRE, force("rebels", red="trooper = 10, general = 1")).do("kill red 9").finish_round()
    odds = table.odds("morale red near=red")
    assert [each.value for each in odds.modifiers] == [4]
    assert odds.notes[0].startswith("25 for General")


def test_only_a_living_friendly_unique_steadies_a_squad():
    table = due_to_test()
    assert [
        table.refused(f"morale red {more}") for more in ("stand_fast=boss", "stand_fast=gold", "near=boss")
    ] == [
        "stand-fast",
        "stand-fast",
        "morale-modifiers",
    ]
    assert table.do("kill hero").refused("morale red stand_fast=hero") == "in-play"


def test_fleeing_is_a_double_move_and_the_squads_activation():
    table = fleeing().do("flee red")
    assert table.log == ['Red runs 12" towards its starting zone']
    assert table.turn == ("rebels", 1)
    assert [table.refused("flee red"), table.refused("flee gold")] == ["fleeing"] * 2


def test_a_squad_that_is_caught_is_destroyed_and_one_that_gets_off_has_fled():
    assert fleeing().do("flee red caught")["red"].conditions == ("destroyed",)
    table = fleeing().do("flee red off")
    assert table["red"].conditions == ("fled",)
    assert table.alive("red") == 4
    assert table.finish_round().due == []


def test_a_squad_that_is_run_past_tests_as_it_activates():
    table = fleeing().do("flee red through=gold,hero")
    assert table.due == []
    assert table.do("activate gold").due == [("morale", "gold")]
    assert table.refused("activate alpha") == "panic-spreads"
    table.do("morale gold fail", "flee gold")
    assert table.finish_round().due == [*RED, ("morale", "gold")]


def test_taking_that_test_activates_the_squad():
    table = fleeing().do("flee red through=gold", "morale gold pass")
    assert table.log == ["Gold passes morale: rolled on the table"]
    assert table["gold"].activated
    assert table.turn == ("empire", 2)
    assert table.finish_round().due == RED


def test_one_that_has_activated_tests_next_round():
    table = fleeing().do("activate gold", "flee red through=gold")
    assert table.due == []
    assert table.finish_round().due == [*RED, ("morale", "gold")]


def test_it_cannot_run_through_an_enemy():
    assert fleeing().refused("flee red through=alpha") == "fleeing"
