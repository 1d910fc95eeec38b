"""Playing through a link, against the real server on loopback."""

import re
import subprocess

import pytest

from tests.forces import force
from tests.served import fetch, link_path, served, ssh
from tests.tracker.hosting.friend import Friend
from tracker.core.truth.history import History


def test_a_link_has_its_seats_sight_and_rights_and_is_kept_only_as_a_hash(members, warledger, home):
    warledger("do", "hoth", "hide boss", 'correct red name="<img src=x>"', "secret A trap")
    path, own = link_path(warledger("invite", "hoth", "rebels", "--link")), {"X-Warledger": "1"}
    assert not any(path[3:].encode() in file.read_bytes() for file in home.rglob("*") if file.is_file())
    with served("hoth") as server:
        status, text, headers = fetch(server, path)
        assert status == 200
        assert headers["Referrer-Policy"] == "no-referrer"
        assert re.findall("Boss|trap|<img", text) == []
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
        assert "Battle over" in await page.inner_text("#top")
        assert saw_odds is True
        warledger("member", "remove", "bob")
        await page.wait_for_selector("text=has been revoked")
