"""Amending with no referee: what a hidden step does to a proposal, and that nobody rolls again by himself."""

import pytest

PROPOSAL = "amend 3 initiative first=empire"


@pytest.fixture
def do(warledger, hoth):
    return lambda seat, *lines: warledger("do", "hoth", "--as", seat, *lines)


def propose_what_a_hidden_step_blocks(do, first_step):
    """Gold, now hidden, activated first. The Empire can't read that step, and proposes that it started itself."""
    steps = (
        first_step,
        "layout",
        "initiative first=rebels",
        "activate gold",
        "hide gold",
        "set referee=false",
    )
    assert do("referee", *steps).err == ""
    assert do("empire", f"propose {PROPOSAL}").err == ""


def test_a_last_accept_that_a_hidden_step_blocks_says_how_to_go_on(do):
    propose_what_a_hidden_step_blocks(do, "note two people")
    assert "`decline` it, and then anyone may `propose overrule amend" in do("rebels", "accept").err
    do("rebels", "decline")
    do("empire", f"propose overrule {PROPOSAL}")
    assert "Step 3 is amended" in do("rebels", "accept").out


def test_the_computer_declines_an_amendment_that_a_hidden_step_blocks(do, warledger):
    propose_what_a_hidden_step_blocks(do, "computer rebels easy")
    played = warledger("play", "hoth")
    assert played.err == ""
    assert "Rebels decline" in played.out
    assert warledger.json("show", "hoth")["proposal"] is None


@pytest.mark.parametrize("change", ["delete", "shoot alpha red range=8", "before note x"])
@pytest.mark.parametrize("referee", ["true", "false"])
def test_a_player_cannot_amend_his_own_roll_by_himself(do, hoth, referee, change):
    do("referee", "initiative first=empire", f"set referee={referee}")
    assert do("empire", "shoot alpha red range=9").err == ""
    data = hoth.read_bytes()
    assert "[seats]" in do("empire", f"amend 3 {change}").err
    assert hoth.read_bytes() == data


@pytest.mark.parametrize(
    "changes",
    [
        ["shoot alpha red range=8"],
        ["shoot alpha gold range=9"],
        ["note nothing", "shoot alpha red range=9"],
        ["activate alpha", "shoot alpha red range=9"],
    ],
    ids=str,
)
def test_a_player_alone_against_the_computer_keeps_his_dice_whatever_he_changes(do, warledger, changes):
    def faces():
        return [roll["faces"] for roll in warledger.json("log", "hoth")["steps"][3]["dice"]]

    do("referee", "computer rebels easy", "initiative first=empire", "set referee=false")
    assert do("empire", "shoot alpha red range=9").err == ""
    rolled = faces()
    assert rolled
    for change in changes:
        assert do("empire", f"amend 4 {change}").err == ""
    assert faces() == rolled
