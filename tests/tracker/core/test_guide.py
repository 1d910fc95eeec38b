"""What each seat is told that it can do."""

import pytest

from tests.tracker.core.seated import as_json, seated


@pytest.fixture
def guide(hoth):
    def get(seat, selected=None):
        with seated(hoth, seat) as battle:
            return as_json(battle.guide.now(selected))

    return get


def test_the_next_thing_is_for_the_seat_that_is_waited_on(guide, warledger, hoth):
    assert guide("referee")["next"]["line"] == "initiative"
    assert guide("empire")["next"] is None
    warledger("do", hoth, "initiative first=empire")
    assert guide("empire")["is_our_move"]
    assert not guide("rebels")["is_our_move"]


def test_the_next_thing_is_done_with_the_selected_unit_if_it_may_act(guide, warledger, hoth):
    warledger("do", hoth, "initiative first=empire")
    assert guide("empire", "beta")["next"]["unit"] == "beta"
    assert guide("empire", "red")["next"]["unit"] == "alpha"


def test_a_seat_records_only_its_own_losses(guide):
    assert guide("empire")["may_record_losses"] == ["alpha", "beta", "boss"]
    assert guide("spectator")["may_record_losses"] == []


def test_a_player_may_undo_only_their_own_step_that_rolled_no_dice(guide, warledger, hoth):
    warledger("do", hoth, "--as", "rebels", "kill red")
    assert guide("rebels")["may_undo"]
    assert not guide("empire")["may_undo"]
    warledger("do", hoth, "--as", "rebels", "roll d6")
    assert not guide("rebels")["may_undo"]
    assert guide("referee")["may_undo"]


def test_a_proposal_is_the_other_sides_to_answer_and_its_own_to_withdraw(guide, warledger, hoth):
    warledger("do", hoth, "set referee=false")
    warledger("do", hoth, "--as", "rebels", "propose end")
    assert guide("empire")["next"]["opens"] == "proposal"
    assert not guide("empire")["may_withdraw"]
    assert guide("rebels")["may_withdraw"]


def test_a_shared_keyboard_passes_over_a_side_that_plays_elsewhere(warledger, hoth):
    warledger("do", hoth, "initiative first=empire", "set referee=false")
    with seated(hoth) as battle:
        assert battle.guide.seat_to_play(set) == "empire"
        assert battle.guide.seat_to_play(lambda: {"empire"}) == "rebels"
