"""Teams in the terminal: setting them up, the panes, the chat, and a keyboard that four players share."""

from pathlib import Path

import pytest

from rules.seats.seat import Seat
from tests.screen import tracker
from tracker.core.starting.setup import BattleSetup

FILES = [key for side in ("ann", "bob", "cat") for key in (*f"{side}.toml", "enter")]


@pytest.fixture
def begun(warledger, ford):
    """A battle with no referee, in which North is to act."""
    assert warledger("do", ford, "initiative first=north", "set referee=false").err == ""
    return ford


async def test_the_new_battle_screen_makes_teams(four_forces):
    async with tracker() as screen:
        await screen.press("n", *["tab"] * 6, *FILES)
        assert "─ Teams ─" in screen.text
        await screen.press("down", *"Free Folk", "enter", "left", "enter", "ctrl+n")
        assert await screen.shows("saved · step 0")
        assert screen.battle.team_ids == {"ann": "free-folk", "bob": "free-folk"}


async def test_the_new_battle_screen_gives_roles_to_teams(four_forces):
    async with tracker() as screen:
        await screen.press("n", *["tab"] * 6, *FILES, *["up"] * 7, "a", *["down"] * 10)
        assert "the scenario is for 2 teams" in screen.text
        await screen.press("right", "down", "down", "right", "ctrl+n")
        assert await screen.shows("saved · step 0")
        assert list(screen.battle.scenario.roles.values()) == ["ann", "bob"]
        assert screen.battle.are_friends("ann", "cat")


def test_the_computer_may_be_a_partner(four_forces):
    setup = BattleSetup(None, computer=True)
    for side in ("ann", "bob", "cat"):
        setup.add_force(f"{side}.toml")
    setup.own_side = "bob"
    setup.teams.names = {"ann": "North", "bob": "north "}
    view = setup.start(overruled=False).view
    assert view.teams["north"].sides == ("ann", "bob")
    assert [side.id for side in view.sides.values() if side.computer] == ["ann", "cat"]


def test_the_next_battles_teams_start_as_they_were_and_can_be_undone(warledger, ford):
    warledger("do", ford, "end")
    setup = BattleSetup(ford)
    assert setup.teams.names == {"ann": "North", "bob": "North", "cat": "South", "dev": "South"}
    setup.teams.names = {}
    assert not setup.start(overruled=False).view.has_teams


async def test_the_score_is_the_teams_and_the_points_are_the_sides(warledger, ford):
    warledger("do", ford, "score bob 2", "kill bravo")
    async with tracker(ford) as screen:
        assert "North 2 – 0 South" in screen.text
        assert "BOB (North)" in screen.text
        assert "65/70 pts" in screen.text


async def test_the_result_names_the_team(ford):
    async with tracker(ford) as screen:
        await screen.command("end winner=dev")
        assert await screen.shows("SOUTH WON")
        assert "Dev (South)" in screen.text


async def test_tab_sends_a_message_to_the_team(ford):
    async with tracker(ford, seat=Seat("ann", remote=True)) as screen:
        await screen.press('"', *"Hello", "enter", "tab", *"Left flank", "enter")
        assert "ann: Hello ann (to team): Left flank" in screen.words("popup")


async def test_a_reply_to_a_whisper_is_a_whisper(warledger, ford):
    warledger("do", ford, "--as", "ann", "whisper Left flank")
    async with tracker(ford, seat=Seat("bob", remote=True)) as screen:
        await screen.press('"', *"Yes", "enter")
        assert "bob (to team): Yes" in screen.words("popup")


async def test_the_keyboard_goes_to_the_partner_whose_unit_is_selected(begun):
    async with tracker(begun) as screen:
        assert " ANN  n Activate Alpha" in screen.text
        await screen.press("down", "down", "down")
        assert " BOB  n Activate Baron" in screen.text


async def test_a_side_is_offered_to_make_way_for_the_selected_partner(begun):
    async with tracker(begun) as screen:
        await screen.press("n", "down", "down")
        assert " ANN  n Done, so that Bob may act" in screen.text
        await screen.press("n")
        assert " BOB  n Activate Bravo" in screen.text


async def test_only_the_other_team_must_look_away(warledger, begun):
    warledger("do", begun, "hide archer")
    async with tracker(begun) as screen:
        await screen.press("down", "down")
        assert "look away" not in screen.text
        assert "Archer" in screen.text
        await screen.press("n", "n", "n")
        assert "the other team should look away" in screen.text
        assert "Archer" not in screen.text


async def test_a_force_with_its_sides_name_is_named_once(warledger, four_forces, home):
    Path("ann.toml").write_text(Path("ann.toml").read_text().replace("The Ann", "Ann"))
    warledger("new", "ford", *four_forces, "--team=north=ann,bob")
    log = warledger("log", "ford").out
    assert "Ann deploys\n" in log
    assert "Bob deploys The Bob\n" in log
    warledger("report", "ford", "-o", "ford.md")
    assert "### Ann (North)\n" in Path("ford.md").read_text()
    async with tracker(home / "ford.battle") as screen:
        assert "ANN (North) 70/70 pts" in screen.words("units")
        assert "BOB (North) The Bob" in screen.words("units")


async def test_a_computer_partner_that_leaves_you_the_turn_is_not_said_to_be_moving(warledger, ford):
    lines = ("layout", "kill baron", "computer bob", "initiative first=north", "set referee=false")
    assert warledger("do", ford, *lines).err == ""
    async with tracker(ford, seat=Seat("ann")) as screen:
        assert "The computer is moving" not in screen.text
        assert "n Activate" in screen.text
