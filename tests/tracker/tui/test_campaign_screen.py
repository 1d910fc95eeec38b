from pathlib import Path

import pytest

from saves.library.forces import library
from tests.forces import force
from tests.screen import tracker
from tracker.core.starting.examples import make_campaign_demo


async def test_four_players_run_a_three_night_season_by_keys_alone(warledger):
    library().mkdir(parents=True)
    for name in ("ann", "bob", "cat", "dan"):
        Path(library(), f"{name}.toml").write_text(force(name, **{f"{name}s": "trooper = 10"}))
    async with tracker() as screen:
        await screen.pilot.press("C")
        assert await screen.shows("New campaign")
        await screen.press(*"spring", *["down"] * 6, "space", "down", "space", "ctrl+n")
        assert await screen.shows("Pair the sides")
        await screen.command("set income=10")
        for _ in range(3):
            await screen.press("n", "enter")
            for _ in range(2):
                await screen.press("n")
                assert await screen.shows("2 Queue")
                await screen.press("x", "p", "1", "enter", "E", "enter", "escape", "Y")
                assert await screen.shows("What this changes")
                assert "0 killed, 1 lost" in screen.words("popup")
                await screen.press("enter")
        await screen.press("home", "2", "r", "enter")
        assert "for 15 points" in screen.words("log")
        await screen.press("P", "right", "enter")
        assert "promoted: hp +10" in screen.words("log")
        await screen.press("b", *"vash", "enter", "o")
        assert "Colonel Vash" in screen.pane("army")
        assert "Night 3" in screen.text
    assert [row["played"] for row in warledger.json("show", "spring")["table"]] == [3] * 4


async def test_a_battle_that_was_opened_by_itself_leads_to_its_campaign():
    async with tracker(make_campaign_demo().with_name("garrison-v-wardens.battle")) as screen:
        assert "Y takes it into ashfall-season" in screen.text
        await screen.press("Y")
        assert await screen.shows("Garrison beat Wardens 4–2")


@pytest.mark.parametrize("size", [(20, 6), (40, 20), (140, 40)])
async def test_every_key_is_safe_at_any_size(size):
    async with tracker(make_campaign_demo(), size=size) as screen:
        step = screen.app.screen.opened.step
        for key in "12pcfR$rxmXPEb?:4":
            await screen.press(key, "down", "escape", "escape")
        await screen.press("2", "enter", "escape", "4", "enter", "escape")
        assert screen.app.screen.opened.step == step
