import json
import queue
import re
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from textual import events

from rules.play.actions import waiting_on
from saves.library.forces import EXAMPLES
from saves.library.members import Members
from tests.forces import EMPIRE, force
from tests.screen import Screen, tracker
from tests.served import call, make_key, served, ssh
from tests.terminal import Terminal
from tests.tracker.hosting.test_two_friends import Friend
from tracker.club.armies import Armies
from tracker.core.truth.history import History
from tracker.tui.app import Warledger
from tracker.tui.menus.lobby import LobbyScreen


@pytest.fixture
def members(warledger, hoth):
    for name in ("ann", "bob"):
        assert warledger("member", "add", name, "--key", make_key(name)).status == 0
    warledger("invite", "hoth", "rebels", "--member", "ann")


@pytest.fixture
def listener():
    """A notice service on loopback. It gives its address, and the bodies that reach it."""
    bodies = queue.Queue()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            bodies.put(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["message"])
            self.send_response(200)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as service:
        threading.Thread(target=service.serve_forever, daemon=True).start()
        yield f"json://127.0.0.1:{service.server_port}/", bodies
        service.shutdown()


def link_path(printed):
    return re.search(r"http://[^/]+(\S+)", printed.out)[1]


def fetch(server, path, body=None, **headers):
    request = Request(f"http://127.0.0.1:{server.web}{path}", body and json.dumps(body).encode(), headers)
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=30) as response:
            return response.status, response.read().decode(), response.headers
    except HTTPError as error:
        return error.code, error.read().decode(), error.headers


def test_a_member_reaches_her_own_battles_and_no_other(members, warledger, home):
    warledger("new", "endor", "--force=empire.toml", "--force=rebels.toml")
    with served() as server:
        warledger("do", "hoth", "initiative first=rebels", "hide boss")
        assert call("ann", server, 'do hoth "activate red" "say hello"')[0] == 0
        [battle] = json.loads(call("ann", server, "status --json")[1])["battles"]
        assert battle == {"name": "hoth", "seat": "rebels", "your_move": True, "step": 3, "over": False}
        assert "Boss" not in call("ann", server, "show hoth --as referee")[1]
        assert call("ann", server, "do hoth activate alpha")[0] == 1
        for name in ("endor", str(home / "endor.battle"), "../home/endor"):
            status, said = call("ann", server, f"show {name}")
            assert (status, "There is no battle of yours" in said) == (2, True)
        warledger("invite", "endor", "spectator", "--member", "everyone")
        assert [call("bob", server, line)[0] for line in ("show endor", "do endor note x", "log hoth")] == [
            0,
            1,
            2,
        ]
        warledger("member", "remove", "ann")
        assert call("ann", server, "status")[0] == 255
        assert re.match(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d ann has joined", server.process.stdout.readline())


def test_members_upload_armies_and_challenge_each_other_with_no_host(members, home):
    with served() as server:
        assert "3 units" in call("ann", server, "upload mine", EMPIRE.encode())[1]
        assert (
            call("bob", server, "upload sheet", (EXAMPLES / "swm-mass" / "template.csv").read_bytes())[0] == 0
        )
        assert "can't name an army" in call("bob", server, "upload ../ann/mine", EMPIRE.encode())[1]
        assert "over the limit" in call("bob", server, "upload big", b"x" * 6_000_000)[1]
        assert "no army of yours" in call("bob", server, "challenge ann ambush mine")[1]
        assert call("ann", server, "challenge bob ambush mine")[0] == 0
        assert call("ann", server, "accept bob mine")[0] == 2, "it is for bob to accept"
        assert call("bob", server, "accept ann ridge-partisans") == (0, "The battle is ann-v-bob.\n")
        assert call("bob", server, "do ann-v-bob", b"deploy\ndone\n")[0] == 0
        assert json.loads(call("ann", server, "show ann-v-bob --json")[1])["waiting_on"] == ["ann"]


@pytest.mark.slow
def test_a_member_runs_her_own_army_in_a_campaign_and_sits_in_its_battles(members, warledger):
    warledger("new", "spring", "--campaign", "--force=empire.toml", "--force=rebels.toml")
    warledger("invite", "spring", "empire", "--member", "bob")
    warledger("do", "spring", "kill beta 2", "pay empire 50", "fight empire rebels name=ford units=alpha")
    Armies("bob").upload("more", force("x", more="trooper = 8").encode(), None)
    with served() as server:
        lines = (
            "do spring refill beta",
            "do spring buy more",
            "do ford kill alpha",
            "do spring disband red",
            "do spring buy empire.toml",
        )
        assert [call("bob", server, line)[0] for line in lines] == [0, 0, 0, 1, 2]
    assert warledger.json("show", "spring")["sides"][0]["treasury"] == 0, "10 to refill, and 40 to buy"


async def test_the_lobby_by_keys(members, warledger, tmp_path):
    async def lobby(name):
        return Warledger(first=LobbyScreen(Members().named(name)), remote=True).run_test(size=(80, 24))

    async with await lobby("bob") as pilot:
        screen = Screen(pilot)
        await screen.press("b", "enter", *"Mine", "escape", "a", "enter", "s", "i")
        assert await screen.shows("Files can't be read from here")
        screen.app.post_message(events.Paste(str(tmp_path / "rebels.toml")))
        await screen.press("q")
        assert await screen.shows("1 unit, 12 figures")
        await screen.press("c", "enter", "enter", *"cross", "enter", "enter")
        assert "To ann" in screen.text
    async with await lobby("ann") as pilot:
        screen = Screen(pilot)
        await screen.press("down", "enter", "enter")
        assert await screen.shows("The crossroads")
        await screen.press("escape", "q")
        assert await screen.shows("bob-v-ann            YOUR MOVE")
        await screen.press("down", "enter")
        assert await screen.shows("2 Queue")
        warledger("uninvite", "hoth", "rebels", "--name", "ann")
        assert await screen.shows("You no longer have a seat in hoth")


@pytest.mark.slow
def test_a_notice_comes_once_for_a_turn_and_a_failing_service_is_logged(members, warledger, listener):
    address, bodies = listener
    warledger("member", "add", "ann", "--key", "ann.pub", "--notify", address)
    assert warledger("member", "add", "cat", "--notify", "nonsense").status == 2
    with served() as server:
        warledger("do", "hoth", "initiative first=rebels")
        assert bodies.get(timeout=30) == "It is your move in hoth."
        warledger("do", "hoth", "activate red", "note Hello")
        assert "was sent" in server.process.stdout.readline()
    with served() as server:
        warledger("do", "hoth", "activate gold", "activate alpha", "activate beta")
        assert (bodies.get(timeout=30), bodies.empty()) == ("It is your move in hoth.", True)
        assert "was sent" in server.process.stdout.readline()
        warledger("member", "add", "bob", "--notify", address.replace("json:", "jsons:"))
        warledger("invite", "hoth", "rebels", "--member", "bob")
        assert "The notice to bob about hoth failed" in server.process.stdout.readline()
        assert bodies.empty()


def test_a_link_has_its_seats_sight_and_rights_and_is_kept_only_as_a_hash(members, warledger, home):
    warledger("do", "hoth", "hide boss", 'correct red name="<img src=x>"', "secret A trap")
    path, own = link_path(warledger("invite", "hoth", "rebels", "--link")), {"X-Warledger": "1"}
    assert not any(path[3:].encode() in file.read_bytes() for file in home.rglob("*") if file.is_file())
    with served("hoth") as server:
        status, text, headers = fetch(server, path)
        assert (status, headers["Referrer-Policy"], re.findall("Boss|trap|<img", text)) == (
            200,
            "no-referrer",
            [],
        )
        assert [
            fetch(server, f"{path}/do", {"line": line, "seen": 3}, **own)[0]
            for line in ("kill alpha", "kill red")
        ] == [409, 200]
        assert fetch(server, f"{path}/do", {"line": "kill red"})[0] == 403
        assert (
            fetch(server, f"{path}/do", {"line": "kill red"}, **own, **{"Sec-Fetch-Site": "cross-site"})[0]
            == 403
        )
        assert fetch(server, f"{path}/do", {"line": "undo", "seen": 3}, **own)[0] == 409
        assert fetch(server, f"{path}/do", {"line": "x" * 50_000}, **own)[0] == 413
        assert fetch(server, f"{path}x")[0] == 404
        warledger("uninvite", "hoth", "rebels")
        assert fetch(server, path)[0] == 404
    assert warledger.json("show", "hoth")["step"] == 4


@pytest.mark.slow
async def test_ssh_and_a_phone_play_a_scenario_to_its_end_through_a_killed_server(
    members, warledger, home, page, tmp_path
):
    for side in ("north", "south"):
        (tmp_path / f"{side}.toml").write_text(force(side, **{f"{side}ers": "trooper = 10"}))
    settings = ("--scenario=pump-house", "--set=referee=false", "--set=rounds=3", "--seed=1")
    warledger("new", "ford", "--force=north.toml", "--force=south.toml", *settings)
    warledger("invite", "ford", "north", "--member", "ann")
    warledger("invite", "ford", "south", "--member", "bob")
    saw_odds = False

    async def play(server, steps):
        nonlocal saw_odds
        with subprocess.Popen(
            [*ssh("ann", server.port), "do ford"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as client:
            ann = Friend(client)
            for _ in range(steps):
                shown = ann.ask("show --json")
                await page.wait_for_selector(f"body[data-step='{shown['step']}']")
                if shown["over"]:
                    return
                if "north" in shown["waiting_on"]:
                    lines = [each["command"] for each in ann.ask("actions --json")["actions"]]
                    ann.ask(
                        min(
                            lines, key=lambda line: not line.startswith(("deploy", "first", "shoot", "done"))
                        ),
                        "show --json",
                    )
                    continue
                buttons = page.locator("#actions button:visible")
                shots = buttons.filter(has_text="Shoot")
                if await shots.count():
                    await shots.first.locator("small:not(:empty)").wait_for()
                    saw_odds = True
                async with page.expect_response("**/do") as answer:
                    await (shots if await shots.count() else buttons).first.click()
                assert (await answer.value).ok

    with served() as server:
        await page.goto(f"http://127.0.0.1:{server.web}{link_path(warledger('member', 'link', 'bob'))}")
        await page.click("text=ford: your move")
        await play(server, 7)
        assert await page.evaluate("document.documentElement.scrollWidth") == 390
        server.process.kill()
    await page.wait_for_selector("text=Not connected")
    with served(port=server.port, web=server.web) as server:
        with History.open(home / "ford.battle") as history:
            assert history.step == 7
        await page.wait_for_selector("text=Not connected", state="hidden")
        await page.fill("#say input", "<b>Back</b>")
        await page.click("text=Send")
        await page.wait_for_selector("text=south/bob: <b>Back</b>")
        await play(server, 80)
        assert ("Battle over" in await page.inner_text("#top"), saw_odds) == (True, True)
        warledger("member", "remove", "bob")
        await page.wait_for_selector("text=has been revoked")


def test_the_lobby_opens_through_openssh(members):
    with served() as server, Terminal(ssh("ann", server.port)) as terminal:
        terminal.seconds_until("YOUR BATTLES")
        terminal.send("\r")
        terminal.seconds_until("2 Queue")
        terminal.send("q")
        terminal.seconds_until("Challenge a member")


async def test_the_tracker_shows_a_link_as_a_qr_code(hoth):
    async with tracker(hoth, size=(80, 24)) as screen:
        await screen.command("invite spectator link")
        assert "█▀▀▀▀▀█" in screen.text
        await screen.press("tab")
        assert "http://" in screen.text


def test_a_campaign_battle_against_the_computer_over_ssh_leaks_nothing(warledger, home, listener):
    """Ann plays a scenario by its hints. The computer's Zyx is hidden, and comes too late to act."""
    address, notices = listener
    for side, units in (
        ("north", {"red": "trooper = 10"}),
        ("south", {"gold": "trooper = 8", "zyx": "hero = 1"}),
    ):
        Path(f"{side}.toml").write_text(force(side, **units))
    warledger("member", "add", "ann", "--key", make_key("ann"), "--notify", address)
    options = ("--force=north.toml", "--force=south.toml", "--set=referee=false", "--set=rounds=1")
    warledger("new", "spring", "--campaign", *options)
    warledger("invite", "spring", "north", "--member", "ann")
    warledger("do", "spring", "computer south", "hide zyx", "fight north south name=ford scenario=crossroads")
    assert warledger("do", "ford", "reserve zyx round=3", "set rounds=1", "secret Zyx is coming").status == 0
    page = link_path(warledger("invite", "ford", "north", "--link"))
    with served() as server, History.open(home / "ford.battle") as battle:
        seen = [notices.get(timeout=30), call("ann", server, "do ford say Good luck")[1]]
        while battle.save.refresh() or not battle.battle.over:
            if "north" not in waiting_on(battle.battle):
                time.sleep(0.05)
                continue
            seen += [hints := warledger("do", "ford", "--as", "north", "hint").out, fetch(server, page)[1]]
            seen += [call("ann", server, "do ford", hints.split("  ")[0].encode())[1]]
        assert warledger("do", "spring", "collect").status == 0
        lines = (
            "do ford hint south",
            "review ford",
            "log ford --details",
            "report ford",
            "show spring",
            "report spring",
        )
        answers = [call("ann", server, line) for line in lines]
    answers += [warledger("simulate", "ford", "--at=4", "--runs=2", "--as=north")[:2]]
    assert [status for status, _ in answers] == [0] * 7
    assert (
        "south/computer" in warledger("log", "ford", "--json").out and "Zyx" in warledger("show", "ford").out
    )
    assert [text for text in (*seen, *(text for _, text in answers)) if "zyx" in text.casefold()] == []
