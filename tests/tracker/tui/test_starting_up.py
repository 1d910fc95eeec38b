"""What the screens load before their first frame."""

import subprocess
import sys

SLOW_TO_IMPORT = {"aiohttp", "asyncssh", "jinja2", "networkx", "shapely", "tomlkit"}


def test_a_battle_or_a_campaign_opens_without_the_slow_libraries():
    program = "import sys, tracker.tui.app, tracker.tui.campaign.screen; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert not SLOW_TO_IMPORT & set(loaded.stdout.split())
