"""The map on a page, in Chromium, by finger and by keyboard."""

from itertools import combinations

import pytest

from tests.fingers import Fingers
from tracker.core.opening import open_save
from tracker.core.starting.examples import make_demo

IN_PLAY = ("place red 10,20", "place beta 10,14", "place hero 25,20", "initiative first=rebels")


@pytest.fixture
def battle(hoth):
    with open_save(hoth) as battle:
        battle.run("table 40 30")
        yield battle


@pytest.fixture
def visit(battle, site, page):
    async def visit(seat, *lines):
        for line in lines:
            battle.run(f"overrule {line}")
        await site.visit(page, site.link(battle.path, seat))
        return await Fingers.on(page)

    return visit


async def confirm(page, words):
    """Taps the button once the verdict has these words, and waits for the sheet to go or move on."""
    await page.wait_for_selector(f".verdict:has-text('{words}')")
    await page.tap(".confirm")
    await page.wait_for_selector(f".verdict:has-text('{words}')", state="detached")


def places(battle, unit):
    battle.refresh()
    return [figure.at for figure in battle.view.units[unit].living]


async def test_a_dragged_unit_moves_once_it_is_confirmed_and_then_shoots_a_tapped_target(battle, visit, page):
    fingers = await visit("rebels", *IN_PLAY)
    await fingers.drag((12, 21), (16, 21))
    await confirm(page, 'moves 4"')
    assert places(battle, "red")[0] == (14, 20)
    await page.wait_for_selector(".odds-tag[data-target=beta]")
    await fingers.tap((11, 14))
    await page.wait_for_selector(".sheet:has-text('Shoot with Red'):has-text('Beta')")


@pytest.mark.slow
async def test_a_unit_is_picked_nudged_and_moved_by_keyboard(battle, visit, page):
    await visit("rebels", *IN_PLAY)
    await page.get_by_role("button", name="Hero, Rebels").focus()
    for key in ("Enter", "ArrowRight"):
        await page.keyboard.press(key)
    await page.wait_for_selector(".verdict:has-text('26,20')")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        await page.keyboard.press(key)
    await page.wait_for_selector(".verdict", state="detached")
    assert places(battle, "hero") == [(26, 22)]


@pytest.mark.slow
async def test_a_long_press_carries_one_figure(battle, visit, page):
    fingers = await visit("rebels", *IN_PLAY)
    await page.wait_for_selector(".counter[data-unit=red][aria-pressed=true]")
    await fingers.drag((14, 21), (15, 20), held=1)
    await confirm(page, "to 15,20")
    assert places(battle, "red")[-2:] == [(13, 21), (15, 20)]


@pytest.mark.slow
async def test_a_tap_deploys_a_narrowed_unit_and_the_next_follows(battle, visit, page):
    fingers = await visit("referee")
    await page.evaluate("import('./static/map/pane.js').then(map => map.startCommand('place', 'red'))")
    await fingers.tap((22, 13.5))  # the middle of two ranks of five
    await page.wait_for_selector(".verdict:has-text('20,13')")
    for _ in range(3):
        await page.get_by_label("Narrower").tap()
    await confirm(page, "20,13")
    assert places(battle, "red")[:3] == [(20, 13), (21, 13), (20, 14)]
    await page.wait_for_selector(".sheet h2:text('Gold')")


@pytest.mark.slow
async def test_a_referee_outlines_a_wood_by_two_corners(battle, visit, page):
    fingers = await visit("referee")
    await page.evaluate("import('./static/map/pane.js').then(map => map.startCommand('terrain', null))")
    await page.get_by_label("What to draw").select_option("terrain cover")
    await fingers.tap((5, 5))
    await fingers.tap((15, 12))
    await page.get_by_role("button", name="Draw", exact=True).tap()
    await page.wait_for_selector(".ground .terrain.cover")
    battle.refresh()
    assert battle.view.map.terrain[0].corners == ((5, 5), (15, 5), (15, 12), (5, 12))


@pytest.mark.slow
async def test_a_rivals_step_is_played_back_and_leaves_her_ghost_where_it_is(battle, visit, page):
    fingers = await visit("rebels", *IN_PLAY)
    await fingers.drag((25, 20), (28, 20))
    await page.wait_for_selector(".verdict:has-text('28,20')")
    battle.run("overrule move beta to=10,12")
    await page.wait_for_selector(".figures[data-unit=beta] .gliding", state="attached")
    battle.run("kill beta")
    await page.wait_for_selector(".figures[data-unit=beta] .fallen", state="attached")
    assert "28,20" in await page.inner_text(".verdict")


@pytest.mark.slow
@pytest.mark.parametrize("factor", [1, 2.5])
async def test_no_label_covers_another(home, site, page, factor):
    await site.visit(page, site.link(make_demo("swm-mass", mapped=True), "rebels"))
    await (await Fingers.on(page)).pinch((22, 18), factor)
    await page.wait_for_selector(".odds-tag")
    boxes = await page.eval_on_selector_all(
        ".counter, .odds-tag", "labels => labels.map(label => label.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) > 8
    assert not [
        (one, other)
        for one, other in combinations(boxes, 2)
        if max(one["left"], other["left"]) < min(one["right"], other["right"])
        and max(one["top"], other["top"]) < min(one["bottom"], other["bottom"])
    ]
