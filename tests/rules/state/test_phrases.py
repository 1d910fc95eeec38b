import pytest

from rules.state.phrases import in_points


@pytest.mark.parametrize(("number", "words"), [(0.2, "0 points"), (1.3, "1 point"), (1499.6, "1,500 points")])
def test_points_are_rounded_before_they_are_counted(number, words):
    assert in_points(number) == words


@pytest.mark.parametrize(("number", "words"), [(-0.2, "+0 points"), (-1.3, "-1 point"), (15, "+15 points")])
def test_luck_has_a_sign(number, words):
    assert in_points(number, signed=True) == words
