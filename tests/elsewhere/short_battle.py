"""Plays a short battle in each rule set, and tries what differs between machines.

It needs only Warledger itself, so that it can be run on any Python: `python -m tests.elsewhere.short_battle`.
"""

import asyncio
import json
import os
import platform
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import asyncssh

from rules.games.registry import RULE_SETS
from rules.play.game import Game
from tests.screen import tracker
from tracker.core.starting.examples import make_demo


def warledger(*arguments, status=0):
    done = subprocess.run([sys.executable, "-m", "tracker", *map(str, arguments)], capture_output=True)
    said = (done.stdout + done.stderr).decode()
    assert done.returncode == status, said
    assert "Traceback" not in said, said
    return said


async def play(save):
    async with tracker(save) as screen:
        step = screen.ledger.step
        await screen.command("note Łucja's move")
        await screen.command("secret an ambush")
        for _ in range(4):
            await screen.command(next(each.line for each in Game(screen.battle).actions() if not each.needs))
            await screen.press(*["enter"] * bool(screen.battle.waiting))
        assert screen.ledger.step >= step + 6, screen.text
        step = screen.ledger.step
    assert json.loads(warledger("show", save, "--json"))["step"] == step


def piped_output_keeps_its_letters(save):
    assert "Łucja" in warledger("log", save)
    warledger("report", save, "-o", save.with_suffix(".html"))


async def an_open_save_is_repaired(save):
    async with tracker(save):
        data = bytearray(save.read_bytes())
        data[len(data) // 2] ^= 1
        with save.open("r+b") as file:
            file.write(data)
        warledger("repair", save)
    assert "Łucja" in warledger("log", save)


def impossible_names_are_explained(save):
    for name in ("con", "what if?"):
        assert "Windows" in warledger("branch", save, name, status=2)


async def a_player_joins_the_trackers_server(save):
    passphrase = re.search(r"Passphrase: (\S+)", warledger("invite", save, "referee"))[1]
    async with tracker(save) as screen:
        await screen.command("serve port=0")
        port = int(re.search(r"port (\d+)", screen.text)[1])
        await screen.press("escape")
        await asyncio.sleep(2)  # long enough for a server that thinks its tracker has gone to stop
        login = {"username": "referee", "password": passphrase, "client_keys": None, "agent_path": None}
        async with asyncssh.connect("127.0.0.1", port, known_hosts=None, config=None, **login) as player:
            terminal = await player.create_process(term_type="xterm", term_size=(100, 30), encoding=None)
            await terminal.stdout.readuntil(b"Queue")
            terminal.stdin.write(b"\x1b")
            await asyncio.sleep(1)  # a lone Escape is known only by the pause after it
            terminal.stdin.write(b":note heard\r")
            assert await screen.shows("Note: heard")
        await screen.command("unserve")


async def main(folder):
    os.environ["WARLEDGER_HOME"] = str(folder)
    for rules in RULE_SETS:
        await play(save := make_demo(rules))
    await play(save := make_demo("swm-mass", mapped=True))
    piped_output_keeps_its_letters(save)
    await an_open_save_is_repaired(save)
    if os.name == "nt":
        impossible_names_are_explained(save)
    await asyncio.wait_for(a_player_joins_the_trackers_server(save), 120)
    print(f"Played on Python {platform.python_version()}, {platform.system()}.")


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        asyncio.run(main(Path(scratch)))
