"""Keeps open pages up to date. Pages that have the same seat share one open save and one rendering."""

import asyncio
import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeVar

from rules.seats.seat import Seat
from rules.state.errors import WarledgerError
from saves.disk.errors import FileProblem
from saves.disk.files import FileVersion, file_version
from saves.library.invitations import hosting_folder
from tracker.core.battle import OpenBattle
from tracker.core.opening import open_save
from tracker.web import view
from tracker.web.links import Ticket

T = TypeVar("T")
_POLL_SECONDS = 0.06
_RETRY_SECONDS = 1  # after a read has failed
_RECHECK_SECONDS = 30  # in case an invitation was edited by hand, which the poll doesn't notice


class Listener:
    """One open page."""

    def __init__(self, secret: str, ticket: Ticket) -> None:
        self.secret, self.ticket = secret, ticket
        self.latest = b""  # the last update that its link was found to be good for
        self.is_revoked = False
        self.news = asyncio.Event()


class Watch:
    """One seat's view of one battle. Each has a thread of its own, so slow work holds up no other seat."""

    def __init__(self, ticket: Ticket) -> None:
        self.file = str(ticket.path)
        self.users = 0
        self.listeners: set[Listener] = set()
        self.version: FileVersion | None = None  # of the file, at the last update
        self.due = 0.0  # when to update, even if the file has not changed
        self._ticket = ticket
        self._worker = ThreadPoolExecutor(1)
        self._battle: OpenBattle | None = None
        # The file's version, and the page's data as JSON.
        self._rendered: tuple[FileVersion | None, bytes] = None, b""

    async def work(self, job: Callable[[OpenBattle], T]) -> T:
        return await self._in_thread(lambda: job(self._opened()))

    async def rendering(self) -> bytes:
        return await self._in_thread(self._render)

    async def update(self) -> None:
        """Gives each page the latest, if its link is still good. Whatever can't be read is tried again soon."""
        listeners = list(self.listeners)
        tickets = {each.secret: each.ticket for each in listeners}
        self.version, self.due = file_version(self.file), time.monotonic() + _RECHECK_SECONDS
        latest, valid = await self._in_thread(lambda: self._look(tickets))
        if not latest or len(valid) < len(tickets):
            self.due = min(self.due, time.monotonic() + _RETRY_SECONDS)
        for listener in listeners:
            if valid.get(listener.secret) is False:
                listener.is_revoked = True
                listener.news.set()
            elif listener.secret in valid and latest and latest != listener.latest:
                listener.latest = latest
                listener.news.set()

    def close(self) -> None:
        self._worker.submit(lambda: self._battle.close() if self._battle else None)
        self._worker.shutdown(wait=False)

    async def _in_thread(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, job)

    def _look(self, tickets: dict[str, Ticket]) -> tuple[bytes, dict[str, bool]]:
        """Renders the page and then checks its links, so that none is sent a step that came after it was revoked."""
        latest, valid = b"", {}
        with suppress(WarledgerError, OSError):
            latest = self._render()
        for secret, ticket in tickets.items():
            with suppress(FileProblem):
                valid[secret] = ticket.is_valid()
        return latest, valid

    def _render(self) -> bytes:
        version = file_version(self.file)
        if version is None or version != self._rendered[0]:
            battle = self._opened()
            battle.refresh()
            self.file = str(battle.path)  # it may have been renamed
            self._rendered = version, json.dumps(view.update(battle)).encode()
        return self._rendered[1]

    def _opened(self) -> OpenBattle:
        if self._battle is None:
            opened = open_save(self._ticket.path, self._ticket.seat)
            if not isinstance(opened, OpenBattle) or opened.id != self._ticket.battle:
                opened.close()
                raise FileProblem("That is not the battle that the link was made for.")
            self._battle = opened
        return self._battle


class Watches:
    def __init__(self) -> None:
        self._open: dict[tuple[str, Seat], Watch] = {}
        self._updating: dict[Watch, asyncio.Task[None]] = {}
        self._hurry = asyncio.Event()

    def hurry(self) -> None:
        """Looks for changes now, without waiting for the next poll."""
        self._hurry.set()

    @contextmanager
    def of(self, ticket: Ticket) -> Iterator[Watch]:
        key = ticket.battle, ticket.seat
        if key not in self._open:
            self._open[key] = Watch(ticket)
        watch = self._open[key]
        watch.users += 1
        try:
            yield watch
        finally:
            watch.users -= 1
            if not watch.users:
                del self._open[key]
                if updating := self._updating.get(watch):
                    updating.cancel()
                watch.close()

    async def run(self) -> None:
        """Polls the saves. A change to the invitations updates every page too, so that a revoked one closes."""
        hosting, invited = hosting_folder(), 0
        while True:
            self._hurry.clear()
            timer = asyncio.get_running_loop().call_later(_POLL_SECONDS if self._open else 0.25, self.hurry)
            await self._hurry.wait()
            timer.cancel()
            with suppress(OSError):
                before, invited = invited, hosting.stat().st_mtime_ns
                for watch in self._open.values() if invited != before else ():
                    watch.due = 0
            self._start_updates()

    def _start_updates(self) -> None:
        # Several seats watch one file, which need be looked at only once.
        versions = {file: file_version(file) for file in {each.file for each in self._open.values()}}
        now = time.monotonic()
        for watch in self._open.values():
            is_due = watch.version != versions.get(watch.file) or now >= watch.due
            if is_due and watch.listeners and watch not in self._updating:
                self._start_update(watch)

    def _start_update(self, watch: Watch) -> None:
        def finished(_: object) -> None:
            del self._updating[watch]
            self.hurry()  # a step may have come meanwhile

        self._updating[watch] = asyncio.create_task(watch.update())
        self._updating[watch].add_done_callback(finished)
