import os
import subprocess
import sys
import zipfile
from pathlib import Path

from benchmarks.terminal import Terminal

ROOT = Path(__file__).parent.parent


def test_the_wheel_runs_the_demo_outside_the_checkout(tmp_path, monkeypatch):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    monkeypatch.setenv("PYTHONPATH", os.fspath(tmp_path / "site"))
    where = subprocess.check_output(
        [sys.executable, "-c", "import tracker; print(tracker.__file__)"], text=True
    )
    assert Path(where.strip()).is_relative_to(tmp_path)
    with Terminal([sys.executable, "-m", "tracker", "demo"]) as terminal:
        assert terminal.seconds_until("Test morale for Gold Team")
