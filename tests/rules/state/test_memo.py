"""Remembered answers, when two threads ask at once."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

from rules.state.memo import keep_last
from tests.table import Table


def test_a_thread_is_never_given_the_answer_to_another_threads_question():
    battle, comparing, replaced = Table().battle, Event(), Event()

    class Slow(str):
        """Stops its thread while it is compared with the remembered question."""

        def __eq__(self, other):
            comparing.set()
            replaced.wait(5)
            return str(self) == other

        __hash__ = str.__hash__

    shout = keep_last(lambda battle, word: word.upper())
    shout(battle, "one")
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(shout, battle, Slow("one"))
        comparing.wait(5)
        second = shout(Table().battle, "two")
        replaced.set()
        assert first.result() == "ONE"
        assert second == "TWO"
