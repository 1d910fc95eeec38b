"""Whether a figure of a third unit stands between two others."""

import pytest

from rules.geometry import positions
from rules.geometry.third_units import ThirdUnits
from tests.rules.games.swm_mass.armies import facing


def is_screened(third, *lines):
    """Whether `foe` stands between a figure at 20,20 and one at 20,30."""
    table = facing("hero = 1", "hero = 1", foe=third)
    table.do("table 100 100", "place us 20,20", "place them 20,30", *lines)
    battle, units = table.battle, (table["us"], table["them"])
    [one], [other] = (positions.standing(battle, unit) for unit in units)
    return ThirdUnits(battle, *units).stand_between(one, other)


@pytest.mark.parametrize(
    ("third", "at", "expected"),
    [
        ("hero = 1", "20,25", True),
        ("hero = 1", "20.5,25", True),
        ("hero = 1", "20.6,25", False),
        ("hero = 1", "20,19", False),
        ("hero = 1", "20,31", False),
        ("hero = 1", "20.5,30", False),
        ("tank = 1", "21,25", True),
        ("tank = 1", "21.1,25", False),
        ("trooper = 100", "10.5,23 width=20", True),
        ("trooper = 100", "20.6,23 width=20", False),
    ],
)
def test_a_figure_is_in_the_way_if_the_line_crosses_its_base_of_an_inch_or_more(third, at, expected):
    assert is_screened(third, f"place foe {at}") == expected


def test_a_hidden_unit_is_not_in_the_way():
    assert not is_screened("hero = 1", "place foe 20,25", "hide foe")
