"""Measures a served battle with eight players connected, against the baseline app in the same run."""

import asyncio
import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

import asyncssh

from benchmarks import campaign
from tests.terminal import COLUMNS, PROGRAM, ROWS, cpu_seconds, peak_megabytes, unstyled
from tracker.core.truth.history import History

PLAYERS, STEPS, IDLE_SECONDS = 8, 30, 5
Screen = asyncssh.SSHClientProcess[bytes]


def report(save: Path, steps: int, scratch: Path, baseline_enter: float) -> None:
    home = scratch / "served"  # apart from the original, beside which a copy takes no invitations
    home.mkdir()
    copy = str(shutil.copy(save, home))
    with History.open(Path(copy)) as history:
        strong = [unit.id for unit in history.battle.in_play("north")]
    environment = {"WARLEDGER_HOME": str(home)}
    invitation = subprocess.check_output([PROGRAM, "invite", copy, "north"], env=environment, text=True)
    serve = [PROGRAM, "serve", copy, "--port", "0"]
    with subprocess.Popen(serve, env=environment, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        port = int(re.findall(r"port (\d+)", server.stdout.readline())[0])
        try:
            passphrase = re.findall(r"Passphrase: (\S+)", invitation)[0]
            asyncio.run(_measure(server.pid, port, passphrase, steps, strong, baseline_enter))
        finally:
            server.terminate()
            server.communicate()


async def _measure(
    server: int, port: int, passphrase: str, steps: int, strong: list[str], baseline_enter: float
) -> None:
    async with AsyncExitStack() as stack:
        screens: list[Screen] = []
        for _ in range(PLAYERS):
            connecting = asyncssh.connect(
                "127.0.0.1",
                port,
                username="north",
                password=passphrase,
                client_keys=None,
                known_hosts=None,
                config=None,
            )
            connection = await stack.enter_async_context(connecting)
            screens.append(
                await connection.create_process(term_type="xterm", term_size=(COLUMNS, ROWS), encoding=None)
            )
            await painted(screens[-1], campaign.FIRST_FRAME)
        delays = []
        for number in range(1, STEPS + 1):
            screens[0].stdin.write(f":kill {strong[number]}".encode())
            await asyncio.sleep(0.3 + number / 1000)  # out of step with the others' polling
            sent = time.perf_counter()
            screens[0].stdin.write(b"\r")
            seen = await asyncio.gather(*(painted(screen, f"#{steps + number} ") for screen in screens))
            delays.append([each - sent for each in seen[1:]])
        children = list(_children(server))
        await asyncio.sleep(1)
        before = list(map(cpu_seconds, children))
        await asyncio.sleep(IDLE_SECONDS)
        idle = (
            max(cpu_seconds(child) - used for child, used in zip(children, before, strict=True))
            / IDLE_SECONDS
        )
        typical, last = median(median(each) for each in delays), median(max(each) for each in delays)
        print(f"With {PLAYERS} players, as a ratio to the baseline's Enter to paint, a step reaches")
        print(f"  another in {typical / baseline_enter:.2f}x, and all in {last / baseline_enter:.2f}x")
        print(
            f"A player takes at most {max(map(peak_megabytes, children)):.1f} MB, and {idle:.2%} of a core when idle"
        )


async def painted(screen: Screen, text: str) -> float:
    seen = b""
    async with asyncio.timeout(30):
        while text.encode() not in unstyled(seen):
            seen += await screen.stdout.read(1 << 16)
    return time.perf_counter()


def _children(parent: int) -> Iterator[int]:
    for stat in Path("/proc").glob("[0-9]*/stat"):
        if stat.exists() and int(stat.read_text().rpartition(")")[2].split()[1]) == parent:
            yield int(stat.parent.name)
