"""The shipped squadrons under the default house values, and the record sheet's boxes."""

from importlib.resources import files

import pytest

from rules.games.registry import ruleset
from tests.rules.games.starfighter.fleets import checked
from tests.table import Table

ALLIANCE, EMPIRE = (
    (files("saves") / "examples" / "starfighter" / f"{side}.toml").read_text("utf-8")
    for side in ("alliance", "empire")
)


def in_combat():
    moves = [f"move {key}" for key in ("amber", "onyx", "cobalt", "slate", "mules", "sabre")]
    return Table(ALLIANCE, EMPIRE).do("initiative first=alliance", *moves, "next")


@pytest.mark.parametrize(
    ("shot", "ranges", "needs"),
    [
        ("amber onyx", (3, 10, 20), [3, 5, 7]),  # fire code 6
        ("slate amber", (3, 9, 18), [4, 6, 8]),  # 5
        ("sabre amber", (3, 9, 18), [2, 3, 5]),  # 8
        ("mules onyx", (2, 6, 12), [5, 7, 9]),  # 4
    ],
)
def test_each_range_band_is_harder_than_the_last(shot, ranges, needs):
    table = in_combat()
    assert [table.odds(f"fire {shot} range={hexes}").needs for hexes in ranges] == needs


def test_naming_more_craft_than_there_are_shots_is_refused_before_any_die():
    assert "2 craft for 1 shot" in in_combat().error("fire amber onyx range=3 craft=1 on=onyx.1,onyx.2")


def test_a_named_craft_that_no_hit_is_left_for_is_logged():
    table = in_combat()
    table.tracker_dice = [1]
    assert "No hit is left to fall on onyx.2" in table.do("fire amber onyx range=3 craft=1 on=onyx.2").log


@pytest.mark.parametrize(
    ("box", "cost"),
    [
        ("Pilot Quality", 10),
        ("Attributes", 8),
        ("Base Crew Cost", 10 + 8 + 2 + 1 + 1),
        ("Base Craft Cost", 3 + 8 + 4 + 1),
        ("Craft & Pilot Cost", 22 + 16),
        ("Point Cost Per Fighter", 38 + 13),
        ("Base Squadron Cost", 5 * 51),
        ("Leader", 1),
        ("Hot Shot", 2),
        ("Squadron Cost", 258),
    ],
)
def test_the_record_sheet_has_each_box_that_the_rules_name(box, cost):
    muster = checked(ALLIANCE)
    rows = ruleset("starfighter").forces.record_sheet(muster.battle, muster.units[0])[0]
    assert next(int(row.text.split()[0]) for row in rows if row.label == box) == cost
