"""Measures 100 pages on one battle of 200 units, and the size of an update against a battle of 20."""

import asyncio
import os
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

import aiohttp

from benchmarks import battlefield, campaign
from rules.seats.seat import Seat
from saves.library.invitations import Invitations
from tests.terminal import PROGRAM
from tracker.core.opening import open_save
from tracker.core.truth.ledger import Ledger
from tracker.web.state import state_of
from tracker.web.watching import Update

PAGES, STEPS = 100, 20
_SEATS = ("north", "south", "referee", *["spectator"] * 7)  # each has a link, with ten pages
Socket = aiohttp.ClientWebSocketResponse


def report(scratch: Path, baseline_enter: float) -> None:
    os.environ["WARLEDGER_HOME"] = str(home := scratch / "pages")
    home.mkdir()
    save = battlefield.mapped_save(home / "large.battle")
    with Ledger.open(save) as ledger:
        links = [Invitations(ledger.save.start.battle).add_link(seat, "") for seat in _SEATS]
    serve = [PROGRAM, "serve", "--port=0", "--web=0", "--until-input-closes"]
    with subprocess.Popen(serve, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        _, web = (int(re.findall(r"port (\d+)", server.stdout.readline())[0]) for _ in range(2))
        delays = asyncio.run(_measure(web, links, save))
    print(f"A step to the last of {PAGES} pages, with {campaign.UNITS} units / the baseline's Enter to paint")
    for source, seconds in delays.items():
        print(f"  From {source}: {median(seconds) / baseline_enter:.2f}x")
    print("Bytes sent to a player's page, with 20 units and with 200")
    small, large = (update_sizes(scratch / f"sizes-{units}.battle", units) for units in (20, 200))
    for name in small:
        print(f"  {name:18}{small[name]:9,}{large[name]:9,}")


def update_sizes(save: Path, units: int) -> dict[str, int]:
    south = f"s{units // 2}"
    lines = {
        "a note": "note Hello",
        "a casualty": f"kill {south}",
        "a move": "move s0 to=2,30",
        "a shot": f"shoot s0 {south}",
        "passing the turn": "overrule activate s1",
    }
    with (
        Ledger.open(battlefield.mapped_save(save, units)) as ledger,
        open_save(save, Seat("north", remote=True)) as opened,
    ):
        update = Update(state_of(opened))
        sizes = {"opening": len(update.since(None))}
        for name, line in lines.items():
            ledger.run(line)
            opened.refresh()
            earlier, update = update.state, Update(state_of(opened))
            sizes[name] = len(update.since(earlier))
    return sizes


async def open_page(stack: AsyncExitStack, client: aiohttp.ClientSession, web: int, link: str) -> Socket:
    page = await stack.enter_async_context(client.ws_connect(f"http://127.0.0.1:{web}/socket"))
    await page.send_json({"link": f"s/{link}"})
    await updated(page, '"whole"')
    return page


async def updated(page: Socket, text: str) -> float:
    """Waits for a message with that text, answers it as a browser does, and gives the time that it came."""
    while text not in await page.receive_str(timeout=30):
        pass
    came = time.perf_counter()
    await page.send_str('{"id":0}')
    return came


async def _measure(web: int, links: list[str], save: Path) -> dict[str, list[float]]:
    delays: dict[str, list[float]] = {"a page": [], "the host's tracker": []}
    async with AsyncExitStack() as stack:
        client = await stack.enter_async_context(
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        )
        pages = [await open_page(stack, client, web, links[number % len(links)]) for number in range(PAGES)]
        referee, host = pages[_SEATS.index("referee")], stack.enter_context(Ledger.open(save))
        for number, (source, line) in enumerate(_steps(list(delays))):
            await asyncio.sleep(0.2 + number / 500)  # out of step with the polling
            host.save.refresh()
            wanted, sent = f'"step"],{host.step + 1}]', time.perf_counter()
            if source == "a page":
                body = {"ask": "submit", "line": line, "seen": host.save.last_record}
                await referee.send_json({"id": 1, "body": body})
            else:
                host.run(line)
            delays[source].append(
                max(await asyncio.gather(*(updated(page, wanted) for page in pages))) - sent
            )
    return delays


def _steps(sources: list[str]) -> Iterator[tuple[str, str]]:
    """The squads of the front rank each move an inch, and then lose a figure."""
    for number in range(STEPS):
        for line in (f"overrule move s{number} to={2 + 7 * number},30", f"kill s{number}"):
            yield sources[number % len(sources)], line
