"""A few rounds of each trial, so that a broken one shows before the long runs start."""

import pytest

from tests.stress.trials import TRIALS

COUNTS = {"kills": 5, "full-disk": 5, "writers": 5, "battles": 2, "actions": 1, "seats": 2, "seasons": 8}


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize(
    "name", [name for name in TRIALS if name not in ("bytes", "mending")]
)  # these have small cases of their own
@pytest.mark.slow
def test_a_small_share_of_each_trial_passes(name, tmp_path):
    assert TRIALS[name][0](tmp_path, COUNTS.get(name, 40))[0].isdigit()
