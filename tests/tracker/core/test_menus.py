"""The buttons that a screen offers for the selected unit, and for the side."""

import pytest

from rules.state.errors import Impossible
from tests.tracker.core.seated import seated


def play(path, *lines):
    with seated(path) as referee:
        for line in lines:
            referee.run(line)


def menu(path, seat, selected):
    with seated(path, seat) as battle:
        return battle.menus.of(selected)


def labels(prompts):
    return [prompt.label for prompt in prompts]


def test_a_unit_has_one_button_for_each_verb_with_moving_first(hoth):
    play(hoth, "initiative first=empire")
    assert labels(menu(hoth, "empire", "alpha").for_unit) == ["Move", "Shoot", "Melee", "Do nothing"]


def test_a_button_opens_a_form_only_if_there_is_something_to_choose(hoth):
    play(hoth, "initiative first=empire")
    found = {each.verb: (each.line, each.opens) for each in menu(hoth, "empire", "alpha").for_unit}
    assert found["shoot"] == ("shoot alpha", "form")
    assert found["activate"] == ("activate alpha", "")


@pytest.mark.parametrize(
    ("seat", "selected"),
    [("rebels", "alpha"), ("rebels", "red"), ("spectator", "alpha"), ("empire", "nobody")],
)
def test_there_are_no_buttons_for_a_unit_that_the_seat_may_not_play_now(hoth, seat, selected):
    play(hoth, "initiative first=empire")
    assert menu(hoth, seat, selected).for_unit == []


def test_the_referee_is_offered_the_step_that_takes_the_round_on(hoth):
    assert [each.line for each in menu(hoth, "referee", "alpha").for_side] == ["initiative"]


def test_a_side_is_offered_done_once_its_unit_has_acted(hoth):
    play(hoth, "initiative first=empire", "set referee=false", "activate alpha")
    assert labels(menu(hoth, "empire", "alpha").for_side) == ["Done"]


def test_the_acting_unit_is_left_to_act_only_when_its_own_buttons_are_out_of_view(hoth):
    play(hoth, "initiative first=empire", "set referee=false", "activate alpha")
    assert menu(hoth, "empire", "alpha").left_to_act == []
    assert menu(hoth, "empire", "red").left_to_act == ["alpha"]


def test_pages_that_share_a_save_each_have_their_own_selection_moved_on(hoth):
    play(hoth, "initiative first=empire", "move beta double")
    with seated(hoth) as battle:
        assert battle.guide.unit_to_select_since(1, "beta") == "boss"
        assert battle.guide.unit_to_select_since(1, "alpha") == "alpha"
        assert battle.guide.unit_to_select_since(1, "beta") == "boss"


def test_a_take_back_names_its_steps_before_it_is_asked_for(hoth):
    play(hoth, "initiative first=empire", "set referee=false", "activate alpha")
    with seated(hoth, "rebels") as battle:
        assert battle.would_take_back(1) == ["Would undo: Alpha activates (step 3)"]
        with pytest.raises(Impossible, match="not so many"):
            battle.would_take_back(4)


def test_done_is_not_offered_beside_the_next_units_buttons(hoth):
    play(hoth, "initiative first=empire", "set referee=false", "activate alpha")
    assert menu(hoth, "empire", "beta").for_side == []
