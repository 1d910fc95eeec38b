"""Finding steps in the log."""

import pytest

from tracker.core.opening import open_save


@pytest.fixture
def battle(hoth):
    with open_save(hoth) as battle:
        for line in ("kill alpha", "note Lunch", "kill red", "kill alpha"):
            battle.run(line)
        yield battle


def test_a_units_steps_are_listed_in_either_direction(battle):
    assert list(battle.log_index.steps(1, 1, "alpha")) == [1, 4]
    assert next(battle.log_index.steps(4, -1, "red")) == 3


def test_a_units_steps_leave_out_one_that_was_undone_and_replaced(battle):
    list(battle.log_index.steps(1, 1, "alpha"))
    battle.run("undo")
    battle.run("kill red")
    assert list(battle.log_index.steps(1, 1, "alpha")) == [1]


def test_the_next_note_is_found_from_either_side(battle):
    assert battle.log_index.next_note(0, 1) == 2
    assert battle.log_index.next_note(4, -1) == 2
    assert battle.log_index.next_note(2, 1) is None
