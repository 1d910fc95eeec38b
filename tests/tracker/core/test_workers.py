import os
import subprocess
import sys
import time
from multiprocessing import active_children
from pathlib import Path

import pytest

from tracker.core.analysis import workers
from tracker.core.analysis.workers import WorkersStopped, shared_out


def square_but_die_once(number):
    if number == 20 and not Path("died").exists():
        Path("died").touch()
        os._exit(1)
    return number * number


def test_the_work_is_finished_though_a_worker_dies():
    assert list(shared_out(square_but_die_once, range(40), 2)) == [number * number for number in range(40)]
    assert Path("died").exists()


def test_workers_that_keep_dying_are_reported():
    with pytest.raises(WorkersStopped, match="died 3 times"):
        list(shared_out(os._exit, [1, 1], 2))


def test_giving_up_ends_the_workers_without_waiting_for_them():
    results = shared_out(time.sleep, [0, 600, 600], 2)
    next(results)
    results.close()
    assert active_children() == []


def test_a_program_quits_without_waiting_for_its_workers():
    script = (
        f"import time; from {workers.__name__} import shared_out;"
        "results = shared_out(time.sleep, [0, 600], 1); next(results)"
    )
    assert subprocess.run([sys.executable, "-c", script], timeout=30, check=False).returncode == 0


def test_windows_is_asked_for_no_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr(workers, "_in_a_pool", lambda work, orders, jobs: (jobs for _ in orders))
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        asked = list(shared_out(abs, [1], 128))
    assert asked == [61]
