"""Notices when another program has changed the save."""

import asyncio
from collections.abc import Callable

_SECONDS = 0.05


class Poller:
    """A bare event-loop callback, which costs an idle tracker far less than a Textual timer's messages."""

    def __init__(self, has_changed: Callable[[], bool], report: Callable[[], object]) -> None:
        self._has_changed, self._report = has_changed, report
        self._next: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self._next = asyncio.get_running_loop().call_later(_SECONDS, self._look)

    def stop(self) -> None:
        if self._next:
            self._next.cancel()

    def _look(self) -> None:
        if self._has_changed():
            self._report()
        self.start()
