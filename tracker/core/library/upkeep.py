"""Verifies a save, and repairs a damaged one."""

from pathlib import Path
from typing import NamedTuple

from saves.repair import repair as repair
from saves.save import Save


class Soundness(NamedTuple):
    """What a sound save holds."""

    records: int
    steps: int  # in force
    unfinished: int  # bytes of an interrupted write at its end, which do no harm


def verify(path: Path) -> Soundness:
    """Checks every record, and raises `Damaged` at the first that is not sound."""
    with Save(path) as save:
        return Soundness(save.verify(), save.step, len(save.journal.torn))
