"""Slow work in a thread of its own."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


def in_thread(work: Callable[[], T]) -> Future[T]:
    """Starts the work. Unlike an executor's thread, this one doesn't keep the program from quitting."""
    future = Future[T]()
    future.set_running_or_notify_cancel()  # so that a caller who gives up can't cancel it under the thread

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future
