"""Which unit a screen should have selected."""

import pytest

from tests.tracker.core.seated import seated


@pytest.fixture
def after(hoth):
    """Gives the unit to select after the referee's lines, on a screen where one was selected."""
    with seated(hoth) as battle:

        def play(selected, *lines):
            battle.guide.unit_to_select(selected)
            for line in lines:
                battle.run(line)
            return battle.guide.unit_to_select(selected)

        yield play


def test_initiative_moves_the_cursor_to_the_side_that_starts(after):
    assert after("alpha", "initiative first=rebels") == "red"


def test_the_cursor_stays_on_a_unit_that_may_act(after):
    assert after("gold", "initiative first=rebels") == "gold"
    assert after("gold", "move gold") == "gold"


def test_the_cursor_moves_down_the_list_once_an_activation_is_spent(after):
    after("beta", "initiative first=empire")
    assert after("beta", "move beta double") == "boss"


def test_looking_at_a_target_and_recording_its_losses_leaves_the_cursor_on_it(after):
    after("alpha", "initiative first=empire", "activate alpha")
    assert after("red") == "red"
    assert after("red", "kill red") == "red"


def test_an_undo_goes_back_to_the_unit_that_acted(after):
    after("beta", "initiative first=empire", "move beta double")
    assert after("boss", "undo") == "beta"


def test_a_players_cursor_waits_for_her_turn(warledger, hoth):
    with seated(hoth, "rebels") as battle:
        assert battle.guide.unit_to_select(None) == "red"
        warledger("do", hoth, "initiative first=empire", "activate alpha")
        battle.refresh()
        assert battle.guide.unit_to_select("alpha") == "alpha"
        warledger("do", hoth, "activate beta")
        battle.refresh()
        assert battle.guide.unit_to_select("alpha") == "red"
