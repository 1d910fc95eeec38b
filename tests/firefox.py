"""Drives an installed Firefox by WebDriver BiDi, since Playwright needs commands that Debian's doesn't have."""

import asyncio
import json
import re
import shutil
import subprocess
from contextlib import asynccontextmanager

import aiohttp

from tests.browsers import PHONE

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


class Firefox:
    def __init__(self, socket):
        self._socket, self.errors = socket, []

    async def call(self, method, **params):
        await self._socket.send_json({"id": 1, "method": method, "params": params})
        while (message := await self._socket.receive_json(timeout=60))["type"] == "event":
            if message["params"].get("type") == "javascript" and message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    async def new_page(self):
        context = (await self.call("browsingContext.create", type="window"))["context"]
        await self.call("browsingContext.setViewport", context=context, viewport=PHONE["viewport"])
        return Page(self, context)


class Page:
    """The little of Playwright's page that a whole battle needs."""

    def __init__(self, firefox, context):
        self._call, self._context, self.touchscreen = firefox.call, context, self

    async def goto(self, address):
        await self._call("browsingContext.navigate", context=self._context, url=address, wait="complete")

    async def evaluate(self, function, given=None):
        expression = f"JSON.stringify(({function})({json.dumps(given)}) ?? null)"
        target = {"context": self._context}
        done = await self._call("script.evaluate", expression=expression, target=target, awaitPromise=False)
        return json.loads(done["result"]["value"])

    async def tap(self, x, y):
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        finger = {
            "type": "pointer",
            "id": "finger",
            "parameters": {"pointerType": "touch"},
            "actions": [{"type": "pointerMove", "x": round(x), "y": round(y)}, *press],
        }
        await self._call("input.performActions", context=self._context, actions=[finger])


@asynccontextmanager
async def running_firefox(profile):
    profile.mkdir()
    command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = await asyncio.to_thread(
                lambda: next((line for line in process.stderr if "ws://" in line), "")
            )
            address = re.search(r"ws://\S+", said)[0]
            process.stderr.close()  # or Firefox would stop once the pipe was full
            async with aiohttp.ClientSession() as client, client.ws_connect(f"{address}/session") as socket:
                firefox = Firefox(socket)
                await firefox.call("session.new", capabilities={})
                await firefox.call("session.subscribe", events=["log.entryAdded"])
                yield firefox
        finally:
            process.terminate()
