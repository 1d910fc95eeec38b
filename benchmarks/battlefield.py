"""Measures the map, with 2,000 figures placed among 30 pieces of terrain."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks import campaign
from rules.geometry.terrain import KINDS
from tests.terminal import PROGRAM, Terminal
from tracker.core.truth.ledger import Ledger

STARTS, TRIES = 3, 8
_ABREAST = 20


def mapped_save(save: Path, units: int = campaign.UNITS) -> Path:
    campaign.start(save, units)
    with Ledger.open(save) as ledger:
        for line in _layout(units):
            ledger.run(line)
    return save


def report(scratch: Path, baseline_enter: float) -> None:
    save = mapped_save(scratch / "mapped.battle")
    samples: dict[str, list[float]] = {
        "A shot's preview": [],
        "A key while steering": [],
        "Enter on a move": [],
    }
    previews, keys, moves = samples.values()
    for _ in range(STARTS):
        with Terminal([PROGRAM, "open", str(shutil.copy(save, scratch / "copy.battle"))]) as terminal:
            terminal.seconds_until(campaign.FIRST_FRAME)
            for number in range(1, TRIES + 1):  # the last key completes the target's id
                previews.append(terminal.timed(f":shoot s{number} s10", str(number), "d20 to hit"))
                terminal.type("\x1b")
            terminal.type("Z")
            keys.append(terminal.timed("m", "l", '1" to'))
            for _ in range(TRIES // 2):  # to and fro, as the next unit stands 3" away
                keys += [terminal.timed("", "l", '2" to'), terminal.timed("", "h", '1" to')]
            terminal.type("\x1b")
            terminal.type("Z")
            moves.append(terminal.timed("mll", "\r", 'moves 2"'))
    print("With 2,000 figures on a map, as a ratio to the baseline's Enter to paint")
    for name, seconds in samples.items():
        print(f"  {name:24}{median(seconds) / baseline_enter:.2f}x")


def _layout(units: int) -> Iterator[str]:
    yield "table 150 70"
    for number in range(30):
        x, y = 3 + 14 * (number % 10), (12, 33, 54)[number // 10]
        yield f"terrain {KINDS[number % 3]} {x},{y} {x + 3},{y - 0.5} {x + 4},{y + 0.6} {x + 1},{y + 1}"
    for number in range(units):
        south, place = divmod(number, units // 2)
        depth = 5 * (place // _ABREAST)
        yield f"place s{number} {2 + 7 * (place % _ABREAST)},{37 + depth if south else 29 - depth}"
    yield "initiative first=north"
