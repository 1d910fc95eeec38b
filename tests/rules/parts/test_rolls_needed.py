"""The rolls that a preview says the table needs."""

from tests.rules.games.starfighter.fleets import fighting
from tests.rules.games.swm_mass.armies import facing


def test_a_mixed_squad_has_a_roll_for_each_number():
    odds = facing("trooper = 8, gunner = 2").odds("shoot us them range=5")
    assert odds.rolls == ((8, 20, "9+", "Trooper"), (2, 20, "7+", "Gunner"))
    assert odds.summary.startswith("10 dice, 8 on 9+ and 2 on 7+:")


def test_hits_that_are_given_leave_nothing_to_roll():
    assert facing().odds("shoot us them hits=2").rolls == ()


def test_a_morale_test_rolls_under():
    table = facing().do("kill us 6", "idle", "next")
    assert table.odds("morale us").rolls == ((1, 20, "5 or less", "to pass"),)


def test_a_salvo_is_one_roll():
    assert fighting().odds("fire us them range=3").rolls == ((4, 6, "2+", "to hit"),)
