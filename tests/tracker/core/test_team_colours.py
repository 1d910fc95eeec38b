"""A team's family of colours, as people with each kind of colour blindness see it."""

from itertools import combinations, product
from math import dist

import pytest
from textual.color import Color, rgb_to_lab

from tests.tracker.core.seated import seated
from tracker.core.views.colours import SIDE_COLOURS, family_of

# Machado, Oliveira and Fernandes's matrices for linear RGB, at full severity.
SIGHTS = {
    "full": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "no red": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "no green": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "no blue": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
FAMILIES = [SIDE_COLOURS[start : start + 4] for start in range(16, 32, 4)]
pytestmark = pytest.mark.parametrize("theme", ["on_dark", "on_light"])


def seen(colour, theme, sight):
    """The colour in CIELAB, where a distance of 10 is plain at a glance."""
    linear = [(part / 255) ** 2.2 for part in Color.parse(getattr(colour, theme)).rgb]
    mixed = (sum(weight * part for weight, part in zip(row, linear, strict=True)) for row in SIGHTS[sight])
    return rgb_to_lab(Color(*(round(255 * min(max(part, 0), 1) ** (1 / 2.2)) for part in mixed)))


def nearest(pairs, theme, sight):
    return min(dist(seen(one, theme, sight), seen(other, theme, sight)) for one, other in pairs)


@pytest.mark.parametrize("sight", SIGHTS)
def test_two_teams_of_four_are_far_apart(theme, sight):
    assert nearest(product(*FAMILIES[:2]), theme, sight) > 30


@pytest.mark.parametrize("sight", SIGHTS)
def test_four_pairs_can_be_told_from_each_other(theme, sight):
    rivals = (pair for one, other in combinations(FAMILIES, 2) for pair in product(one[:2], other[:2]))
    assert nearest(rivals, theme, sight) > 10


@pytest.mark.parametrize("sight", SIGHTS)
def test_two_partners_can_be_told_apart(theme, sight):
    assert nearest((family[:2] for family in FAMILIES), theme, sight) > 15


def test_partners_have_shades_of_one_family(ford, theme):
    with seated(ford) as battle:
        sides = battle.view.sides.values()
    assert {side.id: family_of(side.colour) for side in sides} == {"ann": 0, "bob": 0, "cat": 1, "dev": 1}
    assert len({getattr(SIDE_COLOURS[side.colour], theme) for side in sides}) == 4
