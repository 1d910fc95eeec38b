import pytest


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
    assert refused.status == 1
    assert "[seats]" in refused.err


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
    assert result.status == 2
    assert result.out == ""
    assert ("There is no seat" if seat else "it is empty") in result.err
