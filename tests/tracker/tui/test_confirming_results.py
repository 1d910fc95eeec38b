"""A player's own result, on the campaign's screen."""

from rules.seats.seat import Seat
from saves.library.folders import existing_save
from tests.screen import tracker
from tests.tracker.core.season import Club


async def test_the_opponent_confirms_a_result_by_keys(warledger):
    club = Club(warledger).start(players=("ann", "bob"))
    warledger("do", "spring", "--as", "ann", "result ann bob scores=3,1 losses=bobs:2")
    async with tracker(existing_save("spring"), seat=Seat("bob")) as screen:
        assert "to confirm" in screen.pane("battles")
        await screen.press("n", "enter")
    assert club["waiting"] == []
    assert len(club["battles"]) == 1
