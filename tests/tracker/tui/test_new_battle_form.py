"""The new-battle form's lists and tick boxes, and the menus under the mouse."""

from saves.library.forces import library
from tests.forces import REBELS
from tests.screen import tracker

MARKUP = "[@click=app.quit]x[/] [bold]y"


async def test_the_roles_are_swapped_and_the_referee_is_unticked():
    async with tracker() as screen:
        await screen.press("s", "down", "down", "right", "down", "space", "ctrl+n")
        assert list(screen.battle.scenario.roles.values()) == ["rebels", "empire"]
        assert screen.battle.options["referee"] is False


async def test_a_force_that_is_saved_in_the_builder_is_offered_and_ticked():
    async with tracker() as screen:
        await screen.press("b", "enter", *"Dune", "escape", "a", "enter", "s", "q", "n")
        assert "[x] Dune (dune): 1 unit" in screen.words("form")


async def test_a_click_ticks_a_force_unfolds_the_numbers_and_opens_a_list():
    async with tracker(size=(80, 50)) as screen:
        await screen.press("n")
        assert "Usual" not in screen.text
        await screen.click_at(*screen.find("Ridge Partisans"))
        assert "› [ ] Ridge Partisans" in screen.text
        await screen.click_at(*screen.find("House numbers"))
        assert "Cover bonus" in screen.text
        await screen.click_at(*screen.find("none"))
        await screen.press(*"pump", "enter")
        assert "The pump house" in screen.words("form")


async def test_a_fields_list_opens_on_its_choice():
    async with tracker() as screen:
        await screen.press("n", "down", "space")
        assert "Starfighter squadrons" in screen.text
        await screen.press("escape", "right", "right", "space", "up", "enter", "ctrl+n")
        assert screen.battle.rules == "wotr-skirmish"


async def test_a_forces_name_is_never_markup():
    library().mkdir(parents=True)
    (library() / "odd.toml").write_text(REBELS.replace('name = "', f'name = "{MARKUP} ', 1))
    async with tracker() as screen:
        assert MARKUP in screen.words("about")
        assert "[@click=app.quit]" in screen.words("saved")
        await screen.press("n")
        assert MARKUP in screen.words("form")


async def test_a_click_selects_a_branch_and_a_double_click_opens_it(hoth, warledger):
    warledger("branch", "hoth", "what-if", "--at", "0")
    async with tracker() as screen:
        await screen.click_at(*screen.find("Build a force"))
        assert "› b  Build a force" in screen.text
        await screen.click_at(*screen.find("branch, round 1"), times=2)
        assert screen.ledger.name == "what-if"
