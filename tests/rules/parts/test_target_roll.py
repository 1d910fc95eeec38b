import pytest

from rules.parts.target_roll import TargetRoll


@pytest.mark.parametrize(
    ("roll", "chance"),
    [
        (TargetRoll(2, 6, 7), 21 / 36),
        (TargetRoll(2, 6, 4, under=True), 6 / 36),
        (TargetRoll(1, 20, 7, under=True, always_fails=1), 0.3),
        (TargetRoll(2, 6, 13), 0),
        (TargetRoll(2, 6, -1), 1),
    ],
)
def test_the_chance_counts_the_falls_that_pass(roll, chance):
    assert roll.chance == chance


@pytest.mark.parametrize(
    ("under", "total", "short"), [(False, 4, 3), (False, 9, 0), (True, 9, 2), (True, 7, 0)]
)
def test_a_total_is_short_by_its_distance_from_the_number(under, total, short):
    assert TargetRoll(2, 6, 7, under).short_by(total) == short
