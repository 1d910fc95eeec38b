"""The calls that check and mend a save: verify and repair."""

from argparse import Namespace

from rules.state.phrases import counted, listed
from saves.disk.errors import Damaged
from saves.library.folders import existing_save
from tracker.cli.output import REFUSED, say, warn
from tracker.core.library import upkeep


def verify(options: Namespace) -> int:
    path = existing_save(options.save)
    try:
        records, steps, unfinished = upkeep.verify(path)
    except Damaged as damage:
        warn(str(damage))
        return REFUSED
    say(f"{path} is sound: {counted(records, 'record')}, {counted(steps, 'step')} in force.")
    if unfinished:
        say(f"It ends in {counted(unfinished, 'byte')} of an interrupted write, which does no harm.")
    return 0


def repair(options: Namespace) -> None:
    path = existing_save(options.save)
    result = upkeep.repair(path)
    if result is None:
        say(f"{path} is sound, and was left as it is.")
        return
    say(f"{path} is repaired, with {counted(result.steps, 'step')} in force.")
    if result.mended:
        say(f"Restored exactly: {counted(result.mended, 'record')}.")
    if result.unreadable:
        say(f"Could not be read: {counted(result.unreadable, 'stretch', 'stretches')} of the file.")
    if result.lost:
        steps = listed(map(str, result.lost))
        say(f"Lost, and marked so in the log: step {steps}. Check the table, and `correct`.")
    say(f"The damaged original is {result.original}.")
