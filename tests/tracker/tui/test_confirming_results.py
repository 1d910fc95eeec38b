"""A player's own result, on the campaign's screen."""

import pytest

from rules.seats.seat import Seat
from saves.library.folders import existing_save
from tests.screen import tracker
from tests.tracker.core.season import Club


@pytest.mark.parametrize(("key", "results"), [("n", 1), ("D", 0)])
async def test_the_opponent_answers_a_result_by_keys(warledger, key, results):
    club = Club(warledger).start(players=("ann", "bob"))
    warledger("do", "spring", "--as", "ann", "result ann bob scores=3,1 losses=bobs:2")
    async with tracker(existing_save("spring"), seat=Seat("bob")) as screen:
        assert "to confirm" in screen.pane("battles")
        await screen.press(key, "enter")
    assert club["waiting"] == []
    assert len(club["battles"]) == results
