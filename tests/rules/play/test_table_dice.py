"""With `dice=table`, nothing typed is dropped and the tracker never rolls unasked.

A Table's tracker has no dice but those that a test gives it, so any roll of its own fails the test.
"""

from tests.rules.games.starfighter import fleets
from tests.rules.games.swm_mass import armies as mass
from tests.rules.games.wotr_skirmish import armies as skirmish
from tests.table import Table


def asked(table):
    return table.battle.waiting.question.text


def test_saves_are_asked_for_and_the_line_is_all_the_tables():
    table = mass.facing(theirs="master = 1", dice="table").do("correct them.1 force=0")
    table.do("shoot us them range=3 closest hits=2", asking=True)
    assert asked(table) == "B to roll 1d20 (save, needing 6 to 20)"
    table.do("choose dice=15,3", asking=True)
    assert table.hp("them.1") == 40
    assert table.battle.waiting is None
    assert "2 hits (table), 1 deflected" in table.log[0]


def test_left_to_the_tracker_it_rolls_all_the_rest_and_the_line_says_so():
    table = mass.facing(theirs="master = 1", dice="table").do("correct them.1 force=0")
    table.tracker_dice = [15, 3]
    table.do("shoot us them range=3 closest hits=2", "choose", asking=True)
    assert "2 hits (table and tracker), 1 deflected" in table.log[0]


def test_dice_that_are_too_few_are_kept_while_the_rest_are_asked_for():
    table = mass.facing(dice="table").do("shoot us them range=3 shooters=3 dice=19", asking=True)
    assert asked(table) == "A to roll 2d20 more (hit, needing 9 to 20)"
    assert asked(table.do("choose dice=2", asking=True)).startswith("A to roll 1d20 more")
    assert "19, 2, 12 (table)" in table.do("choose dice=12", asking=True).details


def test_hits_from_the_table_ask_for_the_craft_the_damage_and_the_resistance():
    table = fleets.fighting(dice="table").do("fire us them range=3 hits=1", asking=True)
    questions = []
    for dice in ("2", "5,3"):
        questions.append(asked(table))
        table.do(f"choose dice={dice}", asking=True)
    assert questions == [
        "A to roll 1d4 (which craft)",
        "A to roll 2d6 (damage and then resistance, for each hit)",
    ]
    assert "Hit on them.2: damage 10 = 5 (table) +5; resistance 8 = 3 (table) +5" in table.details


def test_a_script_is_not_asked_and_its_line_says_that_the_tracker_rolled():
    table = fleets.fighting(dice="table")
    table.tracker_dice = [2, 5, 3]
    assert "1 of 4 hit (table and tracker)" in table.do("fire us them range=3 hits=1").log[0]


def squadrons():
    return Table(*(fleets.fleet(side, fleets.squadron(side * 2)) for side in "ab"), dice="table")


def test_initiative_gives_each_side_a_die_before_a_six_rolls_on():
    table = squadrons().do("initiative dice=6,3", asking=True)
    assert asked(table) == "A to roll 1d6 (roll on)"
    rolled = "A 10 = 6+2 (table) +2, B 5 = 3 (table) +2"
    assert rolled in table.do("choose dice=2", asking=True).log[0]
    assert rolled in squadrons().do("initiative dice=6,2,3").log[0]


def test_a_die_typed_at_a_reroll_is_the_reroll():
    table = skirmish.facing("charge", "orc = 15, banner = 1", dice="table")
    table.do("charge us them distance=3 dice=1", asking=True)
    assert "takes no dice" in table.error("choose keep dice=5")
    assert "rerolled with the banner: 5 (table)" in table.do("choose dice=5", asking=True).details


def test_a_reroll_with_no_die_asks_for_one():
    table = skirmish.facing("charge", "orc = 15, banner = 1", dice="table")
    assert asked(table.do("charge us them distance=3 dice=1", "choose reroll", asking=True)).startswith(
        "A to roll 1d6"
    )
