"""Recording a battle on a real table by touch, with the units' cards and the commands' forms."""

import re
from itertools import cycle

import pytest
from msgspec.structs import replace

from saves.library.folders import free_save_path
from saves.library.forces import load_force
from tests.forces import force
from tracker.core.opening import open_save
from tracker.core.starting.examples import example_forces
from tracker.core.starting.new_save import create

ONWARD = re.compile("^(Shoot|Done|Next|End|Move on)")
OWN_DICE = {"dice": "table", "trust_dice": True}
# Waits until the page has that record and has stopped changing, so that its buttons are up to date.
SETTLE = """async seen => {
    const {server} = await import("./static/lib/server.js");
    let before;
    do {
        before = document.body.innerHTML;
        await new Promise(resolve => setTimeout(resolve, 300));
    } while (server.state.view.seen < seen || before !== document.body.innerHTML || document.querySelector(".shield"));
}"""


def muster(rules="swm-mass", units=None, **options):
    path = free_save_path("ford")
    path.parent.mkdir(parents=True, exist_ok=True)
    forces = [replace(force, units=force.units[:units]) for force in map(load_force, example_forces(rules))]
    create(path, forces, OWN_DICE | options, seed=1, overruled=True)
    return path


def last_step(path):
    with open_save(path) as battle:
        return " ".join(line.text for line in battle.log_step(battle.step).lines)


class Finger:
    """Taps buttons by their words, and counts its taps."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    async def tap(self, within, words=""):
        self.taps += 1
        await self.page.locator(f"{within} button").filter(has_text=re.compile(words)).first.tap()

    async def confirm(self):
        await self.tap(".confirming >")
        await self.page.wait_for_selector("form.form", state="detached")


@pytest.fixture
def ford(warledger):
    path = muster()
    warledger("do", "ford", "initiative dice=15,3")
    return path


@pytest.fixture
async def empire(ford, site, page):
    await site.visit(page, site.link("ford", "empire"))
    return Finger(page)


async def aim(finger, unit, target):
    await finger.tap(f"[data-unit={unit}]")
    finger.taps = 0
    await finger.page.wait_for_selector(".actions button:not(.outdated)")
    await finger.tap(".actions", "Shoot")
    await finger.tap(".chips", target)


async def test_a_shot_with_cover_and_her_own_hits_takes_six_taps(empire, ford):
    await aim(empire, "dagger", "Gold Team")
    await empire.tap(".pad", "^9$")
    await empire.tap(".tiles", "In cover")
    await empire.tap(".tally", "^3$")
    await empire.confirm()
    assert empire.taps == 6
    with open_save(ford) as battle:
        assert battle.view.units["gold"].left == 7
    assert "cover" in last_step(ford)


@pytest.mark.slow
async def test_a_long_shot_with_cover_that_the_tracker_rolls_takes_six_taps(empire, ford):
    await aim(empire, "dagger", "Gold Team")
    for digit in "12":
        await empire.tap(".pad", f"^{digit}$")
    await empire.tap(".tiles", "In cover")
    # Defense 13, less Attack +4, and 4 more each for medium range and cover.
    await empire.page.wait_for_selector(".roll b:text-is('17+')")
    await empire.confirm()
    assert empire.taps == 6
    assert "of 10 hit" in last_step(ford)


@pytest.mark.slow
async def test_a_rivals_step_leaves_her_form_as_it_was(empire, warledger):
    await aim(empire, "dagger", "Gold Team")
    await empire.tap(".pad", "^9$")
    await empire.page.wait_for_selector(".roll")
    before = (
        await empire.page.locator(".tiles").inner_text(),
        await empire.page.locator(".pad").bounding_box(),
    )
    warledger("do", "ford", "kill gold 2")
    await empire.page.wait_for_selector("[data-unit=gold] :text('8/10')", state="attached")
    await empire.page.wait_for_selector("form[aria-busy=false]")
    after = await empire.page.locator(".tiles").inner_text(), await empire.page.locator(".pad").bounding_box()
    assert after == before


@pytest.mark.slow
async def test_a_refusal_shows_before_she_confirms(empire):
    await aim(empire, "dagger", "Gold Team")
    await empire.tap(".tiles", "Hits rolled")
    for digit in "11":
        await empire.tap(".pad", f"^{digit}$")
    await empire.page.wait_for_selector("form[aria-busy=false] .verdict:has-text('11 hits with 10 attacks')")
    assert await empire.page.locator(".confirm").is_disabled()


@pytest.mark.slow
async def test_a_wound_goes_to_the_picked_figure_once(empire, ford):
    await empire.tap("[data-unit=anvil]", "^Card$")
    await empire.tap(".figures", "Gunner 12")
    await empire.tap(".sheet .foot", "Wound")
    await empire.tap(".pad", "^5$")
    await empire.page.locator(".confirm").dblclick()
    await empire.page.wait_for_selector("form.form", state="detached")
    with open_save(ford) as battle:
        assert [figure.hp for figure in battle.view.units["anvil"].figures[-2:]] == [20, 15]


@pytest.mark.slow
async def test_the_referee_brings_on_a_force_from_his_own_device(ford, site, page, tmp_path):
    (tmp_path / "late.toml").write_text(force("rebels", latecomers="trooper = 8"))
    await site.visit(page, site.link("ford", "referee"))
    finger = Finger(page)
    await finger.tap(".dock", "All commands")
    await finger.tap(".all-commands", "^Reinforce")
    await page.set_input_files(".picker input", tmp_path / "late.toml")
    await page.wait_for_selector(".editor :text('Latecomers')")
    await finger.confirm()
    with open_save(ford) as battle:
        assert battle.view.units["latecomers"].left == 8


async def fill_in(finger, way):
    """Gives each needed number as 3, and then her dice, her hits or neither."""
    page = finger.page
    await page.wait_for_selector("form[aria-busy=false]")
    while await page.locator(".tile.missing").count():
        await finger.tap(".confirming >")
        await page.wait_for_selector("form[aria-busy=false]")
        await finger.tap(".editor", "^3$" if await page.locator(".pad").count() else "")
        await page.wait_for_selector("form[aria-busy=false]")
    if way == "hits" and await page.locator(".tally").count():
        await finger.tap(".tally", "^1$")
    elif way != "tracker" and await page.locator(".tile", has_text=re.compile("^Dice")).count():
        await finger.tap(".tiles", "^Dice")
        await finger.tap(".pad.faces", "^5$")
    await page.wait_for_selector("form[aria-busy=false]")
    await finger.confirm()


async def press_on(finger, tried):
    """Taps the dock's first button. Some rules let a unit move again and again, so then it tries the other way on."""
    page = finger.page
    choice = tuple(await page.locator(".battle > header, .dock .unit-name, .actions").all_inner_texts())
    if choice not in tried:
        await finger.tap(".actions")
    elif await page.locator(".actions button", has_text=ONWARD).count():
        await finger.tap(".actions", ONWARD)
    else:
        await finger.tap(".dock", "Next unit")
    tried.add(choice)


@pytest.mark.slow
@pytest.mark.parametrize("refereed", [True, False])
@pytest.mark.parametrize("rules", ["swm-mass", "wotr-skirmish", "starfighter", "house"])
async def test_a_round_is_played_by_touch(site, browser, rules, refereed):
    path, ways = muster(rules, 1, referee=refereed), cycle(["dice", "hits", "tracker"])
    with open_save(path) as battle:
        fingers, tried = {}, set()
        for seat in ["referee"] if refereed else battle.view.sides:
            fingers[seat] = Finger(await browser.new_page())
            await site.visit(fingers[seat].page, site.link("ford", seat))
        for _ in range(40):
            battle.refresh()
            if battle.view.round > 1 or battle.view.over:
                break
            finger = fingers["referee" if refereed else battle.view.waiting_on[0]]
            page = finger.page
            if not refereed:
                await page.evaluate(SETTLE, battle.seen)
            if await page.locator(".sheet:has(form.form)").count():
                await fill_in(finger, next(ways))
            elif await page.locator(".sheet").count():
                usual = page.locator(".sheet .primary")
                await (usual if await usual.count() else page.get_by_text("The tracker rolls")).first.tap()
            else:
                await press_on(finger, tried)
            await page.evaluate(SETTLE, 0)
        assert battle.view.round == 2 or battle.view.over
