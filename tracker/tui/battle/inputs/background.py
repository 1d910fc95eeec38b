"""Works things out in a thread, so that no calculation holds up the keys."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

from textual.cache import LRUCache

from tracker.core.inputs.threads import in_thread
from tracker.core.open_save import OpenSave

T = TypeVar("T")

PATIENCE = 0.2  # seconds that the screen waits for an answer before it draws without one


class Background(Generic[T]):
    """Runs one calculation at a time, and keeps the last few answers, since the screen asks at every redraw."""

    def __init__(self, opened: OpenSave, patience: float = 1) -> None:
        """`patience` is the share of the usual wait that the answers are worth."""
        self._opened, self._patience = opened, patience
        self._answers = LRUCache[Hashable, Future[T]](16)
        self._late: Future[T] | None = None  # one that the screen gave up waiting for

    def answer(
        self, question: Hashable, prepare: Callable[[], Callable[[], T]], *, patient: bool = False
    ) -> T | None:
        """Returns None if the answer is not ready, unless the caller is `patient`. `has_news` says when it is.

        `prepare` is called in this thread, for a new question or a changed save, and returns the work to do.
        """
        key = (question, self._opened.revision, self._opened.seat)
        future = self._answers.get(key)
        if future is None:
            if self._late and not patient:
                return None
            future = self._answers[key] = in_thread(prepare())
            if not wait([future], PATIENCE * self._patience).done:
                self._late = future
        return future.result() if patient or future.done() else None

    def has_news(self) -> bool:
        """True once, when a late answer has come."""
        if self._late and self._late.done():
            self._late = None
            return True
        return False
