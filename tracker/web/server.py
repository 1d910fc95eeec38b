"""The HTTP server of the pages."""

import asyncio
import json
import logging
import secrets
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from rules.seats.seat import SPECTATOR
from rules.state.errors import WarledgerError
from saves.disk.errors import explained
from tracker.club.seats import places_of, summaries
from tracker.core.inputs.submissions import Refused, Submission
from tracker.hosting.onlookers import PAGE_PATIENCE, Onlooker, Onlookers
from tracker.web import view
from tracker.web.links import Links, Ticket
from tracker.web.watching import Listener, Watches

Body = TypeVar("Body")
_BEAT_SECONDS = 10  # so that a page can tell a quiet battle from a dead connection
_LARGEST_REQUEST, _MOST_ODDS = 32 * 1024, 40
_PAGES_TO_A_LINK = 100
_GONE = "This link is not known. It may have been revoked; ask the host for another."
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "X-Accel-Buffering": "no",  # or nginx holds updates back
}
_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; connect-src 'self'; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
)


class Pages:
    def __init__(self, save: Path | None, most_pages: int, onlookers: Onlookers) -> None:
        self._links, self._watches = Links(save), Watches()
        self._most_pages, self._onlookers = most_pages, onlookers
        self._open: Counter[str] = Counter()  # pages, by their link

    def hurry(self) -> None:
        self._watches.hurry()

    @asynccontextmanager
    async def serving(self, host: str, port: int) -> AsyncIterator[int]:
        """Serves the pages, and gives the port that they are on."""
        app = web.Application(client_max_size=_LARGEST_REQUEST, middlewares=[_hang_up, _hide_errors])
        app.on_response_prepare.append(_add_headers)
        app.router.add_get("/m/{secret}", self._list)
        for start in ("/s/{secret}", "/m/{secret}/{battle}"):
            app.router.add_get(start, self._page)
            app.router.add_get(f"{start}/events", self._events)
            app.router.add_post(f"{start}/do", self._do)
            app.router.add_post(f"{start}/odds", self._odds)
            app.router.add_post(f"{start}/seen", self._seen)
        silent = logging.Logger("pages", logging.CRITICAL + 1)  # what aiohttp logs can hold a link
        runner = web.AppRunner(
            app, access_log=None, logger=silent, handler_cancellation=True, shutdown_timeout=0.2
        )
        await runner.setup()
        polling = asyncio.create_task(self._watches.run())
        try:
            with explained(f"Can't serve the pages on {host} port {port}"):
                await web.TCPSite(runner, host, port).start()
            yield runner.addresses[0][1]
        finally:
            polling.cancel()
            await runner.cleanup()

    async def _ticket(self, request: web.Request) -> Ticket:
        secret, battle = request.match_info["secret"], request.match_info.get("battle")
        links = self._links
        ticket = await asyncio.to_thread(
            lambda: links.members_seat(secret, battle) if battle else links.seat(secret)
        )
        if ticket is None:
            raise web.HTTPNotFound(text=_GONE)
        return ticket

    def _require_room(self, request: web.Request) -> None:
        to_a_link = min(_PAGES_TO_A_LINK, self._most_pages)
        if self._open.total() >= self._most_pages or self._open[request.match_info["secret"]] >= to_a_link:
            raise web.HTTPServiceUnavailable(
                text=f"The limit is {self._most_pages} open pages, and {to_a_link} to a link."
            )

    async def _list(self, request: web.Request) -> web.Response:
        return await asyncio.to_thread(self._list_of_battles, request.match_info["secret"])

    def _list_of_battles(self, secret: str) -> web.Response:
        member = self._links.member(secret)
        if member is None:
            raise web.HTTPNotFound(text=_GONE)
        battles = [each for each in summaries(places_of(member)) if not each.is_campaign]
        return _html("member.html", member=member.name, battles=battles, secret=secret)

    async def _page(self, request: web.Request) -> web.Response:
        ticket = await self._ticket(request)
        self._require_room(request)
        with self._watches.of(ticket) as watch:
            return await asyncio.to_thread(_live_page, ticket, await watch.rendering())

    async def _events(self, request: web.Request) -> web.StreamResponse:
        ticket, secret = await self._ticket(request), request.match_info["secret"]
        self._require_room(request)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        listener, onlooker = Listener(secret, ticket), Onlooker(ticket.member, PAGE_PATIENCE, ticket.battle)
        with self._watches.of(ticket) as watch, self._onlookers.joined_by(onlooker):
            self._open[secret] += 1
            watch.listeners.add(listener)
            watch.due = 0
            self.hurry()
            try:
                with suppress(ConnectionError):
                    await response.prepare(request)
                    await _stream(response, listener)
            finally:
                watch.listeners.discard(listener)
                self._open[secret] -= 1
        return response

    async def _seen(self, request: web.Request) -> web.Response:
        """Notes that a member's page is on screen, which a frozen page could not have said."""
        ticket, _ = await self._ticket(request), await _body(request, int)
        for onlooker in self._onlookers.at(ticket.member, ticket.battle):
            onlooker.hear()
        return web.Response(status=204)

    async def _do(self, request: web.Request) -> web.Response:
        ticket, submission = await self._ticket(request), await _body(request, Submission)
        with self._watches.of(ticket) as watch:
            outcome = await watch.work(lambda battle: battle.submit(submission))
        self.hurry()
        status = 409 if isinstance(outcome, Refused) else 200
        return web.json_response(body=msgspec.json.encode(outcome), status=status)

    async def _odds(self, request: web.Request) -> web.Response:
        ticket, lines = await self._ticket(request), await _body(request, list[str])
        found = []
        with self._watches.of(ticket) as watch:
            for line in lines[:_MOST_ODDS]:  # one at a time, so that the seat's updates get in between
                found.append(await watch.work(partial(view.odds, line=line)))
        return web.json_response(found)


async def _stream(response: web.StreamResponse, listener: Listener) -> None:
    while True:
        try:
            await asyncio.wait_for(listener.news.wait(), _BEAT_SECONDS)
        except TimeoutError:
            await response.write(b"event: beat\ndata: -\n\n")
            continue
        listener.news.clear()
        if listener.is_revoked:
            await response.write(b"event: revoked\ndata: -\n\n")
            return
        await response.write(b"data: " + listener.latest + b"\n\n")


def _live_page(ticket: Ticket, first: bytes) -> web.Response:
    return _html(
        "live.html",
        name=ticket.path.stem,
        first=json.loads(first),
        watching=ticket.seat.id == SPECTATOR,
        way_out="Overrule" if ticket.seat.is_referee else "Propose it",
    )


async def _body(request: web.Request, kind: type[Body]) -> Body:
    """Decodes a request from the page itself. A browser won't let another site send our own header."""
    is_own = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    if not (is_own and "X-Warledger" in request.headers):
        raise web.HTTPForbidden(text="Only the page itself may act.")
    try:
        return msgspec.json.decode(await request.read(), type=kind)
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise web.HTTPBadRequest(text=f"That was not understood: {error}") from None


def _html(template: str, **values: object) -> web.Response:
    nonce = secrets.token_urlsafe(16)
    policy = {"Content-Security-Policy": f"{_POLICY}; script-src 'nonce-{nonce}'"}
    return web.Response(
        text=view.render(template, nonce=nonce, **values), content_type="text/html", headers=policy
    )


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Content-Security-Policy", _POLICY)


@web.middleware
async def _hang_up(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Closes each connection once it is answered, as idle ones would use up the open files that pages need."""
    try:
        response = await handler(request)
    except web.HTTPException as refusal:
        refusal.force_close()
        raise
    response.force_close()
    return response


@web.middleware
async def _hide_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Turns errors into a plain 503, so that no path is shown."""
    try:
        return await handler(request)
    except (WarledgerError, OSError):
        raise web.HTTPServiceUnavailable(text="The battle can't be read just now; tell the host.") from None
