from pathlib import Path

import pytest

from tests.browsers import connected_to, running_chromium
from tests.forces import REBELS, force
from tests.pages import serving
from tests.served import make_key
from tests.tracker.samples import AMBUSHER, NASTY, SCOUTS


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    """The address of this test process's one Chromium."""
    with running_chromium(tmp_path_factory.mktemp("chromium")) as address:
        yield address


@pytest.fixture
async def browser(chromium):
    """Makes pages that share nothing with another test's. An error in any page's script fails the test."""
    async with connected_to(chromium) as browser:
        yield browser
    assert browser.errors == []


@pytest.fixture
async def page(browser):
    """In Chromium, at a phone's size."""
    return await browser.new_page()


@pytest.fixture
async def site(warledger):
    """The pages of every save in the data folder, served from this process."""
    async with serving(warledger) as site:
        yield site


@pytest.fixture
def duel(warledger, home):
    """Makes a battle of a squad on each side."""

    def make(*flags, rebels="trooper = 10", more=""):
        Path("a.toml").write_text(force("empire", alpha="trooper = 10"))
        Path("b.toml").write_text(force("rebels", more, red=rebels, spy="hero = 1"))
        assert (
            warledger(
                "new", "duel", "--force", "a.toml", "--force", "b.toml", "--seed", 1, "--overrule", *flags
            ).status
            == 0
        )
        return home / "duel.battle"

    return make


@pytest.fixture
def four_forces():
    """Writes a force of 70 points for each of Ann, Cat, Bob and Dev, and returns their flags for `new`."""
    armies = {"ann": "alpha archer", "cat": "cobra count", "bob": "bravo baron", "dev": "delta duke"}
    for side, units in armies.items():
        squad, hero = units.split()
        Path(f"{side}.toml").write_text(force(side, **{squad: "trooper = 8", hero: "hero = 1"}))
    return [f"--force={side}.toml" for side in armies]


@pytest.fixture
def ford(warledger, four_forces, home):
    """The path of a new battle of North (Ann and Bob) against South (Cat and Dev)."""
    teams = ("--team=north=ann,bob", "--team=south=cat,dev")
    assert warledger("new", "ford", *four_forces, *teams, "--seed", 1).err == ""
    return home / "ford.battle"


@pytest.fixture
def ambush(warledger, home):
    (home / "abilities").mkdir(parents=True)
    (home / "abilities" / "swm-mass.toml").write_text(AMBUSHER)
    Path("a.toml").write_text(SCOUTS)
    Path("b.toml").write_text(REBELS)
    warledger("new", "ambush", "--force", "a.toml", "--force", "b.toml")
    warledger("do", "ambush", "initiative first=empire")
    (home / "abilities" / "swm-mass.toml").unlink()
    return home / "ambush.battle"


@pytest.fixture
def fought(warledger, hoth):
    lines = ("initiative dice=20,1", "shoot alpha red range=3 shooters=4 dice=1,6,7,20", "overrule next")
    more = (
        'correct red name="=1+1"',
        f'correct gold name="{NASTY}"',
        f"note {NASTY}",
        "secret The ford is a trap",
    )
    assert warledger("do", "hoth", *lines, *more, "kill beta 3", "hide boss").err == ""
    return hoth


@pytest.fixture
def members(warledger, hoth):
    for name in ("ann", "bob"):
        assert warledger("member", "add", name, "--key", make_key(name)).status == 0
    warledger("invite", "hoth", "rebels", "--member", "ann")
