"""The table is asked for a roll at a time. Four craft need 2+, and damage 5 meets resistance 5."""

from tests.rules.games.starfighter.fleets import fighting

FIRE = "fire us them range=3"


def asked(table, line):
    waiting = table.do(line, asking=True).battle.waiting
    return waiting and waiting.question.text.partition(" to roll ")[2]


def test_a_salvo_is_asked_for_roll_by_roll():
    table = fighting(dice="table")
    assert asked(table, FIRE) == "4d6 (hit, needing 2 to 6)"
    assert asked(table, "choose dice=6,1,6,1").startswith("2d6 (")
    assert asked(table, "choose dice=2,3").startswith("2d4 (")
    assert asked(table, "choose dice=1,3") == "4d6 (damage and then resistance, for each hit)"
    assert asked(table, "choose dice=6,1,2,5").startswith("1d6 (")
    assert asked(table, "choose dice=4") is None
    assert "us.1: 12 = 6+2" in table.details
    assert "us.3: 13 = 6+3" in table.details
    assert "Hit on them.1: damage 15 = 6+4" in table.details
    assert "Hit on them.3: damage 7 = 2" in table.details


def test_a_form_may_give_one_die_for_each_craft():
    assert asked(fighting(dice="table"), f"{FIRE} dice=6,1,1,1").startswith("1d6 (")


def test_the_tracker_may_roll_on_for_the_tables_sixes():
    table = fighting(dice="table").do(f"{FIRE} on=them.1 dice=6,1,1,1", asking=True)
    table.tracker_dice = [5, 2, 2]
    assert "us.1: 15 = 6+5" in table.do("choose", asking=True).details


def test_a_short_roll_is_asked_for_the_rest():
    assert asked(fighting(dice="table"), f"{FIRE} dice=3").startswith("3d6 more")
