"""What a seat can and can't get by proposing, by undoing, or from the computer."""

from pathlib import Path

import pytest

from tests.forces import force
from tracker.core.starting.examples import example_forces


@pytest.fixture
def do(warledger, hoth):
    """Runs commands from a seat, in a battle with no referee where the Empire is to act."""
    assert warledger("do", hoth, "initiative first=empire", "set referee=false").err == ""
    return lambda seat, *lines: warledger("do", hoth, "--as", seat, *lines)


@pytest.fixture
def shot(do, warledger, hoth):
    """Beta has shot at Red, as step 4."""
    assert do("rebels", "usual rebels").err + do("empire", "shoot beta red range=1").err == ""
    assert alive(warledger, hoth, "red") < 10


def alive(warledger, save, unit):
    return next(each["alive"] for each in warledger.json("show", save)["units"] if each["id"] == unit)


@pytest.mark.parametrize("meanwhile", ["note x", "roll d6", "kill gold", "usual rebels off"])
def test_a_proposed_undo_takes_back_what_it_meant_when_it_was_made(do, shot, warledger, hoth, meanwhile):
    do("empire", "propose undo 1")
    assert do("rebels", meanwhile, "accept").err == ""
    assert warledger.json("show", hoth)["step"] == 3
    assert alive(warledger, hoth, "red") == 10


@pytest.mark.parametrize("call", ["actions", "show", "log"])
def test_whoever_is_asked_is_shown_the_steps(do, shot, warledger, hoth, call):
    do("empire", "propose undo 1")
    assert "Would undo: Beta shoots Red" in warledger(call, hoth, "--as", "rebels").out


@pytest.mark.parametrize("call", ["actions", "show"])
def test_the_json_lists_those_steps_and_any_that_were_taken_since(do, shot, warledger, hoth, call):
    do("empire", "propose undo 1", "note Sorry")
    undoes = warledger.json(call, hoth, "--as", "rebels")["proposal"]["undoes"]
    assert [each["step"] for each in undoes] == [4, 6]
    assert undoes[1]["text"] == "Note: Sorry"


@pytest.mark.parametrize("call", ["actions", "show", "log"])
def test_a_proposed_undo_names_no_step_that_is_hidden_from_the_reader(do, warledger, hoth, call):
    do("referee", "hide boss", "secret Mines")
    assert do("empire", "damage boss 10", "propose undo 2").err == ""
    seen = warledger(call, hoth, "--as", "rebels").out
    assert "Boss" not in seen
    assert "Mines" not in seen


@pytest.mark.parametrize(
    "line",
    ["place boss 20,30", "mark bo slow", "correct boss hp=5", "kill red by=boss", "recruit empire like=boss"],
)
def test_a_proposal_that_names_a_hidden_unit_is_refused(do, line):
    do("referee", "table 40 40", "hide boss")
    assert "would give Boss away" in do("empire", f"propose {line}").err


def test_hiding_a_unit_hides_the_proposals_that_named_it(do, warledger, hoth):
    do("empire", "propose mark boss slow")
    do("rebels", "decline")
    do("referee", "hide boss")
    assert "boss" not in warledger("log", hoth, "--as", "spectator").out.casefold()


def test_a_proposal_names_its_units_by_id_since_badges_differ_from_seat_to_seat(do, warledger, hoth):
    do("empire", 'propose mark Al "pinned down"')
    assert warledger.json("show", hoth)["proposal"]["line"] == 'mark alpha "pinned down"'


def test_a_proposal_tells_nothing_of_what_the_rival_has_hidden(do):
    do("referee", "hide kid")
    assert do("empire", "propose recruit rebels like=red name=Kid").err == ""


def test_the_rival_is_told_that_a_hidden_step_would_go_back_too(do, warledger, hoth):
    do("referee", "hide boss")
    do("empire", "damage boss 10", "propose undo 1")
    assert "Would undo: A step that is hidden from you" in warledger("actions", hoth, "--as", "rebels").out


@pytest.mark.parametrize("ruling", ["score empire 5", "end winner=empire"])
def test_a_side_cannot_withdraw_its_consent_alone(do, ruling):
    do("empire", f"propose {ruling}")
    assert "The sides agreed on that step" in do("rebels", "accept", "undo").err


def test_a_test_that_needs_a_ruling_is_listed_as_a_proposal(warledger):
    forces = (f"--force={file}" for file in example_forces("house"))
    warledger("new", "fen", *forces, "--set", "morale=end", "--set", "morale_target=none-such")
    warledger("do", "fen", "initiative first=league", "kill first 8", "overrule next", "set referee=false")
    [action] = warledger.json("actions", "fen", "--as", "league")["actions"]
    assert action["command"] == "propose morale first"
    assert action["needs"] == ["target"]
    assert warledger("do", "fen", "--as", "league", "propose morale first target=7").err == ""


@pytest.mark.parametrize(
    ("rules", "side", "unit"), [("swm-mass", "empire", "anvil"), ("wotr-skirmish", "free-peoples", "levy")]
)
def test_a_side_cannot_scatter_a_unit_as_it_deploys(warledger, rules, side, unit):
    forces = (f"--force={file}" for file in example_forces(rules))
    warledger("new", "x", *forces, "--scenario", "crossroads", "--set", "referee=false")
    assert (
        "[coherency]" in warledger("do", "x", "--as", side, f"place {unit} 30,1", f"place {unit}.1 2,2").err
    )


def test_a_secret_cannot_be_proposed(do):
    assert "can't be proposed" in do("empire", "propose secret Mines").err


def test_a_preview_does_not_end_a_battle_that_a_hidden_unit_fights_on_in(do, warledger, hoth):
    do("referee", "hide kid", "kill red 10", "kill gold 10", "kill hero")
    previewed = warledger.json("preview", hoth, "--as", "empire", "activate boss")["lines"]
    assert do("empire", "activate boss").err == ""
    done = warledger.json("log", hoth, "--as", "empire")["steps"][-1]["lines"]
    assert previewed == [line["text"] for line in done] == ["Boss activates"]
    assert "wiped out" not in warledger("show", hoth, "--as", "empire").out


def test_a_preview_of_the_last_blow_does_not_tell_whether_anyone_is_hidden(do, warledger, hoth):
    def previewed():
        return warledger.json("preview", hoth, "--as", "empire", "shoot alpha red range=1 hits=1 closest")

    do("referee", "set trust_dice=true", "kill red 9", "kill gold 10", "kill hero", "hide kid")
    with_a_hidden_unit = previewed()
    do("referee", "kill kid")
    assert previewed() == with_a_hidden_unit


@pytest.mark.parametrize("giver", ["rebels", "referee"])
def test_the_computer_standing_in_gives_the_rival_no_undo(do, shot, giver):
    do(giver, "computer rebels")
    assert "[seats]" in do("empire", "undo 2").err
    assert "[seats]" in do("empire", "undo").err


@pytest.mark.parametrize("giver", ["rebels", "referee"])
def test_the_computer_standing_in_agrees_to_nothing(do, warledger, hoth, giver):
    do("referee", "layout")
    do(giver, "computer rebels")
    do("empire", "propose score empire 99")
    assert "Rebels decline:" in warledger("play", hoth).out
    assert [side["score"] for side in warledger.json("show", hoth)["sides"]] == [0, 0]


@pytest.fixture
def solo(warledger, hoth):
    """Runs commands as the Empire, against a computer that has had the Rebels from the start."""
    assert warledger("do", hoth, "layout", "computer rebels", "set referee=false").err == ""
    return lambda *lines: warledger("do", hoth, "--as", "empire", *lines)


def test_against_the_computer_redo_puts_back_the_step_and_the_replies(solo, warledger, hoth):
    solo("done")
    warledger("play", hoth)
    before = warledger.json("show", hoth)
    assert before["step"] > 4
    assert solo("undo").err == ""
    assert warledger.json("show", hoth)["step"] == 3
    assert solo("redo").err == ""
    assert warledger.json("show", hoth) == before


def test_against_the_computer_a_proposal_is_accepted(solo, warledger, hoth):
    solo("propose score empire 2")
    warledger("play", hoth)
    assert warledger.json("show", hoth)["sides"][0]["score"] == 2


def test_against_the_computer_undo_stops_short_of_the_handover(solo):
    assert "[seats]" in solo("undo 2").err


def test_a_player_redoes_only_a_step_that_he_could_undo(do, shot):
    assert do("empire", "activate boss", "undo", "redo").err == ""
    do("empire", "propose undo 2")
    do("rebels", "accept")
    assert "[seats]" in do("empire", "redo").err
    assert "[seats]" in do("rebels", "redo").err


@pytest.mark.parametrize("extra", ["target=99", "now", "mod=-20"])
def test_a_house_morale_test_takes_no_ruling_from_a_seat(warledger, extra):
    warledger(
        "new", "fen", *(f"--force={file}" for file in example_forces("house")), "--set", "referee=false"
    )
    assert "is a ruling" in warledger("do", "fen", "--as", "league", f"morale first {extra}").err


def test_naming_an_absent_unit_does_not_switch_the_map_off(warledger):
    Path("a.toml").write_text(force("a", us="trooper = 10", boss="general = 1"))
    Path("b.toml").write_text(force("b", them="trooper = 10"))
    warledger("new", "x", "--force", "a.toml", "--force", "b.toml")
    warledger(
        "do", "x", "table 60 60", "place us 5,5", "place them 5,50", "initiative first=a", "set referee=false"
    )
    refusal = warledger("do", "x", "--as", "a", "shoot us them range=1 commander=boss").err
    assert "for the map to measure" in refusal
