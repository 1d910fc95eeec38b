"""Writes a new save: its first record, or a branch of another."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from rules.state.battle import REFEREE
from rules.state.draft import Draft
from saves.disk.files import write_new
from saves.disk.marks import MAGIC
from saves.journal.records import BattleSummary, Start, framed, new_battle_id, new_record
from saves.library.originals import make_original
from saves.save import Save
from saves.searching import records_to


def write_start(path: Path, set_up: Draft, seed: object, past: Sequence[BattleSummary] = ()) -> str:
    """Returns the save's id."""
    seed_text = None if seed is None else str(seed)
    start = Start(MAGIC, new_battle_id(), set_up.battle.rules, seed_text, tuple(set_up.events), tuple(past))
    write_new(path, framed(new_record("start", 0, 0, REFEREE, set_up.battle.turn.round, start)))
    make_original(path, start.battle)
    return start.battle


def write_branch(save: Save, step: int, path: Path) -> None:
    """Copies the battle up to a step. The copy has an id of its own, so the original's invitations don't open it."""
    first, *rest = records_to(save, step)
    start = replace(
        save.start,
        battle=new_battle_id(),
        branched_from=(*save.start.branched_from, save.start.battle),
        branched_at=(save.name, step),
    )
    first = new_record("start", first.id, first.parent, first.actor, first.round, start)
    write_new(path, framed(first, *rest))
