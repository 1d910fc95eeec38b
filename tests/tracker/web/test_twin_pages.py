"""Twin battles differ only in a hidden unit, so the other seats' pages must be sent the same bytes for both."""

from contextlib import ExitStack
from random import Random

import pytest

from rules.games.registry import RULE_SETS
from tests.tracker.core.test_twins import Twin, next_line, stopped_clock  # noqa: F401
from tracker.web.state import state_of
from tracker.web.watching import Update


def sent_to(twin, seat, states):
    opened = twin.seats[seat]
    opened.refresh()
    earlier, states[twin, seat] = states.get((twin, seat)), state_of(opened)
    return Update(states[twin, seat]).since(earlier)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_other_seats_pages_get_the_same_bytes(rules):
    random, states = Random(rules), {}
    with ExitStack() as stack:
        one, other = (Twin(stack, rules, secret, mapped=True, refereed=False) for secret in (0, 1))
        assert sent_to(one, one.them, states) != sent_to(other, one.them, states)
        for _ in range(20):
            for seat in (one.us, "spectator"):
                assert sent_to(one, seat, states) == sent_to(other, seat, states)
            seat, line = next_line(random, one)
            for twin in (one, other):
                twin.submit(seat, line)
