"""House numbers on the screens: changing them for a new battle, keeping them, and choosing a set."""

import pytest

from tests.screen import tracker
from tracker.core.starting.examples import make_campaign_demo

TO_HOUSE_NUMBERS = ("n", *["tab"] * 7)


@pytest.fixture
def thursday(home):
    folder = home / "options" / "swm-mass"
    folder.mkdir(parents=True)
    (folder / "thursday.toml").write_text("cover_bonus = 2\n")
    return folder


async def test_the_numbers_are_behind_one_entry():
    async with tracker() as screen:
        await screen.press(*TO_HOUSE_NUMBERS)
        assert await screen.shows("the rules' own")
        assert "Cover bonus" not in screen.text


async def test_a_number_is_changed_for_a_new_battle():
    async with tracker() as screen:
        await screen.press(*TO_HOUSE_NUMBERS, "enter", "down", "3")
        assert await screen.shows("house rule, in place of 2")
        await screen.press("enter")
        assert await screen.shows("Round 1")
        assert screen.battle.options["activations"] == 3


async def test_a_set_is_chosen_for_a_new_battle(thursday):
    async with tracker() as screen:
        await screen.press(*TO_HOUSE_NUMBERS, "right", "ctrl+n")
        assert await screen.shows("Round 1")
        assert screen.battle.options["cover_bonus"] == 2


async def test_the_screen_opens_with_the_usual_set(thursday):
    (thursday / "usual.txt").write_text("thursday\n")
    async with tracker() as screen:
        await screen.press("n")
        assert await screen.shows("house numbers: thursday")
        await screen.press("enter")
        assert await screen.shows("usual set, thursday")


async def test_a_broken_set_is_named_and_starts_nothing(thursday):
    (thursday / "thursday.toml").write_text("cover_bonus = 99\n")
    async with tracker() as screen:
        await screen.press(*TO_HOUSE_NUMBERS, "right", "ctrl+n")
        assert "can't be used" in screen.words("popup")


async def test_keep_writes_the_battles_set(home):
    async with tracker() as screen:
        await screen.press("n", "enter")
        assert await screen.shows("Round 1")
        await screen.press(":", *"set cover_bonus=2", "enter", ":", *"keep ours usual", "enter")
        assert await screen.shows("It is the usual set")
    assert "cover_bonus = 2" in (home / "options" / "swm-mass" / "ours.toml").read_text()


async def test_keep_writes_the_campaigns_set(home):
    async with tracker(make_campaign_demo()) as screen:
        await screen.command("set cover_bonus=2")
        await screen.command("keep ours")
        assert await screen.shows("--options ours")
    assert "cover_bonus = 2" in (home / "options" / "swm-mass" / "ours.toml").read_text()


async def test_a_campaign_does_not_keep_a_set_over_another(thursday):
    async with tracker(make_campaign_demo()) as screen:
        await screen.command("set cover_bonus=3")
        await screen.command("keep thursday")
        assert await screen.shows("overwrite")
    assert (thursday / "thursday.toml").read_text() == "cover_bonus = 2\n"
