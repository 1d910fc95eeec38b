"""Searches of a save's records: what came after one, who wrote any, and what has been undone."""

from collections.abc import Iterator
from functools import partial

from rules.state.apply import apply_all
from rules.state.battle import Battle
from saves.entries import UndoneStep
from saves.journal.records import Record
from saves.save import Save


def records_from(save: Save, record_id: int) -> list[Record]:
    """The record of that id and all that were written after it, whether or not they are in force."""
    start = next(each for each in save.timeline.changes_back() if each.id <= record_id).offsets[0]
    found: list[Record] = []
    for record in save.written(start):
        # A writer that lost a race leaves a record with an id that is taken, which doesn't count.
        if (found[-1].id + 1 if found else record_id) <= record.id <= save.last_record:
            found.append(record)
    return found


def records_to(save: Save, last: int) -> Iterator[Record]:
    """The records in force up to a step, with their checkpoints."""
    for step in range(last + 1):
        yield from map(save.record, save.timeline.offsets(step))
        if (checkpoint := save.timeline.checkpoint(step)) and checkpoint[0] == step:
            yield save.record(checkpoint[1])


def actors(save: Save) -> set[str]:
    """Everyone who has written to the save, even if it was only chat or has been undone."""
    return {record.actor for record in save.written()}


def undone_steps(save: Save) -> Iterator[UndoneStep]:
    """The true events of each step that is not in force, the last written first."""
    undone = {save.record(each[-1]).id: (step, each) for step, each in save.timeline.undone()}

    def outcome(record_id: int) -> Battle:
        line = []
        while record_id in undone:  # back to the step in force that it was built on
            step, offsets = undone[record_id]
            line.append(save.read_entry(step, offsets))
            record_id = save.record(offsets[0]).parent
        events = [event for entry in reversed(line) for event in entry.events]
        return apply_all(save.battle_at(min(line[-1].step - 1, save.step)), events)

    for record_id in sorted(undone, reverse=True):
        yield UndoneStep(record_id, save.read_entry(*undone[record_id]), partial(outcome, record_id))
