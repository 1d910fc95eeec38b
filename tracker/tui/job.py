"""Long work in a thread, whose results so far a screen can show."""

from collections.abc import Callable, Iterable
from threading import Thread
from typing import Generic, TypeVar

from rules.state.errors import WarledgerError

T = TypeVar("T")


class Job(Generic[T]):
    def __init__(self, work: Callable[[], Iterable[T]]) -> None:
        self.latest: T | None = None
        self.problem = ""
        self.finished = False
        self._news = self._stopped = False
        Thread(target=self._run, args=(work,), daemon=True).start()

    def has_news(self) -> bool:
        """Returns True once for each new result, and once as the work finishes."""
        news, self._news = self._news, False
        return news

    def stop(self) -> None:
        self._stopped = True

    def _run(self, work: Callable[[], Iterable[T]]) -> None:
        try:
            for result in work():
                if self._stopped:
                    break
                self.latest, self._news = result, True
        except WarledgerError as error:
            self.problem = str(error)
        finally:
            self.finished = self._news = True
