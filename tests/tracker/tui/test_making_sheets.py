"""The key that makes sheets, in a battle, a campaign and the builder."""

import pytest

from rules.seats.seat import Seat
from saves.library.forces import load_force
from tests.screen import tracker
from tests.tracker.tui.building import builder
from tracker.core.library.drafts import ForceDraft
from tracker.core.starting.examples import make_campaign_demo


def armies_in(path):
    return path.read_text("utf-8").count("<h1>")


@pytest.mark.parametrize(("seat", "name", "armies"), [("referee", "hoth", 2), ("rebels", "hoth-rebels", 1)])
async def test_a_battle_makes_the_seats_sheets_and_says_where(hoth, home, seat, name, armies):
    path = home / "sheets" / f"{name}.html"
    async with tracker(hoth, seat=Seat(seat)) as screen:
        await screen.press("ctrl+o")
        assert str(path) in screen.words("popup").replace(" ", "")
    assert armies_in(path) == armies


async def test_a_second_sheet_leaves_the_first(hoth, home):
    async with tracker(hoth) as screen:
        await screen.press("ctrl+o", "escape", "ctrl+o")
    assert sorted(path.name for path in (home / "sheets").iterdir()) == ["hoth-2.html", "hoth.html"]


async def test_enter_opens_it_on_a_desktop(hoth, home, monkeypatch):
    opened = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("webbrowser.open", opened.append)
    async with tracker(hoth) as screen:
        await screen.press("ctrl+o", "enter")
    assert opened == [(home / "sheets" / "hoth.html").as_uri()]


async def test_a_guest_is_told_how_to_get_his_and_writes_nothing_at_the_host(hoth, home):
    async with tracker(hoth, seat=Seat("rebels", remote=True)) as screen:
        await screen.press("ctrl+o")
        assert "sheet --side rebels > army.html" in screen.words("popup")
    assert not (home / "sheets").exists()


async def test_a_campaign_makes_every_armys(home):
    async with tracker(make_campaign_demo()) as screen:
        await screen.press("ctrl+o")
    assert armies_in(home / "sheets" / "ashfall-season.html") == 4


async def test_the_builder_makes_one_of_a_force_that_is_not_saved(hoth, home):
    async with builder(ForceDraft.of(load_force("empire.toml"))) as screen:
        await screen.press("ctrl+o")
    assert armies_in(home / "sheets" / "the-empire.html") == 1
