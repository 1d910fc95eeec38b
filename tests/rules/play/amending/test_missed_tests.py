"""Hits entered on the wrong squad: its test and its flight drop out, and the right squad's test falls due."""

import pytest

from rules.play.setup import set_up
from rules.state.battle import FLED, FLEEING
from saves.library.forces import load_force
from tests.forces import force
from tests.rules.play.amending.record import Record
from tracker.core.starting.examples import example_forces

EMPIRE = force("empire", alpha="trooper = 10", beta="trooper = 10")
REBELS = force("rebels", red="trooper = 9", gold="trooper = 9")
WRONG, RIGHT = "shoot alpha gold hits=5", "shoot alpha red hits=5"


def two_rounds_on(flight, *round_three, **options):
    """Step 2 leaves Gold with 4 of 9. It fails its test in round 2 and runs, while Red goes on shooting."""
    record = Record.of(EMPIRE, REBELS, first_phase=2, **options)
    record.do("initiative first=empire", WRONG, "activate beta", "activate red", "activate gold", "next")
    record.do("morale gold dice=19", "initiative first=rebels", flight, "shoot red beta hits=1")
    return record.do("activate alpha", "activate beta", "next", *round_three)


@pytest.fixture
def still_fleeing():
    return two_rounds_on(
        "flee gold", "morale gold dice=18", "initiative first=rebels", "shoot red beta hits=1"
    )


@pytest.fixture
def off_the_table():
    return two_rounds_on(
        "flee gold off", "initiative first=rebels", "shoot red beta hits=1", "activate alpha"
    )


def test_the_hits_move_to_the_right_squad(still_fleeing):
    still_fleeing.amend(f"2 {RIGHT}")
    assert (still_fleeing.alive("red"), still_fleeing.alive("gold")) == (4, 9)


def test_the_wrong_squad_has_no_test_and_no_flight(still_fleeing):
    still_fleeing.amend(f"2 {RIGHT}")
    assert {"morale", "flee"}.isdisjoint(still_fleeing.verbs)
    assert FLEEING not in still_fleeing.battle.units["gold"].states


def test_the_right_squad_keeps_what_it_did_and_tests_now(still_fleeing):
    still_fleeing.amend(f"2 {RIGHT}")
    assert still_fleeing.alive("beta") == 8
    assert still_fleeing.due == [("morale", "red")]
    assert still_fleeing.battle.turn.round == 3


def test_nothing_is_logged_as_overruled(still_fleeing):
    still_fleeing.amend(f"2 {RIGHT}")
    lines = [line for step in range(len(still_fleeing.steps)) for line in still_fleeing.lines(step + 1)]
    assert not any(line.overruled for line in lines)


def test_the_preview_lists_strengths_states_tests_and_steps(still_fleeing):
    assert still_fleeing.preview(f"2 {RIGHT}") == [
        "Red has 4 figures left, not 9",
        "Gold has 9 figures left, not 4",
        "Gold is not fleeing",
        "Red must test morale now",
        "Step 2 becomes: Alpha shoots Red: 5 hits; Red loses 5 × Trooper, leaving 4 of 9",
        "Step 7 drops out: Gold fails morale and flees: 19, needed 5 or less",
        "Step 9 becomes: Gold activates",
        "Step 14 drops out: Gold fails morale and flees: 18, needed 5 or less",
    ]


def test_a_squad_that_left_the_table_comes_back_and_holds_up_no_turn_that_it_missed(off_the_table):
    off_the_table.amend(f"2 {RIGHT}")
    assert off_the_table.battle.units["gold"].in_play
    assert off_the_table.battle.units["alpha"].activated


def test_a_squad_that_has_come_back_still_has_this_rounds_turn(off_the_table):
    off_the_table.amend(f"2 {RIGHT}")
    off_the_table.do("morale red dice=1", "activate beta", "shoot gold alpha hits=1", "next")
    assert off_the_table.battle.turn.round == 4


@pytest.mark.parametrize("battle", ["still_fleeing", "off_the_table"])
def test_amending_back_brings_back_the_failed_test_and_the_flight(battle, request):
    record = request.getfixturevalue(battle)
    was, verbs = record.battle, record.verbs
    record.amend(f"2 {RIGHT}")
    record.amend(f"2 {WRONG}")
    assert record.battle == was
    assert record.verbs == verbs


def test_a_late_test_is_kept_by_a_second_amendment(off_the_table):
    off_the_table.amend(f"2 {RIGHT}")
    off_the_table.do("morale red dice=19")
    off_the_table.amend("3 shoot beta gold hits=1")
    assert FLEEING in off_the_table.battle.units["red"].states
    assert off_the_table.due == []


def test_a_deleted_test_falls_due_now_and_takes_its_flight_with_it(off_the_table):
    off_the_table.amend("7 delete")
    assert off_the_table.due == [("morale", "gold")]
    assert FLED not in off_the_table.battle.units["gold"].states


def test_an_overruled_next_does_not_waive_a_test_that_nobody_knew_of():
    record = Record.of(EMPIRE, REBELS).do(
        "initiative first=empire", "shoot alpha red hits=1", "overrule next"
    )
    record.do("overrule next", "overrule next")
    record.amend(f"2 {RIGHT}")
    assert record.due == [("morale", "red")]


def test_with_no_referee_the_round_keeps_its_initiative_dice():
    record = Record.of(EMPIRE, REBELS, first_phase=2, referee=False)
    record.tracker_dice = [15, 3, 2, 17]
    record.do("done empire", "done rebels", WRONG, "done", "activate beta", "done")
    record.do("activate red", "done", "activate gold", "done", "morale gold dice=19", "shoot red beta hits=1")
    record.amend(f"3 {RIGHT}")
    assert record.battle.turn.order == ("rebels", "empire")
    assert record.alive("beta") == 9
    assert record.due == [("morale", "red")]


def a_round_that_ends_with(*lines):
    """A house game whose tests come before the round's last `next`."""
    forces = [load_force(file) for file in example_forces("house")]
    record = Record(set_up(forces, {"morale": "end", "activation": "sides"}, overruled=True).battle)
    return record.do(f"initiative first={forces[0].side}", *lines)


def test_a_round_that_should_have_ended_with_a_test_still_ends():
    record = a_round_that_ends_with("kill fowlers 1", "next", "next", "initiative dice=5,2")
    record.amend(f"2 kill fowlers {len(record.battle.units['fowlers'].figures) - 1}")
    assert record.due == [("morale", "fowlers")]
    assert record.battle.turn.round == 2


def test_the_next_that_followed_a_test_goes_with_it():
    size = len(a_round_that_ends_with().battle.units["fowlers"].figures)
    record = a_round_that_ends_with(f"kill fowlers {size - 1}", "next", "next", "morale fowlers pass", "next")
    record.amend("2 kill fowlers 1")
    assert record.verbs == ["initiative", "kill", "next", "next"]
    assert record.battle.turn.round == 2
