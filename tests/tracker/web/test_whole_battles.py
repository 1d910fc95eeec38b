"""Two phones play a scenario to its end by touch, each taking the first hint."""

import asyncio

import pytest
from msgspec.structs import replace

from rules.games.registry import RULE_SETS
from saves.library.forces import load_force, save_force
from tests.firefox import FIREFOX, running_firefox
from tracker.core.opening import open_save
from tracker.core.starting.examples import example_forces

# Where to look, and the start of the button's name. The first that is on the page is the one that she wants.
WANTED = [
    ("[role=dialog]", "To the table"),
    ("[role=dialog]", "Play "),
    ("[role=dialog]", "The battle has moved on"),
    ("[role=dialog] :is(.answers, .confirming)", ""),
    ("[role=dialog]", None),  # whatever else is open is still on its way
    ("[aria-label=More]", "Hints"),
    ("nav", "More"),
]
WHERE_TO_TAP = """wanted => {
    for (const [within, name] of wanted) {
        if (name === null && document.querySelector(within)) return null;
        const button = [...document.querySelectorAll(`${within} button:enabled`)]
            .find(each => (each.ariaLabel ?? each.textContent).startsWith(name));
        if (!button) continue;
        button.scrollIntoView({block: "nearest"});
        const {x, y, width, height} = button.getBoundingClientRect(), middle = [x + width / 2, y + height / 2];
        return button.contains(document.elementFromPoint(...middle)) ? middle : null;
    }
}"""
TEXT = "() => document.body.innerText"


def start(warledger, tmp_path, rules, units, rounds):
    flags = []
    for force in map(load_force, example_forces(rules)):
        save_force(replace(force, units=force.units[:units]), path := tmp_path / f"{force.side}.toml")
        flags.append(f"--force={path}")
    scenario = "beacon-run" if rules == "starfighter" else "crossroads"
    settings = ("--set=referee=false", f"--set=rounds={rounds}", "--seed=1", "--overrule")
    assert warledger("new", "ford", *flags, f"--scenario={scenario}", *settings).status == 0


async def play_to_the_end(site, browser, home):
    """Returns the commands that were given."""
    with open_save(home / "ford.battle") as battle:
        phones = {side: await browser.new_page() for side in battle.view.sides}
        for side, phone in phones.items():
            await phone.goto(f"{site.address}#{site.link('ford', side)}")
        stuck_for = 0
        while not battle.view.over:
            phone = phones[battle.view.waiting_on[0]]
            if point := await phone.evaluate(WHERE_TO_TAP, WANTED):
                await phone.touchscreen.tap(*point)
            await asyncio.sleep(0.05)
            stuck_for = 0 if battle.refresh() else stuck_for + 1
            assert battle.step < 100
            assert stuck_for < 300, await phone.evaluate(TEXT)
        async with asyncio.timeout(30):
            for phone in phones.values():
                while "The result" not in await phone.evaluate(TEXT):
                    await asyncio.sleep(0.05)
        return {battle.log_step(step).verb for step in range(1, battle.step + 1)}


def test_a_side_that_has_deployed_first_is_advised_to_be_done(warledger, tmp_path):
    """Its character can join and leave a squad without end."""
    start(warledger, tmp_path, "house", units=1, rounds=1)
    warledger("do", "ford", "--as", "league", "deploy")
    assert warledger("do", "ford", "--as", "league", "hint").out.startswith("done")


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULE_SETS)
async def test_a_scenario_is_played_to_its_end(site, browser, warledger, home, tmp_path, rules):
    start(warledger, tmp_path, rules, units=2, rounds=3)
    verbs = await play_to_the_end(site, browser, home)
    assert "move" in verbs


async def test_a_short_scenario_is_played_to_its_end(site, browser, warledger, home, tmp_path):
    start(warledger, tmp_path, "swm-mass", units=1, rounds=1)
    assert "move" in await play_to_the_end(site, browser, home)


@pytest.mark.slow
@pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")
async def test_a_scenario_is_played_to_its_end_in_firefox(site, warledger, home, tmp_path):
    start(warledger, tmp_path, "swm-mass", units=1, rounds=1)
    async with running_firefox(tmp_path / "profile") as firefox:
        assert "move" in await play_to_the_end(site, firefox, home)
    assert firefox.errors == []
