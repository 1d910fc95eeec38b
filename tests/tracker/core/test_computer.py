"""When the computer moves, and how sure a simulation is."""

import pytest

from tracker.core.analysis.simulation import interval
from tracker.core.inputs.computer import Computer
from tracker.core.truth.ledger import Ledger


def test_a_server_moves_it_but_lets_a_person_finish(warledger, duel, monkeypatch):
    monkeypatch.setattr("tracker.core.inputs.computer.PACE", 0)
    save = duel()
    warledger("do", save, "layout", "computer rebels", "initiative first=empire", "activate alpha")
    with Ledger.open(save) as ledger:
        assert Computer(ledger).take_step_in_time()
        assert ledger.step == 4
        monkeypatch.setattr("tracker.core.inputs.computer._PATIENCE", 0)
        assert Computer(ledger).take_step_in_time()
        assert ledger.entry(5).actor == "rebels/computer"


def test_an_interval_is_wilsons():
    assert interval(124, 200) == pytest.approx((0.551, 0.684), abs=0.001)
