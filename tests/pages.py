"""Serves the pages on loopback, and visits them with a browser or a bare WebSocket."""

import asyncio
import json
import re
from contextlib import asynccontextmanager

PATIENCE = 30  # seconds


def link_in(printed: str) -> str:
    """The link in what `invite` or `member link` printed: "s/SECRET" or "m/SECRET"."""
    return str(re.findall(r"/#([sm]/\S+)", printed)[0])


class Socket:
    """A page without a browser."""

    def __init__(self, socket):
        self.raw = socket
        self.state = None
        self.closed = None  # the server's last word
        self.received = []  # every message, as text

    async def receive(self):
        """The next message, which has been applied to `state`."""
        self.received.append(await self.raw.receive_str(timeout=PATIENCE))
        push = json.loads(self.received[-1])
        if push["type"] == "whole":
            self.state = push["state"]
        elif push["type"] == "patch":
            for change in push["changes"]:
                _changed(self.state, *change)
        elif push["type"] == "closed":
            self.closed = push
        return push

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await self.receive()

    async def until_step(self, step):
        await self.until(lambda: self.state["view"]["step"] == step)

    async def ask(self, tag, **fields):
        """The reply, which has an `answer` or a `problem`; or else the message that closed the page."""
        await self.raw.send_json({"id": 1, "body": {"ask": tag, **fields}})
        while (push := await self.receive())["type"] not in ("reply", "closed"):
            pass
        return push

    async def submit(self, line, seen=None):
        """The outcome of a command."""
        reply = await self.ask("submit", line=line, seen=self.state["view"]["seen"] if seen is None else seen)
        return reply.get("answer")


def _changed(value, kind, path, *given):
    if path:
        key = path[0] if isinstance(value, list) else str(path[0])
        value[key] = _changed(value[key], kind, path[1:], *given)
    elif kind == "put":
        return given[0]
    elif kind == "insert":  # in any order
        value[str(given[0])] = given[1]
    elif kind == "flag":
        for key in given[0]:
            value[str(key)][given[1]] = given[2]
    elif kind == "drop":
        del value[str(given[0])]
    else:
        start, count, items = given
        value[start : start + count] = items
    return value


class Site:
    def __init__(self, port, warledger=None):
        self.port, self.address, self._warledger = int(port), f"http://127.0.0.1:{port}/", warledger

    def link(self, save, seat, *flags):
        return link_in(self._warledger("invite", save, seat, "--link", *flags).out)

    async def visit(self, page, link):
        """Opens a link in a browser's page, and waits until it has been drawn."""
        await page.goto(f"{self.address}#{link}")
        await page.wait_for_selector("main")

    async def seen_by(self, link):
        """All that a page is sent as it opens, as text."""
        async with self.socket(link) as socket:
            return socket.received[0]

    async def submit(self, link, line):
        """Opens a page, and gives one command. Returns its outcome, or None if the link opens nothing."""
        async with self.socket(link) as socket:
            return socket.state and await socket.submit(line)

    @asynccontextmanager
    async def socket(self, link):
        """Connects, and waits for the state or a refusal. With no link, it says nothing."""
        import aiohttp

        async with (
            aiohttp.ClientSession() as client,
            client.ws_connect(f"{self.address}socket", max_msg_size=0) as raw,
        ):
            socket = Socket(raw)
            if link is not None:
                await raw.send_json({"link": link})
                await socket.until(lambda: socket.state or socket.closed)
            yield socket


@asynccontextmanager
async def serving(warledger, *, port=0, most_pages=500):
    from tracker.hosting.onlookers import Onlookers
    from tracker.web.server import Pages

    async with Pages(None, most_pages, Onlookers()).serving("127.0.0.1", port) as chosen:
        yield Site(chosen, warledger)
