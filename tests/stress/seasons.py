"""A campaign counts each battle once, whatever happens to its writers or to its battles' files."""

import os
import signal
import time
from collections import Counter
from random import Random

import pytest

from rules.campaign.standings import standings
from rules.campaign.state import open_fixtures
from rules.play.force_files import read_force
from rules.state.errors import WarledgerError
from saves.repair import repair
from saves.starting import write_start
from tests.forces import force
from tests.stress.crashes import Writer
from tracker.core.truth.battle_files import usual_path
from tracker.core.truth.campaign_ledger import CampaignLedger
from tracker.core.truth.fixtures import start_of_campaign
from tracker.core.truth.history import History
from tracker.core.truth.ledger import Ledger

MISHAPS = ("none", "renamed", "missing", "damaged", "copied", "reopened")


def nights(folder, count):
    """Each night `fight` and `collect` are killed at random, the file has a mishap, and two collect at once."""
    random, path, seen = Random(1), folder / "club.campaign", Counter()
    forces = [read_force(force(side, **{f"{side}s": "trooper = 10"}), "") for side in ("ann", "bob")]
    write_start(path, start_of_campaign(forces, {"income": 5}, overruled=False, after=None), None)
    wins = Counter()
    with CampaignLedger.open(path) as campaign:
        # So that a forked writer is killed in its work, and not in its imports.
        campaign.preview("fight ann bob")
        for night in range(1, count + 1):
            name, winner, mishap = f"night-{night}", random.choice(["ann", "bob"]), random.choice(MISHAPS)
            _killed(random, path, f"fight ann bob name={name}")
            campaign.save.refresh()
            if not open_fixtures(campaign.battle):
                seen["unrecorded"] += usual_path(campaign, name).exists()
                campaign.run(f"fight ann bob name={name}")
            _play(
                usual_path(campaign, name),
                "kill anns",
                "end winner=ann" if mishap == "reopened" else f"end winner={winner}",
            )
            _befall(mishap, campaign, usual_path(campaign, name), winner)
            _killed(random, path, "collect")
            ends = [writer.finish() for writer in [Writer(path, ["collect"]) for _ in range(2)]]
            assert [status for status, *_ in ends] == [0, 0], ends
            wins[winner] += 1
            campaign.save.refresh()
            assert {row.side: (row.played, row.won) for row in standings(campaign.battle)} == {
                side: (night, wins[side]) for side in ("ann", "bob")
            }, mishap
            squad = campaign.battle.units["anns"]
            assert len(squad.living) == 9
            assert squad.counters["losses"] == night
            assert squad.counters["battles"] == night
            assert campaign.campaign.treasuries == {"ann": 5, "bob": 5 * night}
            campaign.run("refill anns")
    with History.open(path) as history:
        history.save.verify()
    return f"{count:,} nights, with {seen['unrecorded']} kills between making a battle and recording it"


def _killed(random, path, line):
    writer = Writer(path, [line])
    time.sleep(random.uniform(0, 0.04))
    os.kill(writer.pid, signal.SIGKILL)
    writer.finish()


def _play(path, *lines):
    with Ledger.open(path) as battle:
        for line in lines:
            battle.run(line)


def _befall(mishap, campaign, path, winner):
    """Those that stop a `collect` must be named by it, and are then put right."""
    whole = path.read_bytes()
    if mishap in ("renamed", "copied"):
        path.with_stem(f"{path.stem}-copy").write_bytes(whole)
    if mishap in ("renamed", "missing"):
        path.unlink()
    if mishap == "damaged":
        path.write_bytes(whole[:-1] + b"?")
    if mishap == "reopened":
        campaign.run("collect")
        _play(path, "undo")
    if mishap in ("missing", "damaged", "reopened"):
        with pytest.raises(WarledgerError, match=mishap):
            campaign.run("collect")
    if mishap == "missing":
        path.write_bytes(whole)
    elif mishap == "damaged":
        repair(path)
    elif mishap == "reopened":
        _play(path, f"end winner={winner}")
