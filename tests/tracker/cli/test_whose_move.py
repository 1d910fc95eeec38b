from pathlib import Path

import pytest

from rules.seats.seat import Seat
from tests.rules.games.wotr_skirmish.armies import force
from tests.screen import Screen
from tracker.core.opening import open_save
from tracker.tui.app import Warledger


def test_actions_says_who_is_waited_on_and_do_takes_what_it_lists(warledger, hoth):
    assert warledger.json("actions", "hoth") == {
        "waiting_on": ["referee"],
        "actions": [
            {"side": "referee", "unit": None, "command": "initiative", "needs": [], "text": "Roll initiative"}
        ],
    }
    warledger("do", "hoth", "initiative first=empire")
    listed = warledger.json("actions", "hoth", "--as", "empire")["actions"]
    shot = {
        "side": "empire",
        "unit": "beta",
        "command": "shoot beta red",
        "needs": ["range"],
        "text": "Shoot Red",
    }
    assert shot in listed
    assert "shoot beta red range=?" in warledger("actions", "hoth").out
    assert warledger("do", "hoth", "--as", "empire", "shoot beta red range=6").status == 0
    assert warledger.json("log", "hoth")["steps"][-1]["actor"] == "empire"
    assert warledger.json("actions", "hoth", "--at", "0")["waiting_on"] == ["referee"]


def test_show_and_list_say_who_is_waited_on(warledger, hoth):
    warledger("do", "hoth", "initiative first=rebels")
    assert (
        warledger.json("show", "hoth")["waiting_on"]
        == warledger.json("list")["saves"][0]["waiting_on"]
        == ["rebels"]
    )
    assert "waiting for Rebels" in warledger("list").out
    warledger("do", "hoth", "end")
    assert warledger.json("actions", "hoth") == {"waiting_on": [], "actions": []}


@pytest.mark.parametrize("call", ["do", "preview"])
@pytest.mark.parametrize(
    "line", ["activate alpha", "next", "overrule activate red", "shoot red beta hits=3", "serve"]
)
def test_as_a_side_a_call_has_only_that_seats_rights(warledger, hoth, call, line):
    warledger("do", "hoth", "initiative first=rebels")
    refused = warledger(call, "hoth", "--as", "rebels", line)
    assert (refused.status, "[seats]" in refused.err) == (1, True)


def test_as_a_side_no_call_sees_a_hidden_unit(warledger, hoth):
    warledger("do", "hoth", "hide boss", "initiative first=rebels")
    assert "shoot hero boss" in warledger("actions", "hoth").out
    assert "boss" not in warledger("actions", "hoth", "--as", "rebels").out.casefold()
    assert warledger.json("actions", "hoth", "--as", "spectator") == {"waiting_on": ["rebels"], "actions": []}
    for call in ("do", "preview"):
        assert "There is no unit" in warledger(call, "hoth", "--as", "rebels", "shoot hero boss range=3").err


@pytest.mark.parametrize("seat", ["", "rebel"])
@pytest.mark.parametrize(
    "call",
    [
        ["show"],
        ["log"],
        ["actions"],
        ["do", "next"],
        ["preview", "next"],
        ["campaign"],
        ["report", "-o", "r.md"],
    ],
)
def test_a_seat_that_is_blank_or_misspelt_is_an_error_and_never_the_referees(warledger, hoth, call, seat):
    result = warledger(call[0], "hoth", *call[1:], "--as", seat)
    assert (result.status, result.out) == (2, "")
    assert ("There is no seat" if seat else "it is empty") in result.err


async def status_line(save, seat):
    async with Warledger(open_save(save, Seat(seat, remote=True), watched=True), None).run_test(
        size=(100, 24)
    ) as pilot:
        await pilot.pause()
        await pilot.pause()
        return " ".join(Screen(pilot).text.splitlines()[-2].split())


@pytest.mark.parametrize(
    ("commands", "empire", "rebels"),
    [
        ([], "Waiting for the referee.", "Waiting for the referee."),
        (["initiative first=empire"], "YOUR TURN n Activate Alpha", "Waiting for Empire."),
        (
            ["initiative first=empire", "activate alpha", "activate boss"],
            "Boss may finish acting. Next is Rebels.",
            "YOUR TURN n Activate Red",
        ),
        (
            ["initiative first=empire", "activate alpha", "activate boss", "kill boss"],
            "Waiting for Rebels.",
            "YOUR TURN n Activate Red",
        ),
        (
            ["initiative first=empire", "kill red 6", "overrule next"],
            "Waiting for Rebels.",
            "YOUR TURN n Test morale for Red",
        ),
    ],
)
async def test_each_seat_is_told_whose_move_it_is(warledger, hoth, commands, empire, rebels):
    assert not commands or warledger("do", "hoth", *commands).status == 0
    assert [await status_line(hoth, seat) for seat in ("empire", "rebels")] == [empire, rebels]


async def test_in_a_fight_the_side_that_strikes_later_waits_for_the_other_and_not_the_referee(
    warledger, home
):
    Path("a.toml").write_text(force("a", us="knight = 4"))
    Path("b.toml").write_text(force("b", them="orc = 16"))
    warledger("new", "ford", "--force", "a.toml", "--force", "b.toml")
    warledger("do", "ford", "priority first=a", *["next"] * 4, "charge us them pass", "next", "next")
    assert await status_line(home / "ford.battle", "b") == "Waiting for A."
    assert (await status_line(home / "ford.battle", "a")).startswith("YOUR TURN n Strike with Us")
