"""Has the computer take its steps in the battles that a server serves."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG

from saves.computer import take_step_in_time
from saves.ledger import Ledger
from saves.library.folders import SUFFIX, data_folder

_LOOK_SECONDS = 1
_RETRY_SECONDS = 10  # after a save could not be read
_BATTLES_AT_ONCE = 4


class Opponents:
    """Looks at several battles at once, so that a slow or locked one holds up no other."""

    def __init__(self, save: Path | None, say: Callable[[str], None]) -> None:
        self._save, self._say = save, say
        self.workers = ThreadPoolExecutor(_BATTLES_AT_ONCE)
        self._playing: dict[Path, Future[None]] = {}
        self._settled: dict[Path, int] = {}  # the size of each save in which it had nothing to do
        self._failed: dict[Path, tuple[str, float]] = {}  # why, and when to try again

    def look(self) -> None:
        """A save is opened only if it has changed."""
        for path in [self._save] if self._save else data_folder().glob(f"*{SUFFIX}"):
            is_busy = path in self._playing and not self._playing[path].done()
            if is_busy or time.monotonic() < self._failed.get(path, ("", 0))[1]:
                continue
            with suppress(OSError):
                file = path.stat()  # only once, as an idle server does this for every save
                if S_ISREG(file.st_mode) and self._settled.get(path) != file.st_size:
                    self._playing[path] = self.workers.submit(self._play, path, file.st_size)

    def _play(self, path: Path, size: int) -> None:
        try:
            with Ledger(path) as ledger:
                if not take_step_in_time(ledger):
                    self._settled[path] = size
            self._failed.pop(path, None)
        except Exception as error:  # one battle's trouble must not stop the computer in the others
            if str(error) != self._failed.get(path, ("", 0))[0]:
                self._say(f"The computer can't look at {path.stem}: {error}")
            self._failed[path] = str(error), time.monotonic() + _RETRY_SECONDS


async def play_the_computers_sides(save: Path | None, say: Callable[[str], None]) -> None:
    """In that save or, with none, in all of the data folder's."""
    opponents = Opponents(save, say)
    try:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            with suppress(OSError):
                await asyncio.to_thread(opponents.look)
    finally:
        opponents.workers.shutdown(wait=False, cancel_futures=True)
