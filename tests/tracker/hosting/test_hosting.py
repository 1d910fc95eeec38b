"""The real server on loopback, with asyncssh's client for detail and OpenSSH's for the real thing."""

import asyncio
import json
import os
import re
import signal
import subprocess
import sys
from contextlib import AsyncExitStack

import asyncssh
import pytest

from tests.program import WARLEDGER
from tests.screen import tracker
from tests.terminal import Terminal
from tracker.core.truth.history import History


@pytest.fixture
def server(hoth):
    command = [*WARLEDGER, "serve", "hoth", "--port", "0", "--until-input-closes"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        yield server
        server.communicate()
    assert server.returncode == 0


@pytest.fixture
def port(server):
    return int(re.search(r"port (\d+)", server.stdout.readline())[1])


@pytest.fixture
def invite(warledger):
    return lambda *more: re.search(r"Passphrase: (\S+)", warledger("invite", "hoth", *more).out)[1]


def connect(port, seat, password=None, key=None):
    return asyncssh.connect(
        "127.0.0.1", port, username=seat, password=password, client_keys=key,
        known_hosts=None, config=None, agent_path=None,
    )  # fmt: skip


async def screen_of(connection):
    return await connection.create_process(term_type="xterm", term_size=(100, 30), encoding=None)


async def until(screen, text):
    seen = b""
    async with asyncio.timeout(30):
        while text.encode() not in re.sub(rb"\x1b\[[0-9;]*m", b"", seen):
            seen += (more := await screen.stdout.read(1 << 16))
            assert more, f"it ended before {text!r}"
    return seen


async def test_one_command_has_the_statuses_of_do_and_is_never_a_shell(port, invite, warledger, tmp_path):
    warledger("do", "hoth", "initiative first=rebels", "hide boss")
    async with connect(port, "rebels", invite("rebels", "--name", "Ann")) as ann:
        lines = (
            "activate red",
            "activate alpha",
            "ls; touch owned",
            "note $(touch owned) it's",
            "log --as referee",
        )
        results = [await ann.run(line) for line in lines]
        assert [result.exit_status for result in results] == [0, 1, 2, 0, 0]
        assert results[0].stdout == "#3 Red activates\n"
        assert "Note: $(touch owned) it's — rebels/Ann" in results[4].stdout
        assert "Boss" not in results[4].stdout
        assert len(json.loads((await ann.run("show --json")).stdout)["units"]) == 6
        assert (await ann.run(stdin=asyncssh.DEVNULL)).exit_status == 2, "the tracker needs a terminal"
    assert not (tmp_path / "owned").exists()


async def test_a_credential_opens_one_seat_of_one_battle(port, invite, warledger, tmp_path, hoth, home):
    key = asyncssh.generate_private_key("ssh-ed25519")
    key.write_public_key(tmp_path / "ann.pub")
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(port, "rebels", key=key)
    warledger("new", "endor", "--force", "empire.toml", "--force", "rebels.toml")
    warledger("invite", "endor", "referee", "--key", "ann.pub")
    warledger("invite", "hoth", "rebels", "--key", "ann.pub")
    passphrase = invite("spectator")
    for seat, credential in (("referee", {"key": key}), ("referee", {"password": passphrase})):
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(port, seat, **credential)
    async with connect(port, "rebels", key=key) as ann:
        assert (await ann.run("note here")).exit_status == 0
    assert not any(passphrase.encode() in file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert {
        file.stat().st_mode & 0o077 for file in (home / "hosting").glob("[!.]*") if file.suffix != ".serving"
    } == {0}


async def test_wrong_passphrases_shut_the_door_for_a_while(port, invite):
    passphrase = invite("rebels")
    guesses = await asyncio.gather(
        *(connect(port, "rebels", f"guess-{n}") for n in range(5)), return_exceptions=True
    )
    assert all(isinstance(each, asyncssh.PermissionDenied) for each in guesses)
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(port, "rebels", passphrase)


async def test_there_is_no_sftp_no_forwarding_and_no_host_file(port, invite):
    async with connect(port, "referee", invite("referee")) as referee:
        for attempt in (
            referee.start_sftp_client,
            lambda: referee.open_connection("127.0.0.1", port),
            lambda: referee.forward_remote_port("127.0.0.1", 0, "127.0.0.1", port),
        ):
            with pytest.raises((asyncssh.Error, asyncssh.ChannelListenError)):
                await attempt()
        assert (await referee.run("reinforce rebels.toml")).exit_status == 2


async def test_connections_are_capped(port, invite):
    passphrase = invite("spectator")
    async with AsyncExitStack() as stack:
        for _ in range(32):
            await stack.enter_async_context(connect(port, "spectator", passphrase))
        with pytest.raises(asyncssh.DisconnectError, match="The table is full, with 32 connections"):
            await connect(port, "spectator", passphrase)


async def test_a_player_with_many_keys_is_still_asked_for_his_passphrase(port, invite):
    keys = [asyncssh.generate_private_key("ssh-ed25519") for _ in range(20)]
    async with connect(port, "rebels", invite("rebels"), keys) as ann:
        assert (await ann.run("note here")).exit_status == 0


async def test_an_empty_seat_is_an_error_over_ssh_too(port, invite):
    for seat in ("referee", "rebels"):
        async with connect(port, seat, invite(seat)) as guest:
            results = [await guest.run(line) for line in ("log --as=", "show --as ''")]
            assert [(each.exit_status, each.stdout) for each in results] == [(2, ""), (2, "")]


def test_inviting_a_name_again_says_that_it_replaces_the_invitation(hoth, warledger):
    assert "replaces" not in warledger("invite", "hoth", "rebels", "--name", "Ann").out
    assert "replaces" not in warledger("invite", "hoth", "rebels", "--name", "Bo").out
    again = warledger("invite", "hoth", "rebels", "--name", "ann").out
    assert "replaces the earlier invitation of rebels/Ann, whose passphrase no longer works" in again


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
async def test_a_signal_gives_the_players_their_terminals_back(name, server, port, invite):
    async with connect(port, "rebels", invite("rebels")) as ann:
        screen = await screen_of(ann)
        await until(screen, "Alpha")
        server.send_signal(getattr(signal, name))
        ending = await screen.wait()
    assert ending.stdout.endswith(b"\x1b[?1049l")
    assert b"stopped serving" in ending.stderr


async def test_escape_reaches_a_players_tracker_and_q_ends_it(port, invite):
    async with connect(port, "rebels", invite("rebels")) as ann:
        screen = await screen_of(ann)
        await until(screen, "Alpha")
        screen.stdin.write(b":")
        await until(screen, "History")
        screen.stdin.write(b"\x1b")
        await until(screen, "Help")
        screen.stdin.write(b"q")
        assert (await screen.wait(timeout=30)).exit_status == 0


def test_a_session_ends_when_its_server_has_gone(hoth):
    with History.open(hoth) as history:
        job = {
            "save": str(hoth),
            "battle": history.save.start.battle,
            "seat": "rebels",
            "name": "",
            "command": None,
        }
    environment = {**os.environ, "TEXTUAL_DRIVER": "tracker.hosting.driver:SessionDriver"}
    command = [sys.executable, "-m", "tracker.cli.ssh_session", json.dumps(job)]
    ended = subprocess.run(command, input=b"", capture_output=True, env=environment, timeout=60)
    assert ended.returncode == 1
    assert ended.stderr == b""


async def test_a_player_is_rung_for_his_turn_and_shown_out_when_revoked(port, invite, warledger):
    async with connect(port, "rebels", invite("rebels", "--name", "Ann")) as ann:
        screen = await screen_of(ann)
        await until(screen, "Waiting for the referee")
        warledger("do", "hoth", "initiative first=rebels")
        assert b"\a" in await until(screen, "YOUR TURN")
        screen.change_terminal_size(10**6, 10**6)
        screen.stdin.write(b"\xff\xfen")
        await until(screen, "rebels/Ann · step 2")
        warledger("uninvite", "hoth", "rebels", "--name", "ann")
        assert b"revoked" in (await screen.wait()).stderr


def test_the_whole_tracker_through_openssh(port, warledger, tmp_path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "id"], check=True)
    assert warledger("invite", "hoth", "empire", "--key", "id").status == 2, "that is the private key"
    assert f"ssh -p {port} empire@127.0.0.1" in warledger("invite", "hoth", "empire", "--key", "id.pub").out
    options = [
        "-oIdentitiesOnly=yes",
        "-oStrictHostKeyChecking=accept-new",
        f"-oUserKnownHostsFile={tmp_path}/known",
    ]
    with Terminal(
        ["ssh", "-F", "none", *options, "-i", "id", "-p", str(port), "empire@127.0.0.1"]
    ) as terminal:
        terminal.seconds_until("Alpha")
        terminal.send("x")
        terminal.seconds_until("#1 Alpha loses Trooper")
        terminal.send("q")
        terminal.seconds_until("\x1b[?1049l")
    assert warledger.json("log", "hoth")["steps"][0]["actor"] == "empire"


async def test_the_referee_hosts_from_inside_the_tracker(hoth):
    async with tracker(hoth) as screen:
        await screen.command("serve port=0")
        port = int(re.search(r"port (\d+)", screen.words("popup"))[1])
        await screen.press("escape")
        await screen.command("invite rebels name=Ann")
        passphrase = re.search(r"Passphrase: (\S+)", screen.words("popup"))[1]
        async with connect(port, "rebels", passphrase) as ann:
            await ann.run("note Hello")
            await screen.press("escape")
            assert await screen.shows("serving 1 · step 1")
            await screen.press("q")
            assert "disconnects rebels/Ann" in screen.words("popup")
            await screen.press("escape", "W")
            assert "rebels/Ann connected from 127.0.0.1" in screen.words("popup")
            await screen.press("escape")
            await screen.command("unserve")
            await asyncio.wait_for(ann.wait_closed(), 10)


async def test_the_referee_is_told_where_players_join_and_when_they_come_and_go(hoth, invite):
    passphrase = invite("rebels", "--name", "Ann")
    async with tracker(hoth) as screen:
        await screen.command("serve port=0")
        port = int(re.search(r"ssh -p (\d+) rebels@127.0.0.1", screen.words("popup"))[1])
        await screen.press("escape")
        async with connect(port, "rebels", passphrase):
            assert await screen.shows("rebels/Ann has joined.")
        assert await screen.shows("rebels/Ann has left.")
        assert "serving 0" in screen.text


async def test_a_player_who_stops_reading_holds_nobody_up_and_may_come_back(port, invite, warledger):
    passphrase = invite("rebels")
    async with connect(port, "rebels", passphrase) as stalled, connect(port, "rebels", passphrase) as other:
        frozen = await stalled.create_process(
            term_type="xterm", term_size=(400, 150), encoding=None, window=1024
        )
        frozen.stdin.write(b"zz" * 200)
        screen = await screen_of(other)
        await until(screen, "Alpha")
        assert warledger("do", "hoth", "note Still going").status == 0
        await until(screen, "Still going")
    async with connect(port, "rebels", passphrase) as again:
        await until(await screen_of(again), "Still going")
