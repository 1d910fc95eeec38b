"""Slow work for a widget, done in a thread so that it never holds up the keys.

Textual's thread workers would keep the program from quitting until they ended, so an async worker awaits the thread.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from functools import partial
from threading import Lock
from typing import Generic, TypeVar

from textual.widget import Widget

from tracker.core.inputs.threads import in_thread
from tracker.tui.keyboard import keyboard_of
from tracker.tui.widgets.errors import showing_errors

T = TypeVar("T")

PREVIEWS = "previews"  # the group of their workers
_PATIENCE = 0.2  # seconds after which an answer counts as late


class Previewer(Generic[T]):
    """Answers the latest of a widget's questions. Any that it overtakes are dropped."""

    def __init__(
        self, widget: Widget, show: Callable[[T], None], late: Callable[[], None] | None = None
    ) -> None:
        self._widget, self._show, self._late = widget, show, late
        self._question: Callable[[], Callable[[], T]] | None = None
        self._is_working = False

    def ask(self, prepare: Callable[[], Callable[[], T]]) -> None:
        """`prepare` reads the save in the app's thread, and returns the work for another."""
        self._question = prepare
        if not self._is_working:
            self._is_working = True
            self._widget.run_worker(self._answer(), group=PREVIEWS)

    async def _answer(self) -> None:
        with showing_errors(self._widget):
            while self._question:
                await keyboard_of(self._widget).caught_up()
                prepare, self._question = self._question, None
                answer = asyncio.wrap_future(in_thread(prepare()))
                await asyncio.wait([answer], timeout=_PATIENCE)
                if self._late and not answer.done():
                    self._late()
                result = await answer
                if not self._question:
                    self._show(result)
        self._is_working = False


async def each_result(results: Iterable[T]) -> AsyncIterator[T]:
    """The results of a long calculation, as a thread gets them. None of them may be None."""
    remaining, turn = (each for each in results), Lock()

    def in_turn(work: Callable[[], T | None]) -> T | None:
        with turn:
            return work()

    try:
        following = partial(in_turn, partial(next, remaining, None))
        while (result := await asyncio.wrap_future(in_thread(following))) is not None:
            yield result
    finally:
        in_thread(partial(in_turn, remaining.close))  # which stops any processes that it has started
