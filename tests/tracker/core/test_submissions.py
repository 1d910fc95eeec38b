"""A screen's command takes effect once, and a stale one is refused only if it might mean something else."""

from contextlib import ExitStack

import pytest

from rules.seats.seat import Seat
from tracker.core.inputs.submissions import Done, Refused, Submission
from tracker.core.opening import open_save


@pytest.fixture
def screen(hoth):
    """Opens the battle from a seat."""
    with ExitStack() as stack:
        yield lambda seat: stack.enter_context(open_save(hoth, Seat(seat)))


@pytest.fixture
def do(warledger, hoth):
    """Runs commands from a seat's shell, in a battle with no referee where the Empire is to act."""
    warledger("do", hoth, "initiative first=empire", "set referee=false")

    def run(seat, *lines):
        assert warledger("do", hoth, "--as", seat, *lines).err == ""

    return run


def tap(battle, line):
    return Submission(line, battle.view.seen)


def is_stale(outcome):
    return isinstance(outcome, Refused) and outcome.rule == "stale"


@pytest.mark.parametrize("line", ["kill red", "kill Re", "note Hello", "roll d6", "concede", "propose end"])
def test_a_double_tap_takes_one_step(do, screen, line):
    rebels = screen("rebels")
    submission = tap(rebels, line)
    assert not rebels.submit(submission).is_repeat
    assert rebels.submit(submission).is_repeat
    assert rebels.step == 3


def test_two_taps_with_a_look_between_take_two(do, screen):
    rebels = screen("rebels")
    for _ in range(2):
        rebels.submit(tap(rebels, "kill red"))
    assert rebels.view.units["red"].left == 8


def test_a_repeat_is_known_after_a_restart_and_after_an_undo(do, screen):
    submission = tap(screen("rebels"), "kill red")
    screen("rebels").submit(submission)
    do("rebels", "undo")
    assert screen("rebels").submit(submission).is_repeat
    assert screen("rebels").view.units["red"].left == 10


def test_an_undo_that_is_sent_twice_goes_back_once(do, screen):
    do("rebels", "kill red", "kill red")
    rebels = screen("rebels")
    submission = tap(rebels, "undo")
    for _ in range(2):
        assert isinstance(rebels.submit(submission), Done)
    assert rebels.view.units["red"].left == 9


def test_a_message_that_is_sent_twice_is_said_once_and_can_be_said_again(do, screen):
    rebels = screen("rebels")
    submission = tap(rebels, "say Hello")
    rebels.submit(submission)
    rebels.submit(submission)
    assert len(rebels.chat(9)) == 1
    rebels.submit(tap(rebels, "say Hello"))
    assert len(rebels.chat(9)) == 2


def test_the_same_line_from_another_seat_is_no_repeat(do, screen):
    submission = tap(screen("rebels"), "roll d6")
    assert not screen("rebels").submit(submission).is_repeat
    assert not screen("empire").submit(submission).is_repeat


def test_a_stale_accept_does_not_accept_another_proposal(do, screen):
    do("rebels", "kill red", "propose undo 1")
    empire = screen("empire")
    submission = tap(empire, "accept")
    do("rebels", "decline", "propose end winner=rebels")
    assert is_stale(empire.submit(submission))
    assert not empire.view.over


def test_nor_one_in_the_same_words_that_would_undo_something_else(do, screen):
    do("rebels", "kill red", "propose undo 1")
    submission = tap(screen("empire"), "accept")
    do("rebels", "decline", "kill gold", "propose undo 1")
    assert is_stale(screen("empire").submit(submission))


def test_nor_one_that_would_now_undo_more_than_was_shown(do, screen):
    do("rebels", "kill red", "propose undo 1")
    submission = tap(screen("empire"), "accept")
    do("rebels", "roll d6")
    assert is_stale(screen("empire").submit(submission))


@pytest.mark.parametrize("meanwhile", ["say Well?", "note Waiting"])
def test_an_accept_still_counts_after_chat_or_a_note(do, screen, meanwhile):
    do("rebels", "kill red", "propose undo 1")
    submission = tap(screen("empire"), "accept")
    do("rebels", meanwhile)
    assert screen("empire").submit(submission).step == 2


def test_a_stale_answer_does_not_answer_the_next_question(do, screen):
    do("empire", "activate boss", "activate beta", "done")
    do("referee", "set trust_dice=true")
    do("rebels", "shoot red alpha range=1 hits=1")
    submission = tap(screen("empire"), "choose")
    do("referee", "choose")
    do("rebels", "shoot gold alpha range=1 hits=2")
    empire = screen("empire")
    assert is_stale(empire.submit(submission))
    assert empire.view.question is not None


@pytest.mark.parametrize("line", ["undo", "propose undo 1"])
def test_an_undo_is_refused_once_there_is_a_later_step(do, screen, line):
    do("rebels", "kill red")
    submission = tap(screen("rebels"), line)
    do("rebels", "kill gold")
    assert is_stale(screen("rebels").submit(submission))


def test_a_move_still_counts_after_the_rival_has_recorded_a_loss(do, screen):
    submission = tap(screen("empire"), "activate alpha")
    do("rebels", "kill red")
    assert isinstance(screen("empire").submit(submission), Done)


def test_a_move_does_not_count_in_another_round(do, screen):
    submission = tap(screen("empire"), "activate alpha")
    do("referee", "set referee=true", "overrule next", "initiative first=empire")
    assert is_stale(screen("empire").submit(submission))


def test_both_sides_can_say_that_they_are_ready_at_once(warledger, hoth, screen):
    warledger("do", hoth, "set referee=false")
    taps = {side: tap(screen(side), "done") for side in ("empire", "rebels")}
    for side, submission in taps.items():
        assert isinstance(screen(side).submit(submission), Done)


def test_a_step_that_was_undone_and_replaced_is_not_built_on(do, screen):
    do("rebels", "kill red")
    move, note = (tap(screen("empire"), line) for line in ("activate alpha", "note Hm"))
    do("rebels", "undo", "kill gold")
    assert is_stale(screen("empire").submit(move))
    assert isinstance(screen("empire").submit(note), Done)


@pytest.mark.parametrize("seen", [-1, 99])
def test_a_record_that_the_save_never_had_is_refused(do, screen, seen):
    assert is_stale(screen("rebels").submit(Submission("kill red", seen)))


@pytest.mark.parametrize(
    ("seat", "line", "way_out"),
    [
        ("referee", "activate red", "overrule activate red"),
        ("empire", "score empire 1", "propose score empire 1"),
        ("empire", "shoot alpha red range=3 hits=99", "propose shoot alpha red range=3 hits=99"),
        ("spectator", "kill red", ""),
    ],
)
def test_a_refusal_has_the_way_out_that_is_open_to_the_seat(do, screen, seat, line, way_out):
    battle = screen(seat)
    assert battle.submit(tap(battle, line)).way_out == way_out
