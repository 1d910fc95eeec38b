"""Has the computer take its steps in the battles that a server serves."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG

from rules.state.errors import WarledgerError
from saves.computer import take_step_in_time
from saves.ledger import Ledger
from saves.library.folders import SUFFIX, data_folder

_LOOK_SECONDS = 1


async def play_the_computers_sides(save: Path | None, say: Callable[[str], None]) -> None:
    """In that save or, with none, in all of the data folder's. One is opened only if it has changed."""
    settled: dict[Path, int] = {}  # the size of each in which it had nothing to do

    def look() -> None:
        for path in [save] if save else data_folder().glob(f"*{SUFFIX}"):
            with suppress(OSError):
                file = path.stat()  # only once, as an idle server does this for every save
                if S_ISREG(file.st_mode) and settled.get(path) != file.st_size and not _plays(path, say):
                    settled[path] = file.st_size

    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        await asyncio.to_thread(look)


def _plays(path: Path, say: Callable[[str], None]) -> bool:
    try:
        with Ledger(path) as ledger:
            return take_step_in_time(ledger)
    except WarledgerError as error:
        say(f"The computer can't look at {path.stem}: {error}")
        return False
