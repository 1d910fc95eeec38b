"""Writes the first record of a new save."""

from collections.abc import Sequence
from pathlib import Path

from rules.state.battle import REFEREE
from rules.state.draft import Draft
from saves.disk.files import write_new
from saves.disk.marks import MAGIC
from saves.journal.records import BattleSummary, Start, framed, new_battle_id, new_record
from saves.library.originals import make_original


def write_start(path: Path, set_up: Draft, seed: object, past: Sequence[BattleSummary] = ()) -> str:
    """Returns the save's id."""
    seed_text = None if seed is None else str(seed)
    start = Start(MAGIC, new_battle_id(), set_up.battle.rules, seed_text, tuple(set_up.events), tuple(past))
    write_new(path, framed(new_record("start", 0, 0, REFEREE, set_up.battle.turn.round, start)))
    make_original(path, start.battle)
    return start.battle
