"""Packs, from the shell and from the new-campaign form."""

from pathlib import Path

import pytest

from rules.games.registry import RULE_SETS
from rules.state import limits
from saves.library.folders import existing_save
from saves.library.packs import own_packs
from tests.forces import force
from tests.tracker.core.season import Club
from tracker.core.opening import open_save
from tracker.core.starting.examples import example_forces
from tracker.core.starting.setup import BattleSetup

MARCHES = """
name = "The reed marches"
nights = 6

[options]
night_income = 20
win_points = 2

[[places]]
id = "mill"
at = [2, 1]
next_to = ["ford"]
points = 1
scenario = "pump-house"
home = 1

[[places]]
id = "ford"
at = [3, 1]
income = 30
"""


@pytest.fixture
def club(warledger):
    Path("marches.toml").write_text(MARCHES)
    return Club(warledger)


def new(warledger, *more, rules="swm-mass"):
    return warledger("new", "spring", *(f"--force={file}" for file in example_forces(rules)), *more)


def holders(club):
    return {place["id"]: place["holder"] for place in club["places"] if place["holder"]}


def test_a_campaign_keeps_its_own_copy_with_neighbours_both_ways(club):
    club.start("--pack=marches.toml")
    Path("marches.toml").unlink()
    with open_save(existing_save("spring")) as campaign:
        assert list(campaign.view_at(0).places["ford"].next_to) == ["mill"]
    assert holders(club) == {"mill": "ann"}


def test_options_that_are_given_come_before_the_packs(club):
    options = club.start("--pack=marches.toml", "--set=win_points=5")["options"]
    assert (options["night_income"], options["win_points"]) == (20, 5)


@pytest.mark.parametrize(
    ("old", "mistake", "message"),
    [
        ("nights", "nites", 'top level: unknown key "nites"'),
        ("nights = 6", "nights = -1", "nights: -1 is too small"),
        ("nights = 6", "players = [8, 4]", "players: give the fewest"),
        ("night_income", "nite_income", 'options: There is no option "nite_income"'),
        ("win_points = 2", "win_points = 'lots'", "options: Option win_points:"),
        ("win_points = 2", "Scenario = 'nowhere'", 'options.scenario: There is no scenario "nowhere"'),
        ("income = 30", "incme = 30", 'places no. 2 ("ford"): unknown key "incme"'),
        ("income = 30", "income = 1.5", 'places no. 2 ("ford").income: "1.5" is not a whole number'),
        ("income = 30", "home = 1", 'places no. 2 ("ford").home: places no. 1 ("mill") has the same'),
        ("income = 30", f"name = '{'x' * 61}'", 'places no. 2 ("ford").name: that is over the limit'),
        ('id = "ford"', 'id = "Mill"', 'places no. 2 ("Mill").id: places no. 1 ("mill") has the same'),
        ('id = "ford"', 'id = "none"', 'places no. 2 ("none").id: an id needs'),
        ("[3, 1]", "[2.0, 1]", 'places no. 2 ("ford").at: places no. 1 ("mill") has the same'),
        ("[3, 1]", "[nan, 1]", 'places no. 2 ("ford").at: a position is two numbers'),
        ('["ford"]', '["fort"]', 'places no. 1 ("mill").next_to: There is no place "fort"'),
        ('["ford"]', '["mill"]', 'places no. 1 ("mill").next_to: a place can\'t be next to itself'),
        ("pump-house", "./raid.toml", 'places no. 1 ("mill").scenario: There is no scenario "./raid.toml"'),
        (
            "pump-house",
            "beacon-run",
            'places no. 1 ("mill").scenario: beacon-run.toml, rules: it is for starf',
        ),
    ],
)
def test_a_mistake_is_refused_with_its_place(warledger, old, mistake, message):
    Path("raid.toml").write_text('name = "A scenario that no pack may reach by its path"')
    Path("bad.toml").write_text(MARCHES.replace(old, mistake))
    assert f"bad.toml, {message}" in new(warledger, "--campaign", "--pack=bad.toml").err


@pytest.mark.parametrize(
    "text",
    ["#" * (limits.PACK_BYTES + 1), "".join(f"[[places]]\nid = {n}\n" for n in range(limits.PLACES + 1))],
    ids=["bytes", "places"],
)
def test_a_pack_over_a_limit_is_refused(warledger, text):
    Path("big.toml").write_text(text)
    assert "over the limit" in new(warledger, "--campaign", "--pack=big.toml").err


def test_a_battle_takes_no_pack(warledger):
    assert "add --campaign" in new(warledger, "--pack=two-banks").err


def test_too_few_players_for_a_pack_get_a_warning(warledger):
    assert "is for 4 to 8 players, and 2 have" in new(warledger, "--campaign", "--pack=The salt basin").err


def test_the_shipped_packs_suit_every_rule_set(warledger):
    listed = {each["name"]: each["rules"] for each in warledger.json("packs")["packs"] if each["shipped"]}
    assert listed == {name: list(RULE_SETS) for name in ("fallen-city", "salt-basin", "two-banks")}


def test_the_list_has_ones_own_packs_and_says_what_is_wrong_with_any(warledger):
    own_packs().mkdir(parents=True)
    (own_packs() / "marches.toml").write_text(MARCHES)
    (own_packs() / "torn.toml").write_text("nites = 2")
    listed = warledger("packs")
    assert "any number of players, 6 nights, a map of 2 places" in listed.out
    assert "torn.toml, top level" in listed.err


def test_a_late_joiner_takes_his_home_or_else_another_that_is_free(club):
    homes = ", ".join(f"{{ id = 'h{number}', home = {number} }}" for number in range(1, 6))
    Path("homes.toml").write_text(f"places = [{homes}]")
    club.start("--pack=homes.toml", players=["ann", "bob"])
    for name in ("cat", "dan", "eve"):
        Path(f"{name}.toml").write_text(force(name, **{f"{name}s": "trooper = 10"}))
    club.do("enlist cat.toml", "hold h4 ann", "enlist dan.toml", "enlist eve.toml")
    assert holders(club) == {"h1": "ann", "h2": "bob", "h3": "cat", "h4": "ann", "h5": "dan"}
    assert "home of Dan" in club.error("fight ann dan for=h5")


def test_swapping_with_the_bye_changes_the_pair_and_its_stake(club):
    club.start("--pack=salt-basin", players=["ann", "bob", "cat", "dan", "eve"])
    with open_save(existing_save("spring")) as campaign:
        suggested = campaign.meetings.pairings()
        swapped = campaign.meetings.swapped(suggested, "bob", "eve")
    assert (suggested.pairs[0].line, suggested.bye) == ("fight bob ann for=pass", "eve")
    assert (swapped.pairs[0].line, swapped.bye) == ("fight eve ann for=causeway", "bob")


def test_the_form_shows_a_packs_options_and_keeps_what_was_typed():
    setup = BattleSetup(None, campaign=True)
    setup.typed["catch_up"] = "9"
    setup.choose_pack("two-banks")
    assert (setup.typed["night_income"], setup.typed["catch_up"]) == ("30", "9")
    setup.choose_pack("none")
    assert (setup.typed["night_income"], setup.typed["catch_up"]) == ("0", "9")
