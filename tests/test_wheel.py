import os
import subprocess
import sys
import zipfile
from pathlib import Path

import aiohttp

from tests.pages import Site, link_in
from tests.served import served
from tests.terminal import Terminal

ROOT = Path(__file__).parent.parent


async def test_the_wheel_runs_the_demo_a_scenario_and_the_pages_outside_the_checkout(tmp_path, monkeypatch):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    static = {path.relative_to(ROOT) for path in (ROOT / "tracker/web/static").rglob("*.*")}
    assert [path for path in static if not (tmp_path / "site" / path).exists()] == []
    monkeypatch.setenv("PYTHONPATH", os.fspath(tmp_path / "site"))
    where = subprocess.check_output(
        [sys.executable, "-c", "import tracker; print(tracker.__file__)"], text=True
    )
    assert Path(where.strip()).is_relative_to(tmp_path)
    with Terminal([sys.executable, "-m", "tracker", "demo"]) as terminal:
        assert terminal.seconds_until("Test morale for Gold Team")
    program = [sys.executable, "-m", "tracker"]
    examples = tmp_path / "site" / "saves" / "examples" / "swm-mass"
    forces = [f"--force={examples / side}.toml" for side in ("empire", "rebels")]
    subprocess.run([*program, "new", "ford", *forces, "--scenario=ambush"], check=True)
    subprocess.run([*program, "new", "spring", *forces, "--campaign", "--pack=two-banks"], check=True)
    link = subprocess.check_output([*program, "invite", "ford", "rebels", "--link"], text=True)
    with served("ford") as server:
        site = Site(server.web)
        assert "Red Team" in await site.seen_by(link_in(link))
        async with aiohttp.ClientSession() as client, client.get(f"{site.address}static/main.js") as script:
            assert script.content_type.endswith("/javascript")
