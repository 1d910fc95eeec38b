import json
import re

import pytest
from textual import events

from rules.games.registry import RULE_SETS
from tests.screen import tracker
from tracker.core.starting.examples import make_demo
from tracker.tui.battle.map import rulers


@pytest.fixture
def mapped(hoth, warledger):
    layout = [
        "table 36 18",
        "terrain blocking 20,8 24,8 24,10 20,10",
        "place alpha 2,2 width=6",
        "place red 2,14",
    ]
    assert warledger("do", hoth, *layout, "place hero 30,15", "initiative first=empire").status == 0
    return hoth


def first(screen, unit):
    return screen.battle.units[unit].figures[0].at


async def drag(screen, start, end, button=1):
    pane = screen.app.screen.board.map
    projection = pane.viewport.projection()
    for kind, point in ((events.MouseDown, start), (events.MouseMove, end), (events.MouseUp, end)):
        x, y = (
            sum(each) + 1
            for each in zip(
                projection.cell(point), pane.region.offset, (rulers.COLUMNS, rulers.ROWS), strict=True
            )
        )
        await screen.mouse(kind, x, y, button)


async def test_the_map_reads_without_colour_and_one_key_enlarges_it(mapped, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with tracker(mapped) as screen:
        assert all(part in screen.text for part in ("1 Units", "2 Queue", "3 Log", "4 Map · 4 not placed"))
        await screen.press("Z")
        picture = screen.pane("map")
        assert "1 Units" not in screen.text
        for part in ("●●", "○○", "▒▒▒▒", "Al", "● Empire  ○ Rebels"):
            assert part in picture
        assert re.search(r"·*12·*", picture)
        await screen.press("+", "+", *["right"] * 20, *["down"] * 20)
        assert "Al●" not in screen.pane("map")
        await screen.press("0", "Z")
        assert "1 Units" in screen.text


async def test_a_label_makes_way_for_the_marks_of_a_move(mapped):
    async with tracker(mapped) as screen:
        await screen.press("m", "up")
        assert all(part in screen.pane("map") for part in ("+ + + + + +", "alpha"))


async def test_keys_steer_a_squad_and_show_the_distance(mapped):
    async with tracker(mapped) as screen:
        await screen.press("m", *["down"] * 4, *["right"] * 3)
        assert 'Alpha moves 5" to 5,6' in screen.text
        await screen.press("J")
        assert "double-moves" in screen.text
        await screen.press("K", "enter")
        assert first(screen, "alpha") == (5, 6)
        await screen.press("m", "tab", "up", "enter")
        assert "keep each figure within" in screen.text
        await screen.press("o")
        assert first(screen, "alpha") == (5, 5)
        assert "1 Units" in screen.text


async def test_a_map_is_laid_out_and_every_unit_deployed_by_keys_alone(hoth):
    async with tracker(hoth) as screen:
        await screen.press("4", *"48", "enter", *"36", "enter", "G", "space", "L", "J", "enter", "escape")
        assert screen.battle.table.terrain[0].corners == ((24, 18), (28, 18), (28, 22), (24, 22))
        await screen.press("D", *["enter"] * 7)
        points = [figure.at for unit in screen.battle.units.values() for figure in unit.figures]
        assert None not in points
        assert len(set(points)) == len(points)
        assert first(screen, "alpha")[1] < 18 < first(screen, "red")[1]


async def test_the_mouse_selects_and_drags(mapped):
    async with tracker(mapped) as screen:
        await screen.press("Z")
        await drag(screen, (30, 15), (30, 15))
        assert screen.app.screen.board.units.selected.id == "hero"
        await drag(screen, (4, 3), (7, 6))
        assert first(screen, "alpha") == (5, 5)
        await drag(screen, (5, 5), (6, 4), button=3)
        assert [figure.at for figure in screen.battle.units["alpha"].figures[:2]] == [(6, 4), (6, 5)]


async def test_replay_shows_the_map_as_it_was(mapped, warledger):
    warledger("do", mapped, "move alpha to=2,8")
    async with tracker(mapped, replay_at=6) as screen:
        await screen.press("Z")
        before = screen.pane("map").index("● ●")
        await screen.press("right")
        assert screen.pane("map").index("● ●") > before + 5 * 80


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_each_example_with_a_map_can_be_steered(rules):
    async with tracker(make_demo(rules, mapped=True)) as screen:
        await screen.press(".", "m", "up")
        assert "Steer" in screen.text
        assert "not placed" not in screen.text


def test_json_and_the_report_have_the_map_but_no_hidden_unit(mapped, warledger, tmp_path):
    warledger("do", mapped, "hide hero", "place hero 31.25,16")
    shown = warledger.json("show", mapped)
    assert shown["map"]["width"] == 36
    assert shown["units"][0]["figures"][1]["at"] == [3, 2]
    for seat, knows in (("rebels", True), ("empire", False)):
        warledger("report", mapped, "-o", f"{seat}.html", "--as", seat)
        page = (tmp_path / f"{seat}.html").read_text()
        assert '<polygon class="blocking" points="20,8 24,8 24,10 20,10"/>' in page
        seen = [
            page,
            json.dumps(warledger.json("show", mapped, "--as", seat)),
            warledger("log", mapped, "--as", seat).out,
        ]
        assert ["31.25" in text for text in seen] == [knows] * 3


def test_measuring_is_not_a_step(mapped, warledger):
    assert warledger("do", mapped, "measure alpha red").out == 'Alpha to Red: 11"; 12 of 12 figures can see\n'
    assert warledger.json("show", mapped)["step"] == 6


def test_show_says_where_each_unit_is(mapped, warledger):
    assert re.search(r"alpha .* at 2,2\n +beta .* not placed", warledger("show", mapped).out)


async def test_replay_marks_the_fallen_only_at_the_step_that_killed_them(mapped, warledger):
    assert warledger("do", mapped, "kill alpha 6", "note Lunch").status == 0
    async with tracker(mapped) as screen:
        await screen.press("r")
        assert "×" not in screen.pane("map")
        await screen.press("left")
        assert "×" in screen.pane("map")
