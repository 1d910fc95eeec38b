"""The manual's `ssh` lines, as a real shell passes them to the real client."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from docs.following import GUIDES, blocks
from tests.forces import REBELS
from tests.served import call, make_key, served, ssh

SHELLS = ["sh", *filter(shutil.which, ["pwsh"])]


def ssh_lines(page):
    return [line for block in blocks(page, "sh") for line in block.splitlines() if "ssh -p" in line]


def run_in(shell, line, user, server):
    """The line is run as it is written. The `ssh` that it finds puts the test's address in place of its own."""
    Path("bin").mkdir(exist_ok=True)
    client = shlex.join([shutil.which("ssh"), *ssh(user, server.port)[1:]])
    Path("bin/ssh").write_text(f'#!/bin/sh\nshift 3\nexec {client} "$@"\n')
    Path("bin/ssh").chmod(0o755)
    environment = {**os.environ, "PATH": f"{Path('bin').absolute()}:{os.environ['PATH']}"}
    done = subprocess.run([shell, "-c", line], env=environment, input="", capture_output=True, text=True)
    assert done.returncode == 0, (line, done.stderr)


def test_no_line_has_a_redirection_that_powershell_lacks():
    lines = [line for page in GUIDES.parent.rglob("*.md") for line in ssh_lines(page)]
    assert [line for line in lines if "<" in line] == []


@pytest.mark.parametrize("shell", SHELLS)
def test_the_lines_for_play_by_post(warledger, hoth, shell):
    warledger("invite", "hoth", "rebels", "--key", make_key("rebels"))
    warledger("do", "hoth", "table 48 48", "initiative first=rebels")
    Path("my-moves.txt").write_text("note By post\n")
    with served("hoth") as server:
        for line in ssh_lines(GUIDES.parent / "hosting.md"):
            run_in(shell, line, "rebels", server)
    assert "Your move" in warledger("log", "hoth").out
    assert "By post" in Path("ford.html").read_text("utf-8")


@pytest.mark.parametrize("shell", SHELLS)
def test_the_lines_for_a_member(warledger, hoth, shell):
    warledger("member", "add", "ann", "--key", make_key("ann"))
    settings = ("--scenario=pump-house", "--set=referee=false")
    warledger("new", "ford", "--force=empire.toml", "--force=rebels.toml", *settings)
    warledger("invite", "ford", "empire", "--member", "ann")
    Path("my-army.toml").write_text(REBELS)
    with served() as server:
        for line in ssh_lines(GUIDES.parent / "club.md"):
            run_in(shell, line, "ann", server)
        assert "raiders" in call("ann", server, "status")[1]
    assert warledger.json("show", "ford")["waiting_on"] == ["rebels"]


def test_commands_that_have_lost_their_quotes_get_advice(warledger, hoth):
    warledger("invite", "hoth", "rebels", "--key", make_key("rebels"))
    with served("hoth") as server:
        assert "'single quotes'" in call("rebels", server, "do deploy done")[1]
