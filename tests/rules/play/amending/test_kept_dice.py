"""An amendment keeps each die for its purpose and each answer for its question, and nobody rolls twice."""

import pytest

from rules.play.amending.steps import DiceNeeded
from rules.state.errors import NotUnderstood
from tests.forces import force, profile
from tests.rules.play.amending.record import Record

SAVER = profile("saver", 5, abilities=["Evade"]) + profile(
    "jedi", 30, hp=60, abilities=["Unique"], more="force = 2"
)
EMPIRE = force("empire", SAVER, alpha="trooper = 4", beta="trooper = 4", jedi="jedi = 1")
REBELS = force(
    "rebels", SAVER, red="trooper = 4", gold="trooper = 4", slippery="saver = 4", last="trooper = 1"
)
SHOT = "shoot alpha red range=9"


def begun(*dice, **options):
    record = Record.of(EMPIRE, REBELS, first_phase=2, **options).do("initiative first=empire")
    record.tracker_dice = list(dice)
    return record


def always(face):
    return lambda key: lambda sides: face


def no_dice(key):
    pytest.fail("a new die was rolled")


def test_the_amended_step_keeps_the_trackers_dice():
    record = begun(15, 15, 2, 2).do(SHOT)
    record.amend("2 shoot alpha gold range=9", no_dice)
    assert (record.alive("red"), record.alive("gold")) == (4, 2)


def test_the_amended_step_keeps_the_tables_dice_as_the_tables():
    record = begun().do(f"{SHOT} dice=15,15,15,2")
    record.amend("2 shoot alpha gold range=9", no_dice)
    assert record.alive("gold") == 1
    assert record.lines(2)[0].dice == "table"


def test_the_amended_step_may_give_its_own_dice():
    record = begun(15, 15, 2, 2).do(SHOT)
    record.amend(f"2 {SHOT} dice=2,2,2,15", no_dice)
    assert record.rolls(2, "hit") == [2, 2, 2, 15]


def test_too_many_dice_of_its_own_are_an_error():
    with pytest.raises(NotUnderstood, match="Too many dice"):
        begun(15, 15, 2, 2).do(SHOT).amend(f"2 {SHOT} dice=2,2,2,2,2")


def test_one_attack_die_fewer_does_not_become_a_save():
    record = begun().do("shoot alpha slippery range=9 dice=15,2,2,3,18")
    differences = record.amend("2 before kill alpha 1", no_dice)
    assert record.rolls(3, "hit") == [15, 2, 2]
    assert record.rolls(3, "save") == [18]
    assert "Step 2 has 1 spare die, which is dropped" in differences


def short_of_a_die(**options):
    """Step 2 wrongly took a figure from Alpha, so step 3 rolled three dice."""
    return begun(15, 2, 2, **options).do("kill alpha 1", SHOT)


def test_a_step_that_needs_another_die_has_it_rolled():
    record = short_of_a_die()
    record.amend("2 delete", always(16))
    assert record.rolls(2, "hit") == [15, 2, 2, 16]


def test_the_preview_names_the_missing_die_and_tells_nothing_that_depends_on_it():
    assert short_of_a_die().preview("2 delete") == [
        "Alpha has 4 figures left, not 3",
        "Step 3 needs 1d20 more (hit, needing 13 to 20), from the tracker",
        "The rest depends on dice that have yet to be rolled",
    ]


def test_the_table_is_asked_for_the_missing_die():
    with pytest.raises(DiceNeeded, match="Step 3 needs the table to roll 1d20 more"):
        short_of_a_die(dice="table").amend("2 delete", asking=True)


def test_the_tables_answer_is_used():
    record = short_of_a_die(dice="table")
    record.amend("2 delete", no_dice, asking=True, dice=(16,))
    assert record.rolls(2, "hit") == [15, 2, 2, 16]


def test_a_spare_die_comes_back_when_it_is_needed_again():
    record = begun(15, 2, 2, 17).do(SHOT)
    record.amend("2 before kill alpha 1", no_dice)
    record.amend("2 delete", no_dice)
    assert record.rolls(2, "hit") == [15, 2, 2, 17]


def test_saves_come_back_with_their_target():
    record = begun(15, 2, 2, 2, 18).do("shoot alpha slippery range=9")
    record.amend(f"2 {SHOT}", no_dice)
    record.amend("2 shoot alpha slippery range=9", no_dice)
    assert record.rolls(2, "save") == [18]


def test_a_step_that_is_deleted_and_put_in_again_has_its_dice():
    record = begun(15, 2, 2, 17).do(SHOT, "note Lunch")
    record.amend("2 delete", no_dice)
    record.amend("2 before shoot alpha gold range=9", no_dice)
    assert record.rolls(2, "hit") == [15, 2, 2, 17]


def test_an_amendment_that_is_undone_and_made_another_way_rolls_the_same():
    first, second = (begun().do("note Lunch", "note Tea") for _ in range(2))
    first.amend(f"2 before {SHOT}")
    second.amend("3 before shoot alpha gold range=5")
    assert first.rolls(2, "hit") == second.rolls(3, "hit")


@pytest.mark.parametrize("face", [1, 20])
def test_a_new_die_never_causes_a_refusal(face):
    record = begun(2, 2, 2).do(
        "kill alpha 1", "shoot alpha last range=9 closest", "activate beta", "activate last"
    )
    record.amend("2 delete", always(face))
    assert record.battle.units["last"].destroyed == (face == 20)


def rerolled():
    """The Jedi missed, spent a Force point, and hit."""
    return begun(2, 15).do("shoot jedi red range=9", "choose reroll", asking=True)


def test_an_answer_is_kept():
    record = rerolled()
    record.amend("2 shoot jedi gold range=9", no_dice)
    assert record.alive("gold") == 3


def test_an_answer_whose_question_is_not_asked_is_dropped():
    record = rerolled()
    differences = record.amend("2 shoot jedi red range=9 mod=11", no_dice)
    assert record.rolls(2, "hit") == [2]
    assert "Step 2 no longer asks for the answer `reroll`" in differences


def test_a_new_question_takes_its_default():
    record = begun(13).do("shoot jedi red range=9", asking=True)
    record.amend("2 shoot jedi red range=9 mod=-1", no_dice)
    assert record.battle.waiting is None
    assert record.alive("red") == 4


def test_an_open_question_stays_open_with_its_die():
    record = begun(2, 15).do("kill gold 1").do("shoot jedi red range=9", asking=True)
    record.amend("2 kill gold 2", no_dice)
    record.do("choose reroll", asking=True)
    assert record.rolls(3, "hit") == [2, 15]


def test_an_answer_given_after_a_note_is_kept():
    record = begun(2, 15).do("shoot jedi red range=9", "note Hmm", "choose reroll", asking=True)
    record.amend("2 shoot jedi gold range=9", no_dice)
    assert (record.alive("red"), record.alive("gold")) == (4, 3)


def test_the_preview_warns_of_a_step_that_a_new_die_may_make_impossible():
    record = begun(2, 2, 2).do(
        "kill alpha 1", "shoot alpha last range=9 closest", "activate beta", "activate last"
    )
    assert "As the new dice fall, step 5 may be dropped or kept as overruled" in record.preview("2 delete")


def test_a_table_die_that_does_not_fit_is_an_error_and_drops_no_step():
    with pytest.raises(NotUnderstood, match="A d20 can't show 25"):
        short_of_a_die(dice="table").amend("2 delete", asking=True, dice=(25,), overruled=True)


def test_a_step_that_is_waiting_for_the_tables_dice_keeps_those_that_it_has():
    record = begun(dice="table").do("kill alpha 1").do(f"{SHOT} dice=15,16", asking=True)
    record.amend("2 delete", no_dice, asking=True)
    record.do("choose dice=2,17", asking=True)
    assert record.rolls(2, "hit") == [15, 16, 2, 17]
