import re

import pytest

from tests.forces import force
from tests.screen import tracker


async def test_home_resumes_and_replays_a_recent_battle(hoth):
    async with tracker() as screen:
        assert re.search(r"hoth +round 1 +\d{4}-\d\d-\d\d", screen.text)
        await screen.press("enter")
        assert await screen.shows("saved · step 0")
        await screen.press("x", "q")
        assert await screen.shows("RECENT BATTLES")
        await screen.press("r")
        assert await screen.shows("0/1")


async def test_home_opens_the_demo():
    async with tracker() as screen:
        await screen.press("d")
        assert await screen.shows("Test morale for Gold Team")


async def test_a_save_that_cannot_be_opened_says_why(home):
    home.mkdir()
    (home / "[b]junk.battle").write_text("junk")
    async with tracker() as screen:
        await screen.press("enter")
        assert "[b]junk" in screen.text
        assert "not a Warledger save" in screen.words("popup")


async def test_a_new_battle_from_the_examples_with_an_option():
    async with tracker() as screen:
        await screen.press("n")
        assert await screen.shows("First phase")
        await screen.press(*"yavin", *["tab"] * 8, "1", "enter")
        assert await screen.shows("yavin · saved")
        assert screen.battle.options["first_phase"] == 1
        assert len(screen.battle.units) == 20


async def test_a_new_battle_from_ones_own_files_one_of_them_illegal(hoth, tmp_path):
    (tmp_path / "few.toml").write_text(force("rebels", few="trooper = 2"))
    async with tracker() as screen:
        await screen.press("n")
        assert await screen.shows("First phase")
        await screen.press(*["tab"] * 6, *"nope", "enter")
        assert "no such file" in screen.text
        await screen.press("ctrl+u", *"emp", "tab", "enter", *"few.toml", "enter", "ctrl+n")
        assert "[squad-size]" in screen.words("popup")
        await screen.press("o")
        assert await screen.shows("Round 1")
        assert list(screen.battle.units) == ["alpha", "beta", "boss", "few"]


async def test_keys_typed_ahead_reach_the_screen_that_they_were_meant_for():
    async with tracker() as screen:
        await screen.press("n", *"ford", "down", "w", "enter", "ctrl+n", "x")
        assert await screen.shows("saved · step 1")
        assert screen.ledger.name == "ford"
        assert screen.battle.rules == "wotr-skirmish"


async def test_the_menus_show_their_cursor_and_ticks_without_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with tracker() as screen:
        await screen.press("j")
        assert "› s  Play a scenario" in screen.text
        await screen.press("n", *["down"] * 4, "space")
        assert await screen.shows("› [ ] Ashfall Garrison")
        await screen.press("ctrl+n")
        assert "at least two forces" in screen.words("popup")


async def test_an_options_file_fills_in_the_options(tmp_path):
    (tmp_path / "ours.toml").write_text("first_phase = 1\nmorale = false\n")
    async with tracker() as screen:
        await screen.press("n", "up", *"ours.toml", "enter", "enter")
        assert await screen.shows("Round 1")
        assert screen.battle.options["first_phase"] == 1
        assert screen.battle.options["morale"] is False


async def test_the_config_rebinds_keys_and_keeps_the_theme(hoth, home):
    config = home / "config.toml"
    config.write_text('# mine\nTheme = "Nord"\n[keys]\ncasualty = "Delete"\nundo = ["x"]\n')
    async with tracker(hoth) as screen:
        assert screen.app.theme == "nord"
        assert "delete Casualty" in screen.text
        await screen.press("delete", "delete", "x")
        assert screen.ledger.step == 1
        screen.app.theme = "textual-light"
        await screen.press()
    assert (
        config.read_text() == '# mine\nTheme = "textual-light"\n[keys]\ncasualty = "Delete"\nundo = ["x"]\n'
    )


@pytest.mark.parametrize("text", ["theme = ", 'theme = "plaid"', '[keys]\ncasulty = "c"', "keys = 3"])
async def test_a_bad_config_is_reported_and_the_defaults_serve(hoth, home, text):
    (home / "config.toml").write_text(text)
    async with tracker(hoth) as screen:
        await screen.press("x")
        assert screen.ledger.step == 1
        assert "config.toml was passed over" in screen.app.config.problem


async def test_from_the_home_screen_to_deploying_takes_four_keys():
    async with tracker() as screen:
        await screen.press("s")
        assert await screen.shows("A column is strung out")
        assert "◇" in screen.text
        await screen.press("enter")
        assert await screen.shows("After round 5, the highest score wins")
        await screen.press("enter", "n")
        assert "Round 1 of 5" in screen.text
        assert screen.ledger.entry(1).lines[0].text == "Empire deploys"
