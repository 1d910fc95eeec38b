"""On a screen, a turn with nothing left in it ends by itself, and one undo takes back the move with it."""

from pathlib import Path

import pytest

from rules.seats.seat import Seat
from tests.forces import force
from tests.tracker.core.seated import seated
from tracker.core.inputs.submissions import Done, Refused, Submission
from tracker.core.opening import open_save


def submit(battle, *lines):
    for line in lines:
        battle.refresh()
        outcome = battle.submit(Submission(line, battle.seen))
    return outcome


@pytest.fixture
def ford(warledger, home):
    """A battle with no referee, at step 2, in which the sides take turns with one squad at a time."""
    Path("a.toml").write_text(force("empire", alpha="trooper = 10", beta="trooper = 10"))
    Path("b.toml").write_text(force("rebels", red="trooper = 8, scout = 2"))
    warledger(
        "new", "ford", "--force=a.toml", "--force=b.toml", "--overrule", "--seed=1", "--set=activations=1"
    )
    assert warledger("do", "ford", "initiative first=empire", "set referee=false").err == ""
    return home / "ford.battle"


def test_a_turn_ends_once_its_unit_has_nothing_left_to_do(ford):
    with seated(ford, "empire") as empire:
        outcome = submit(empire, "move alpha double")
        assert empire.view.waiting_on == ["rebels"]
    assert outcome.lines[-1].text == "Empire is done"


def test_a_unit_that_may_still_shoot_keeps_the_turn(ford):
    with seated(ford, "empire") as empire:
        submit(empire, "move alpha")
        assert empire.view.waiting_on == ["empire"]


def test_a_script_gives_its_own_done(warledger, ford):
    assert warledger("do", ford, "--as", "empire", "move alpha double", "done").err == ""


def test_one_undo_takes_back_the_move_and_the_ending_and_one_redo_restores_them(ford):
    with seated(ford, "empire") as empire:
        submit(empire, "move alpha double")
        assert empire.guide.now().may_undo
        assert submit(empire, "undo").lines[0].text.startswith("Undid step 3: Alpha")
        assert empire.step == 2
        submit(empire, "redo")
        assert empire.step == 4


def test_the_rival_cannot_take_the_move_back(ford):
    with seated(ford, "empire") as empire, seated(ford, "rebels") as rebels:
        submit(empire, "move alpha double")
        assert isinstance(submit(rebels, "undo"), Refused)


def test_a_shared_keyboard_takes_the_move_back_after_it_has_passed_on(ford):
    with open_save(ford, Seat("empire")) as battle:
        submit(battle, "move alpha double")
        battle.sit_as("rebels")
        assert battle.guide.now().may_undo
        submit(battle, "undo")
        assert battle.step == 2


def test_the_defenders_answer_ends_the_attackers_turn_whose_dice_then_need_consent(ford):
    with seated(ford, "empire") as empire, seated(ford, "rebels") as rebels:
        submit(empire, "move alpha", "shoot alpha red range=3")
        rebels.refresh()
        submit(rebels, f"choose {rebels.view.question.answers[0].word}")
        assert rebels.view.waiting_on == ["rebels"]
        assert isinstance(submit(empire, "undo"), Refused)
        submit(empire, "propose undo 1")
        submit(rebels, "accept")
        assert rebels.step == 3


def test_a_move_that_ends_the_round_waits_so_that_it_can_be_undone(ford):
    with seated(ford, "empire") as empire, seated(ford, "rebels") as rebels:
        submit(empire, "move alpha double")
        submit(rebels, "move red double")
        submit(empire, "move beta double")
        assert empire.view.round == 1
        assert isinstance(submit(empire, "undo"), Done)


def test_taking_the_move_out_takes_its_ending_out_too(warledger, ford):
    with seated(ford, "empire") as empire:
        submit(empire, "move alpha double")
    assert warledger("do", ford, "amend 3 delete").err == ""
    assert warledger.json("show", ford)["step"] == 2


def test_against_the_computer_one_undo_takes_back_the_move(warledger, ford):
    assert warledger("do", ford, "computer rebels").err == ""
    with seated(ford, "empire") as empire:
        submit(empire, "move alpha double", "undo")
        assert empire.step == 3
