import pytest

from tracker.core.views.odds import chart


@pytest.mark.parametrize(
    ("spread", "labels", "chances"),
    [
        ([0.25, 0.5, 0.25], "0 1 2", "25% 50% 25%"),
        ([0.1] * 10, "0-1 2-3 4-5 6-7 8+", "20% 20% 20% 20% 20%"),
        ([0.001, *[0] * 5, 0.499, 0.5], "≤6 7", "50% 50%"),
    ],
)
def test_the_chart_fits_any_spread_and_loses_none_of_it(spread, labels, chances):
    assert [" ".join(line.split()) for line in chart(spread)[1:]] == [f"Fall {labels}", chances]
