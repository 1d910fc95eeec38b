"""Might and rerolls that are declared with a command. No refusal may depend on the tracker's dice."""

import pytest

from tests.rules.games.wotr_skirmish.armies import charged, facing

LED = "captain = 1, orc = 15"  # the captain is us.1, and has 2 Might
CHARGE = "charge us them distance=6"


def rolling(table, *faces):
    table.tracker_dice = list(faces)
    return table


def might(table):
    return table["us"].figures[0].counters["might"]


def lost_a_fight(ours=LED):
    return charged(ours).do("strike us them hits=0", "strike them us hits=1")


ROLLS = {
    CHARGE: lambda: facing("charge", LED),
    "courage us": lambda: facing("move", LED),
    "panic us": lost_a_fight,
    "strike us them contact=2": lambda: charged(LED),
    "shoot us them range=5": lambda: facing("shoot", "captain = 1, archer = 7"),
}


@pytest.mark.parametrize("line", ROLLS)
@pytest.mark.parametrize(
    "shifts", ["us.2:1:+1", "us.1:1:+3", "us.1:1:+2,us.1:2:+1", "us.2:9:+1", "friend.1:9:+1"]
)
def test_might_that_cannot_be_paid_is_refused_before_any_die(line, shifts):
    assert ROLLS[line]().refused(f"{line} might={shifts}") == "might"  # the tracker has no dice to roll


def test_a_reroll_with_no_banner_is_refused_before_the_terror_test():
    assert facing("charge", theirs="horror = 1").refused(f"{CHARGE} reroll") == "charge-roll"


def test_a_panic_reroll_with_no_banner_is_refused_before_any_die():
    assert lost_a_fight().refused("panic us reroll") == "panic"


def test_a_reroll_that_is_not_needed_is_logged():
    table = rolling(facing("charge", "banner = 1, orc = 15"), 5).do(f"{CHARGE} reroll")
    assert "Us has no need of its banner's reroll" in table.log


@pytest.mark.parametrize(("die", "left"), [(4, 0), (5, 1), (6, 2)])
def test_might_past_a_6_is_not_spent(die, left):
    table = rolling(facing("charge", LED), die).do(f"{CHARGE} might=us.1:1:+2")
    assert might(table) == left
    assert any("as die 1 can't go past 6" in line for line in table.log) == bool(left)


def test_might_on_a_die_that_is_never_rolled_is_not_spent():
    table = rolling(lost_a_fight(), 6).do("panic us might=us.1:2:+1")
    assert might(table) == 2
    assert "Captain does not spend 1 Might point, as die 2 was not rolled" in table.log


def test_might_on_a_die_that_is_rerolled_is_not_spent():
    table = rolling(facing("charge", "captain = 1, banner = 1, orc = 14"), 1, 5)
    table.do(f"{CHARGE} reroll might=us.1:1:+1")
    assert might(table) == 2
    assert "Captain does not spend 1 Might point, as die 1 was rerolled" in table.log


def test_might_on_a_die_that_turns_out_to_be_the_enemys_is_not_spent():
    table = rolling(facing("charge", "captain = 1, horror = 1"), 5, 3, 4).do(f"{CHARGE} might=us.1:2:-1")
    assert might(table) == 2
    assert not table["them"].this_round.terrified


def test_might_does_not_lift_a_d3_past_3():
    table = rolling(facing("shoot", "captain = 1, archer = 15"), 3)
    table.do("shoot us them range=5 hits=8 might=us.1:1:+2")
    assert 'Them is driven back 3" [driven-back]' in table.log
