"""What the tracker does when another program writes over its save, or takes it away."""

import pytest

from rules.state.errors import NotUnderstood
from saves.disk.errors import FileProblem
from saves.library.forces import card_table_path, keep_card_table
from tests.screen import tracker
from tracker.tui.config import config_path, save_theme


def copy_over(save, data):
    with save.open("r+b") as file:
        file.write(data)
        file.truncate()


def rename_over(save, data):
    save.with_name("incoming").write_bytes(data)
    save.with_name("incoming").replace(save)


@pytest.mark.parametrize("put", [copy_over, rename_over])
async def test_an_older_copy_is_announced_and_the_steps_are_kept_beside_it(warledger, hoth, put):
    warledger("do", "hoth", "kill red")
    older = hoth.read_bytes()
    warledger("do", "hoth", "kill red", "kill red")
    async with tracker(hoth) as screen:
        await screen.press("x")
        whole = hoth.read_bytes()
        put(hoth, older)
        assert await screen.shows("The save was replaced")
        assert "at step 4, is kept beside it as hoth-step-4.battle" in screen.words("popup")
        assert "saved · step 1" in screen.text
    assert hoth.with_stem("hoth-step-4").read_bytes() == whole
    assert hoth.read_bytes() == older


@pytest.mark.parametrize("put", [copy_over, rename_over])
async def test_a_newer_copy_is_just_followed(warledger, hoth, put):
    older = hoth.read_bytes()
    warledger("do", "hoth", "kill red", "kill red")
    newer = hoth.read_bytes()
    hoth.write_bytes(older)
    async with tracker(hoth) as screen:
        put(hoth, newer)
        assert await screen.shows("saved · step 2")
    assert [each.name for each in hoth.parent.glob("*.battle")] == ["hoth.battle"]


async def test_something_else_in_its_place_is_not_called_saved(hoth):
    async with tracker(hoth) as screen:
        await screen.press("x")
        whole = hoth.read_bytes()
        rename_over(hoth, b"a shopping list")
        assert await screen.shows("NOT SAVED")
    assert hoth.with_stem("hoth-step-1").read_bytes() == whole


@pytest.mark.parametrize("take", [lambda save: save.unlink(), lambda save: save.rename("x.battle")])
async def test_a_save_that_has_gone_is_not_called_saved_and_can_be_written_again(warledger, hoth, take):
    async with tracker(hoth) as screen:
        await screen.press("x")
        take(hoth)
        assert await screen.shows("NOT SAVED · step 1")
        await screen.press("x", "escape")
        assert "ctrl+s Write it again" in screen.text
        await screen.press("q")
        assert "has not been written again" in screen.words("popup")
        await screen.press("escape", "ctrl+s", "x")
        assert "saved · step 2" in screen.text
    assert warledger.json("show", "hoth")["step"] == 2


def test_no_screen_writes_over_a_save(hoth):
    card_table_path().parent.mkdir()
    for path, write in (
        (card_table_path(), lambda: keep_card_table("army.csv")),
        (config_path(), lambda: save_theme("nord")),
    ):
        path.write_bytes(hoth.read_bytes())
        with pytest.raises((FileProblem, NotUnderstood)):
            write()
        assert path.read_bytes() == hoth.read_bytes()
