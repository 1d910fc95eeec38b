"""Measures a club of 100 members and 200 battles, with 16 terminals and 100 pages open."""

import asyncio
import os
import re
import subprocess
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

import aiohttp
import asyncssh

from benchmarks.hosting import Screen, painted
from benchmarks.pages import open_page, updated
from saves.library.invitations import Invitations
from saves.library.members import Members
from saves.starting import write_branch
from tests.terminal import COLUMNS, PROGRAM, ROWS, cpu_seconds, peak_megabytes
from tracker.core.starting.examples import make_demo
from tracker.core.truth.history import History

MEMBERS, BATTLES, TERMINALS, PAGES, STEPS, IDLE_SECONDS = 100, 200, 16, 100, 20, 10
_SIDES = ("empire", "rebels")


def report(scratch: Path, baseline_frame: float, baseline_enter: float) -> None:
    os.environ["WARLEDGER_HOME"] = str(home := scratch / "club")
    passphrases, links = _found_club(home)
    serve = [PROGRAM, "serve", "--port", "0", "--web", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        port, web = (int(re.findall(r"port (\d+)", server.stdout.readline())[0]) for _ in range(2))
        try:
            lobby, step, idle, page = asyncio.run(_measure(server.pid, port, web, passphrases, links))
        finally:
            server.terminate()
            server.communicate()
    print(f"A club of {MEMBERS} members and {BATTLES} battles, with {TERMINALS} terminals and {PAGES} pages")
    print(f"  The lobby / the baseline's first frame: {lobby / baseline_frame:.2f}x")
    print(
        f"  A step to its battle's last screen / the baseline's Enter to paint: {step / baseline_enter:.2f}x"
    )
    print(f"  The idle server: {idle:.2%} of a core. A page: {page:.2f} MB")


def _found_club(home: Path) -> tuple[list[str], list[str]]:
    """Members 2N and 2N+1 have four battles. Each of 25 battles has two players' pages and two spectators'."""
    passphrases = [
        Members().add(f"member-{number}", "", referee=False, notify="") or "" for number in range(MEMBERS)
    ]
    links: list[str] = []
    with History.open(example := make_demo("swm-mass", mapped=True)) as history:
        for number in reversed(range(BATTLES)):
            write_branch(history.save, history.step, path := home / f"battle-{number}.battle")
            with History.open(path) as copy:
                invitations = Invitations(copy.save.start.battle)
            for place, side in enumerate(_SIDES):
                invitations.add_member(side, f"member-{(2 * number + place) % MEMBERS}")
            if number < PAGES // 4:
                links[:0] = [invitations.add_link(seat, "") for seat in (*_SIDES, "spectator", "spectator")]
    example.unlink()
    return passphrases, links


async def _measure(
    server: int, port: int, web: int, passphrases: list[str], links: list[str]
) -> tuple[float, float, float, float]:
    async with AsyncExitStack() as stack:
        session = await stack.enter_async_context(
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        )

        pages = [await open_page(stack, session, web, links[0])]
        memory = peak_megabytes(server)
        pages += [await open_page(stack, session, web, link) for link in links[1:]]
        page_cost = (peak_megabytes(server) - memory) / (len(links) - 1)
        screens: list[Screen] = []
        lobbies = []
        for number in range(TERMINALS):
            began = time.perf_counter()
            connecting = asyncssh.connect(
                "127.0.0.1",
                port,
                client_keys=None,
                known_hosts=None,
                config=None,
                username=f"member-{number}",
                password=passphrases[number],
            )
            connection = await stack.enter_async_context(connecting)
            screens.append(
                await connection.create_process(term_type="xterm", term_size=(COLUMNS, ROWS), encoding=None)
            )
            lobbies.append(await painted(screens[-1], "YOUR BATTLES") - began)
            screens[-1].stdin.write(b"\r")
            await painted(screens[-1], "2 Queue")
        delays = []
        for number in range(STEPS):
            screens[0].stdin.write(f":note n{number}.".encode())
            await asyncio.sleep(0.3 + number / 500)  # out of step with the polling
            sent = time.perf_counter()
            screens[0].stdin.write(b"\r")
            text = f"Note: n{number}."
            seen = await asyncio.gather(
                painted(screens[1], text), *(updated(each, text) for each in pages[:4])
            )
            delays.append(max(seen) - sent)
        await asyncio.sleep(2)
        before = cpu_seconds(server)
        await asyncio.sleep(IDLE_SECONDS)
        return median(lobbies), median(delays), (cpu_seconds(server) - before) / IDLE_SECONDS, page_cost
