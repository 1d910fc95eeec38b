import pytest
from msgspec.structs import replace

from rules.parts.commands.choice import Choose
from rules.seats.rights import require_right
from rules.seats.seat import Seat
from rules.state.errors import Refusal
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
    assert seat(winner, f"first {loser}") == ""
    assert state("waiting_on") == [loser]


def test_no_activation_can_be_cut_short_or_skipped(seat, state, begun):
    assert "[done]" in seat("empire", "done")
    assert seat("empire", "activate boss", "move alpha") == ""
    assert "[done]" in seat("rebels", "activate red")
    assert "[done]" in seat("rebels", "done")
    assert state("waiting_on") == ["empire"]
    assert seat("empire", "shoot alpha red range=3", "done") + seat("rebels", "activate gold") == ""


def test_a_choice_goes_to_its_owner_even_from_a_single_command(seat, state, begun):
    seat("empire", "activate boss", "activate beta", "done")
    assert seat("rebels", "shoot red alpha range=1") == ""
    assert state("waiting_on") == ["empire"]
    assert "[seats]" in seat("rebels", "choose")
    assert seat("empire", "choose") == ""
    assert state("waiting_on") == ["rebels"]


def test_a_ruling_needs_consent(seat, state, begun):
    assert "[seats]" in seat("empire", "shoot beta red range=3 mod=20")
    assert "[reserve]" in seat("empire", "propose reserve red round=1"), "it could never run"
    assert "Files can't be read" in seat("empire", "propose reinforce rebels.toml")
    assert seat("empire", "propose shoot beta red hits=4") == ""
    assert "[consent]" in seat("empire", "accept")
    assert "[consent]" in seat("empire", "activate boss")
    assert state("waiting_on") == ["rebels"]
    assert seat("rebels", "accept") == ""
    assert state("units")[3]["alive"] == 6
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
    assert state("step") == before
    assert state("proposal") is None
    assert state("units")[3]["alive"] == 10


def test_conceding_and_being_wiped_out_end_the_battle(seat, state, begun):
    assert "[seats]" in seat("empire", "concede rebels")
    assert seat("empire", "concede") == ""
    assert state("winner") == "rebels"
    seat("empire", "undo")
    seat("rebels", "kill red 10", "kill gold 10", "kill hero", "kill kid")
    assert state("winner") == "empire"
    assert state("waiting_on") == []


@pytest.mark.parametrize(("answers", "score"), [(("empire", "empire"), 1), (("empire", "rebels"), 0)])
def test_with_no_map_a_claim_to_an_objective_needs_both_sides(
    seat, state, begun, warledger, hoth, answers, score
):
    warledger("do", hoth, "objective pump", "overrule next")
    for side, answer in zip(("empire", "rebels"), answers, strict=True):
        assert state("waiting_on") == [side]
        assert seat(side, f"choose {answer}") == ""
    assert [side["score"] for side in state("sides")] == [score, 0]


def test_chat_is_kept_is_no_step_and_never_blocks_undo(warledger, hoth):
    def run(side, call, *more):
        return warledger(call, hoth, "--as", side, *more)

    run("rebels", "do", "kill red")
    assert run("spectator", "do", "say Ouch").status + run("empire", "do", "say Sorry").status == 0
    assert "over the limit" in run("empire", "do", f"say {'a' * 501}").err
    assert run("rebels", "do", "undo", "kill gold", "kill gold").status == 0
    assert warledger("verify", hoth).status == 0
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
    assert warledger("repair", hoth).status == 0
    assert len(warledger.json("log", hoth)["chat"]) == 2


def test_actions_name_a_side_only_where_several_could_give_the_command(seat, warledger, hoth):
    def listed(*more):
        return [each["command"] for each in warledger.json("actions", hoth, *more)["actions"]]

    assert listed() == ["done empire", "done rebels"]
    assert listed("--as", "rebels") == ["done"]
    seat("empire", "propose end")
    assert listed() == ["accept", "decline"]


def test_a_seat_cannot_answer_a_choice_that_is_hidden_from_it(hoth):
    with Ledger.open(hoth) as ledger:
        view = replace(ledger.battle, secret_choice=True)
    with pytest.raises(Refusal, match="seats"):
        require_right(view, Seat("rebels"), Choose())
