"""How many connections a server can hold. Each needs open files, and the system limits those."""

import asyncio
import errno
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from rules.state import limits

MOST_CONNECTIONS = 32
_FILES_WANTED = 4096  # enough for the full limits, with room for requests that come and go
_FILES_SPARE = 48
_FILES_TO_A_CONNECTION = 6  # its socket, and the pipes of its process
_FILES_TO_A_PAGE = 2  # its socket, and its battle
_SECONDS_BETWEEN_WARNINGS = 60


class Capacity(NamedTuple):
    connections: int = MOST_CONNECTIONS
    pages: int = limits.PAGES


def capacity_for(files: int) -> Capacity:
    """The limits that fit in so many open files. SSH may take up to half of them."""
    free = files - _FILES_SPARE
    connections = min(free // 2 // _FILES_TO_A_CONNECTION, MOST_CONNECTIONS)
    pages = min((free - connections * _FILES_TO_A_CONNECTION) // _FILES_TO_A_PAGE, limits.PAGES)
    return Capacity(max(connections, 1), max(pages, 1))


def raise_file_limit() -> int:
    """Asks the system for enough open files, since a Mac starts a program with 256. Returns how many it allows."""
    if sys.platform == "win32":
        return _FILES_WANTED
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= _FILES_WANTED:
        return _FILES_WANTED
    wanted = _FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, _FILES_WANTED)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def warn_when_out_of_files(say: Callable[[str], None]) -> None:
    """Replaces the tracebacks that asyncio prints, by the hundred, while it can't accept a connection."""
    next_warning = 0.0

    def handle(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        nonlocal next_warning
        if getattr(context.get("exception"), "errno", None) not in (errno.EMFILE, errno.ENFILE):
            loop.default_exception_handler(context)
        elif time.monotonic() >= next_warning:
            next_warning = time.monotonic() + _SECONDS_BETWEEN_WARNINGS
            say("The system has run out of open files, so new connections must wait.")

    asyncio.get_running_loop().set_exception_handler(handle)
