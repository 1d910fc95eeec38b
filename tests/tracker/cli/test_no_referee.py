import pytest
from msgspec.structs import replace

from rules.parts.commands.choice import Choose
from rules.seats.rights import require_right
from rules.seats.seat import Seat
from rules.state.errors import Refusal
from tests.screen import tracker
from tracker.core.truth.ledger import Ledger


@pytest.fixture
def seat(warledger, hoth):
    """Runs commands as a side, in a battle with no referee, and returns the error if there is one."""
    warledger("do", hoth, "set referee=false")
    return lambda side, *lines: warledger("do", hoth, "--as", side, *lines).err


@pytest.fixture
def state(warledger, hoth):
    return lambda key: warledger.json("show", hoth)[key]


@pytest.fixture
def begun(seat, state):
    """The Empire is to act."""
    assert seat("empire", "done") + seat("rebels", "done") == ""
    assert seat(state("waiting_on")[0], "first empire") == ""


def test_each_side_deploys_its_own_units_in_its_own_zone(seat, state, warledger, hoth):
    warledger("do", hoth, "table 40 30", "zone empire 0,0 40,6", "zone rebels 0,24 40,30")
    assert state("waiting_on") == ["empire", "rebels"]
    assert "[seats]" in seat("empire", "place red 5,2")
    assert "[deployment]" in seat("empire", "place alpha 5,6"), "its second rank would be outside"
    assert "[deployment]" in seat("empire", "place alpha 5,2", "done")
    assert seat("empire", "deploy", "done") == ""
    assert "[deployment]" in seat("empire", "place alpha 5,3")
    assert seat("rebels", "deploy", "done") == ""
    assert state("phase") == "activation"
    assert "[deployment]" in seat("rebels", "place red 5,25")


def test_only_the_winner_of_the_initiative_chooses(seat, state):
    seat("empire", "done")
    seat("rebels", "done")
    [winner] = state("waiting_on")
    [loser] = {"empire", "rebels"} - {winner}
    assert "[seats]" in seat(loser, f"first {loser}")
    assert (seat(winner, f"first {loser}"), state("waiting_on")) == ("", [loser])


def test_no_activation_can_be_cut_short_or_skipped(seat, state, begun):
    assert "[done]" in seat("empire", "done")
    assert seat("empire", "activate boss", "move alpha") == ""
    assert ("[done]" in seat("rebels", "activate red"), "[done]" in seat("rebels", "done")) == (True, True)
    assert state("waiting_on") == ["empire"]
    assert seat("empire", "shoot alpha red range=3", "done") + seat("rebels", "activate gold") == ""


def test_a_choice_goes_to_its_owner_even_from_a_single_command(seat, state, begun):
    seat("empire", "activate boss", "activate beta", "done")
    assert seat("rebels", "shoot red alpha range=1") == ""
    assert (state("waiting_on"), "[seats]" in seat("rebels", "choose")) == (["empire"], True)
    assert (seat("empire", "choose"), state("waiting_on")) == ("", ["rebels"])


def test_a_ruling_needs_consent(seat, state, begun):
    assert "[seats]" in seat("empire", "shoot beta red range=3 mod=20")
    assert "[reserve]" in seat("empire", "propose reserve red round=1"), "it could never run"
    assert "Files can't be read" in seat("empire", "propose reinforce rebels.toml")
    assert seat("empire", "propose shoot beta red hits=4") == ""
    assert ("[consent]" in seat("empire", "accept"), "[consent]" in seat("empire", "activate boss")) == (
        True,
        True,
    )
    assert (state("waiting_on"), seat("rebels", "accept"), state("units")[3]["alive"]) == (["rebels"], "", 6)
    assert seat("rebels", "propose end winner=rebels") + seat("empire", "decline") == ""
    assert not state("over")


def test_a_map_does_the_measuring(seat, warledger, hoth):
    warledger("do", hoth, "table 40 30", "deploy", "initiative first=empire")
    assert "`range` is for the map to measure [seats]" in seat("empire", "shoot alpha red range=1")


def test_an_agreed_undo_counts_only_moves(seat, state, begun):
    before = state("step")
    seat("empire", "shoot beta red range=1", "activate boss")
    assert "`propose undo 2`" in seat("empire", "undo 2")
    assert "not so many" in seat("empire", "propose undo 99")
    assert seat("empire", "propose undo 1") + seat("rebels", "decline") == ""
    assert seat("empire", "propose undo 2") + seat("rebels", "accept") == ""
    assert (state("step"), state("proposal"), state("units")[3]["alive"]) == (before, None, 10)


def test_conceding_and_being_wiped_out_end_the_battle(seat, state, begun):
    assert "[seats]" in seat("empire", "concede rebels")
    assert (seat("empire", "concede"), state("winner")) == ("", "rebels")
    seat("empire", "undo")
    seat("rebels", "kill red 10", "kill gold 10", "kill hero", "kill kid")
    assert (state("winner"), state("waiting_on")) == ("empire", [])


@pytest.mark.parametrize(("answers", "score"), [(("empire", "empire"), 1), (("empire", "rebels"), 0)])
def test_with_no_map_a_claim_to_an_objective_needs_both_sides(
    seat, state, begun, warledger, hoth, answers, score
):
    warledger("do", hoth, "objective pump", "overrule next")
    for side, answer in zip(("empire", "rebels"), answers, strict=True):
        assert (state("waiting_on"), seat(side, f"choose {answer}")) == ([side], "")
    assert [side["score"] for side in state("sides")] == [score, 0]


def test_chat_is_kept_is_no_step_and_never_blocks_undo(warledger, hoth):
    def run(side, call, *more):
        return warledger(call, hoth, "--as", side, *more)

    run("rebels", "do", "kill red")
    assert run("spectator", "do", "say Ouch").status + run("empire", "do", "say Sorry").status == 0
    assert "over the limit" in run("empire", "do", f"say {'a' * 501}").err
    assert (
        run("rebels", "do", "undo", "kill gold", "kill gold").status,
        warledger("verify", hoth).status,
    ) == (0, 0)
    assert "2 unread messages" in run("rebels", "show").out
    assert "* empire: Sorry" in run("rebels", "log").out
    assert "unread" not in run("rebels", "show").out
    log = warledger.json("log", hoth, "--since", "1")
    assert [step["step"] for step in log["steps"]] == [2]
    assert [(each["actor"], each["text"]) for each in log["chat"]] == [
        ("spectator", "Ouch"),
        ("empire", "Sorry"),
    ]
    hoth.write_bytes(hoth.read_bytes()[:-1] + b"?")
    assert (warledger("repair", hoth).status, len(warledger.json("log", hoth)["chat"])) == (0, 2)


async def test_the_screen_marks_unread_chat_and_replays_what_was_missed(warledger, hoth):
    rebels = Seat("rebels", remote=True)
    async with tracker(hoth, seat=rebels):
        pass
    warledger("do", hoth, "kill red", "kill red", "say Your go")
    async with tracker(hoth, seat=rebels) as screen:
        assert ("2 steps since you left" in screen.text, "1 unread" in screen.text) == (True, True)
        await screen.press("r")
        assert "REPLAY · step 0" in screen.text
        await screen.press('"', *"Coming", "enter")
        assert ("referee: Your go rebels: Coming" in screen.words("popup"), "unread" in screen.text) == (
            True,
            False,
        )


async def test_two_people_share_a_keyboard(hoth, begun):
    async with tracker(hoth) as screen:
        assert " EMPIRE  n Activate Alpha" in screen.text
        await screen.press("n", "n")
        assert "n Done with Beta" in screen.text
        await screen.press("n", "u")
        assert (screen.ledger.seat.id, "o Propose" in screen.text) == ("rebels", True)
        await screen.press("o", "n")
        assert "Would undo: Empire is done" in screen.words("popup")
        await screen.press("y")
        assert ("gone back to step 6" in screen.text, screen.ledger.seat.id) == (True, "empire")


async def test_a_shared_keyboard_keeps_hidden_units_hidden(warledger, hoth, begun):
    warledger("do", hoth, "hide kid", "hide boss")
    async with tracker(hoth) as screen:
        assert ("Boss" in screen.text, "Kid" in screen.text) == (True, False)
        await screen.press("n", "n", "n")
        assert ("Boss" in screen.text, "Kid" in screen.text, "look away" in screen.text) == (
            False,
            False,
            True,
        )
        await screen.press("enter")
        assert ("Boss" in screen.text, "Kid" in screen.text) == (False, True)


def test_actions_name_a_side_only_where_several_could_give_the_command(seat, warledger, hoth):
    def listed(*more):
        return [each["command"] for each in warledger.json("actions", hoth, *more)["actions"]]

    assert (listed(), listed("--as", "rebels")) == (["done empire", "done rebels"], ["done"])
    seat("empire", "propose end")
    assert listed() == ["accept", "decline"]


def test_a_seat_cannot_answer_a_choice_that_is_hidden_from_it(hoth):
    with Ledger.open(hoth) as ledger:
        view = replace(ledger.battle, secret_choice=True)
    with pytest.raises(Refusal, match="seats"):
        require_right(view, Seat("rebels"), Choose())
