import re

import pytest

from rules.language.badges import badges
from rules.seats.seat import Seat
from saves.library.forces import library, load_force
from tests.screen import tracker
from tracker.core.opening import open_save
from tracker.core.starting.examples import example_forces, make_demo
from tracker.core.starting.new_save import create
from tracker.tui.battle.top_bar import top_bar
from tracker.tui.drawing.text import line


@pytest.fixture
def twenty(tmp_path):
    """The example armies, ten units a side, at a table that rolls its own dice."""
    create(
        path := tmp_path / "ridge.battle",
        list(map(load_force, example_forces("swm-mass"))),
        {"dice": "table"},
    )
    return path


async def test_the_queue_shows_every_unit_that_is_left_and_the_map_every_badge():
    async with tracker(make_demo("swm-mass")) as screen:
        left = [unit for unit in screen.battle.in_play() if not unit.activated]
        assert all(badges(screen.battle)[unit.id] in screen.pane("queue") for unit in left)
        assert "…" not in screen.pane("queue")
        assert "Due Morale›Go Gold Team" in screen.words("queue")
    async with tracker(make_demo("swm-mass", mapped=True)) as screen:
        assert all(badges(screen.battle)[unit.id] in screen.pane("map") for unit in screen.battle.in_play())


@pytest.mark.parametrize("line", ["join boss beta", "kill boss 1"])
async def test_a_unit_that_leaves_the_table_is_no_longer_active_in_the_queue(hoth, line):
    async with tracker(hoth) as screen:
        await screen.command("initiative first=empire")
        await screen.command("activate boss")
        assert "Active" in screen.words("queue")
        await screen.command(line)
        assert not screen.battle.units["boss"].in_play
        assert "Active" not in screen.words("queue")


def test_the_score_stands_apart_in_the_top_bar_at_every_width():
    with open_save(make_demo("swm-mass")) as opened:
        bars = [top_bar(opened.view, line(), width) for width in range(50, 120)]
    assert all("   Empire 1 – 1 Rebels   " in bar.plain for bar in bars)


async def test_a_shots_form_has_eight_fields_and_leaves_units_and_queue_in_view(twenty):
    async with tracker(twenty) as screen:
        await screen.press("n", "9", "4", "enter", "s")
        assert len(screen.main.query("FormField")) == 8
        assert all(part in screen.text for part in ("1 Units", "2 Queue", "Bastion Squad", "More ("))


async def test_a_form_leaves_a_small_map_in_view():
    async with tracker(make_demo("swm-mass", mapped=True)) as screen:
        await screen.press("s")
        assert all(part in screen.text for part in ("1 Units", "4 Map", "Shoot with"))


async def test_the_tables_dice_take_their_numbers_and_two_other_keys(twenty):
    async with tracker(twenty) as screen:
        await screen.press("n", *"146", "enter")
        assert "Empire 14, Rebels 6" in screen.words("log")
    async with tracker(make_demo("swm-mass")) as screen:
        await screen.command("set dice=table")
        await screen.press("n", "4", "enter")
        assert "Gold Team passes morale: 4" in screen.words("log")


async def test_the_end_offers_the_leader_and_shows_the_result(hoth):
    async with tracker(hoth) as screen:
        await screen.command("score rebels 2")
        await screen.press("E", "enter")
        assert "REBELS WON" in screen.text
        assert screen.battle.winner == "rebels"


async def test_a_narrow_screen_shows_one_pane_whole():
    async with tracker(make_demo("swm-mass"), size=(40, 20)) as screen:
        assert "2 Queue" not in screen.text
        assert "…" not in screen.text
        assert "100/120" in screen.text
        await screen.press("tab")
        assert "2 Queue" in screen.text
        assert "1 Units" not in screen.text


async def test_a_line_can_be_copied_and_typed_lines_outlast_the_run(hoth):
    async with tracker(hoth) as screen:
        await screen.command("kill red 3")
        await screen.press("y")
        assert screen.app.clipboard.startswith("#1 Red loses 3")
    async with tracker(hoth) as screen:
        await screen.press(":", "up")
        assert ": kill red 3" in screen.text


async def test_a_squad_and_a_character_are_built_in_under_37_keys():
    keys = ["enter", *"Patrol", "escape", "a", "enter", "a", *"vash", "enter", "s"]
    async with tracker() as screen:
        await screen.press("b")
        assert await screen.shows("Rule set")
        await screen.press(*keys)
        assert "legal" in screen.text
        await screen.press("a", "enter", "s")
    names = [unit.name for unit in load_force(library() / "patrol.toml").units]
    assert len(keys) + 1 == 18
    assert names == ["Anvil Squad", "Colonel Vash", "Anvil Squad 2"]


def test_the_map_as_text_has_a_key_and_keeps_secrets(warledger, hoth):
    assert warledger("show", hoth, "--map").status == 1
    warledger("do", hoth, "table 30 20", "place alpha 5,5", "place boss 20,15", "hide boss")
    assert re.search(r"Bo Boss, 60/60, at 20,15", warledger("show", hoth, "--map").out)
    seen = warledger("show", hoth, "--map", "--as", "rebels").out
    assert seen.count("Al Alpha") == 1
    assert "Bo" not in seen


async def test_the_roll_needed_is_drawn_large_and_the_ranking_waits_for_its_key(hoth, warledger):
    warledger("do", hoth, "initiative first=rebels")
    async with tracker(hoth) as screen:
        await screen.press("s", "a", "9")
        rows = screen.pane("popup").splitlines()
        assert [row[2:11] for row in rows[-5:-2]] == ["╺┓ ╺━┓   ", " ┃  ━┫╺╋╸", "╺┻╸╺━┛   "]  # 13+
        assert rows[-2].startswith("┃ 10d20")
        assert "Fall" not in screen.text
        await screen.press("?")
        assert "Fall" in screen.text


async def test_a_character_in_a_squad_keeps_a_row(hoth, warledger):
    warledger("do", hoth, "initiative first=empire", "join boss alpha", "damage boss 10")
    async with tracker(hoth) as screen:
        rows = screen.pane("units").splitlines()
        under = rows[next(y for y, row in enumerate(rows) if "Alpha" in row) + 1]
        full = screen.battle.profiles[screen.battle.find("boss.1")[1].profile].full_hp
        assert "└ Bo*Boss" in under
        assert f"{full - 10}/{full}" in under


async def test_a_refusal_offers_its_rule_and_goes_when_the_turn_comes(hoth, warledger):
    warledger("do", hoth, "initiative first=empire")
    async with tracker(hoth, seat=Seat("rebels")) as screen:
        await screen.command("activate red")
        await screen.press("?")
        assert "rule " in screen.words("popup")
        await screen.press("escape")
        await screen.command("activate red")
        assert "Refused" in screen.text
        warledger("do", hoth, "activate alpha", "activate beta")
        assert await screen.shows("Activate Red")
        assert "Refused" not in screen.text


async def test_a_branch_is_marked_in_the_top_bar(hoth, warledger):
    warledger("do", hoth, "kill red")
    async with tracker(hoth) as screen:
        assert "branch" not in screen.pane("status")
        await screen.press("r", "b", "enter")
        assert "branch · saved" in screen.pane("status")
