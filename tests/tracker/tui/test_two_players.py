"""Two players on the screen: their chat, and a keyboard that they share."""

import pytest

from rules.seats.seat import Seat
from tests.screen import tracker


@pytest.fixture
def begun(warledger, hoth):
    """A battle with no referee, in which the Empire is to act."""
    warledger("do", hoth, "set referee=false")
    for side in ("empire", "rebels"):
        assert warledger("do", hoth, "--as", side, "done").err == ""
    winner = warledger.json("show", hoth)["waiting_on"][0]
    assert warledger("do", hoth, "--as", winner, "first empire").err == ""


async def test_the_screen_marks_unread_chat_and_replays_what_was_missed(warledger, hoth):
    rebels = Seat("rebels", remote=True)
    async with tracker(hoth, seat=rebels):
        pass
    warledger("do", hoth, "kill red", "kill red", "say Your go")
    async with tracker(hoth, seat=rebels) as screen:
        assert "2 steps since you left" in screen.text
        assert "1 unread" in screen.text
        await screen.press("r")
        assert "REPLAY · step 0" in screen.text
        await screen.press('"', *"Coming", "enter")
        assert "referee: Your go rebels: Coming" in screen.words("popup")
        assert "unread" not in screen.text


async def test_two_people_share_a_keyboard(hoth, begun):
    async with tracker(hoth) as screen:
        assert " EMPIRE  n Activate Alpha" in screen.text
        await screen.press("n", "n")
        assert "n Done with Beta" in screen.text
        await screen.press("n", "u")
        assert screen.ledger.seat.id == "rebels"
        assert "o Propose" in screen.text
        await screen.press("o", "n")
        assert "Would undo: Empire is done" in screen.words("popup")
        await screen.press("y")
        assert "gone back to step 6" in screen.text
        assert screen.ledger.seat.id == "empire"


async def test_a_shared_keyboard_keeps_hidden_units_hidden(warledger, hoth, begun):
    warledger("do", hoth, "hide kid", "hide boss")
    async with tracker(hoth) as screen:
        assert "Boss" in screen.text
        assert "Kid" not in screen.text
        await screen.press("n", "n", "n")
        assert "Boss" not in screen.text
        assert "Kid" not in screen.text
        assert "look away" in screen.text
        await screen.press("enter")
        assert "Boss" not in screen.text
        assert "Kid" in screen.text
