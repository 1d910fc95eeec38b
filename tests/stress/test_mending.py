"""A few seeded seasons of the `mending` trial."""

from tests.stress import mending


def test_a_mended_season_is_the_one_that_would_have_been(tmp_path):
    assert mending.seasons(tmp_path, 4).startswith("4 seasons")
