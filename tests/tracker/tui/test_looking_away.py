"""Nothing of one side's secrets is left on a shared screen for the next side."""

import pytest

from tests.screen import tracker


@pytest.fixture
def hidden(warledger, hoth):
    """The Empire has the keyboard, and `n` passes it to the Rebels."""
    warledger("do", hoth, "hide kid", "hide boss", "set referee=false")
    return hoth


async def test_a_filter_a_search_and_a_followed_unit_are_forgotten(hidden):
    async with tracker(hidden) as screen:
        await screen.press(*"fboss", "enter", "w", *"/boss", "enter", "n")
        assert "look away" in screen.text
        assert "boss" not in screen.text.casefold()


async def test_a_side_cannot_recall_the_lines_of_the_last(hidden):
    async with tracker(hidden) as screen:
        await screen.command("preview activate boss")
        await screen.press("escape", "n", "enter", ":", "up")
        assert screen.ledger.seat.id == "rebels"
        assert screen.main.prompt.field.value == ""


async def test_only_enter_goes_on(hidden):
    async with tracker(hidden) as screen:
        await screen.press("n", "escape")
        await screen.click_at(1, 0)
        assert "look away" in screen.text
        await screen.press("enter")
        assert "Kid" in screen.text


async def test_the_log_stops_following_a_unit_that_the_new_seat_cannot_see(warledger, hoth):
    warledger("do", hoth, "hide boss")
    async with tracker(hoth) as screen:
        await screen.press(*"'boss", "enter", "w", "@", *"rebels", "enter")
        assert "Boss" not in screen.text
