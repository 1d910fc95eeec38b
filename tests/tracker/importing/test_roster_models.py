import pytest

from tests.tracker.importing.rosters import as_json, entry, line, roster


def stats(*names):
    return [line(name, "Unit", M='6"', W="1", Save="4+") for name in names]


def one(name, **more):
    return entry(name, entry("Dirk"), cost=10, **more)


SPEARS = entry(
    "Spears", entry("Spear", type="model", number=10, cost=80), type="unit", profiles=stats("Spear")
)


@pytest.mark.parametrize(
    ("selections", "statlines", "size"),
    [
        ([one("Tracker Warden"), one("Tracker w/Bow", number=4)], ["Tracker", "Tracker Warden"], 5),
        ([one("Warden"), one("Guard", number=4), one("Stilts")], ["Guard (Stilts)", "Guard Warden (Stilts)"], 5),
        ([one("Eeler"), one("Eeler", type="model")], ["Eeler"], 2),
        ([one("Eeler Boss", profiles=stats("Eeler Boss")), one("Eeler", number=4)], ["Eeler"], 5),
        ([one("Gunner"), one("Loader")], ["Gunner", "Loader"], 2),
        ([one("Warden Sword"), one("Warden", type="model", number=2)], ["Warden"], 2),
        ([one("20 Spears", type="model"), one("Reinforced")], ["Spears"], 20),
    ],
)  # fmt: skip
def test_leaders_twins_and_reinforcements_are_counted_once_each(take, selections, statlines, size):
    taken = take(as_json(roster(entry("Band", *selections, profiles=stats(*statlines)))))
    assert taken.sizes == [size]
    assert taken.points == [10 * len(selections)]
    assert "Left out" not in taken.said


def test_a_statline_that_no_figure_took_is_reported(take):
    band = entry("Band", one("Tracker", type="model", number=4), profiles=stats("Tracker", "Hound Keeper"))
    assert "In Band, no figure has the statline of Hound Keeper" in take(as_json(roster(band))).said


@pytest.mark.parametrize(
    "other",
    [
        entry("Match Size", entry("Small"), type="unit"),
        entry("Marsh Magic", type="model", profiles=[line("Mire", "Spell", Cast="6", Range='12"')]),
        entry("Old Stones", entry("Old Stones", type="model"), type="unit"),
        entry("Shrine", type="unit", profiles=stats("Shrine"), categories=[{"name": "Faction Terrain"}]),
    ],
    ids=lambda value: value["name"],
)
def test_settings_spell_lists_and_scenery_are_no_figures(take, other):
    taken = take(as_json(roster(other, SPEARS)))
    assert taken.sizes == [10]
    assert other["name"] in taken.said.partition("Left out:")[2]


def test_scenery_that_is_paid_for_keeps_its_points_and_a_free_fighter_is_a_unit(take):
    fence = entry("Fence", type="unit", cost=20, categories=[{"name": "Scenery"}])
    taken = take(as_json(roster(fence, SPEARS, entry("Imp", type="unit", profiles=stats("Imp")))))
    assert taken.sizes == [10, 1]
    assert taken.points == [100, 0]
