"""One open page: it is kept up to date, and its questions are answered, over one WebSocket."""

import asyncio
from typing import get_type_hints

import msgspec
from aiohttp import WSMsgType, web

from rules.state.errors import NotUnderstood, WarledgerError
from tracker.hosting.onlookers import Onlooker
from tracker.web.asks.ask import Ask
from tracker.web.links import Ticket
from tracker.web.messages import Beat, Closed, Push, Reply, Request
from tracker.web.state import Opened
from tracker.web.watching import Listener, Watch

GONE = "This link is not known. It may have been revoked; ask the host for another."
_BEAT_SECONDS = 10


class Session:
    def __init__(
        self, socket: web.WebSocketResponse, watch: Watch, listener: Listener, onlooker: Onlooker
    ) -> None:
        self._socket, self._watch, self._listener, self._onlooker = socket, watch, listener, onlooker

    async def run(self) -> None:
        """Returns when the page has gone, or its link has."""
        tasks = [asyncio.create_task(self._push()), asyncio.create_task(self._answer())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            for task in tasks:
                task.cancel()

    async def _push(self) -> None:
        listener = self._listener
        while not listener.is_revoked:
            try:
                await asyncio.wait_for(listener.news.wait(), _BEAT_SECONDS)
            except TimeoutError:
                await send(self._socket, Beat())
            listener.news.clear()
            if update := listener.take_update():
                await self._socket.send_str(update)
        await send(self._socket, Closed(GONE, is_for_good=True))

    async def _answer(self) -> None:
        """Answers one question at a time, so that no page can pile up work."""
        async for message in self._socket:
            if message.type is not WSMsgType.TEXT:
                return
            request = msgspec.json.decode(message.data, type=Request)
            self._onlooker.hear()
            if request.body:
                await send(self._socket, await self._reply(request.id, request.body))

    async def _reply(self, number: int, ask: Ask) -> Reply:
        """Any change that the question made reaches the page before its answer does."""
        ticket = self._listener.ticket
        reply = await self._watch.work(lambda opened: _reply(number, ask, opened, ticket))
        if self._watch.is_behind:
            await self._watch.update()
        if update := self._listener.take_update():
            await self._socket.send_str(update)
        return reply


def _reply(number: int, ask: Ask, opened: Opened, ticket: Ticket) -> Reply:
    try:
        if not ticket.is_valid():
            raise NotUnderstood(GONE)
        if not isinstance(opened, get_type_hints(ask.answer)["opened"]):
            raise NotUnderstood("That can't be asked here.")
        opened.refresh()
        return Reply(number, ask.answer(opened))
    except WarledgerError as error:
        return Reply(number, problem=opened.refused(error).text)


async def send(socket: web.WebSocketResponse, push: Push) -> None:
    await socket.send_str(msgspec.json.encode(push).decode())
