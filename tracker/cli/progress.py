"""A progress bar for long calls."""

import sys
import time

_CELLS = 30


class ProgressBar:
    """A bar that appears on a terminal once the work has taken a second."""

    def __init__(self, passes: int = 1) -> None:
        self._passes, self._done = passes, 0
        self._began = time.monotonic()
        self._drawn = -1

    def __call__(self, step: int, last: int) -> None:
        self._done += 1
        share = self._done / (self._passes * (last + 1))
        if int(share * 100) > self._drawn and time.monotonic() - self._began > 1 and sys.stderr.isatty():
            self._drawn = int(share * 100)
            bar = ("█" * round(share * _CELLS)).ljust(_CELLS, "░")
            print(f"\r{bar} {share:.0%}", end="", file=sys.stderr, flush=True)

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: object) -> None:
        if self._drawn >= 0:
            print("\r" + " " * (_CELLS + 5), end="\r", file=sys.stderr, flush=True)
