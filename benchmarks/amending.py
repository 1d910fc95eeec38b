"""Times an amendment 200 steps back in the 200-unit battle."""

import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median

from benchmarks import campaign
from tests.terminal import PROGRAM, Terminal
from tracker.core.truth.history import History

BACK, STARTS = 200, 5


def report(saves: Mapping[int, Path], scratch: Path, baseline_frame: Callable[[], float]) -> None:
    """`saves` are by their numbers of steps."""
    frames: list[float] = []
    samples: dict[int, list[float]] = {steps: [] for steps in saves}
    for _ in range(STARTS):  # in turns, so that a busy moment slows both alike
        for steps, save in saves.items():
            frames.append(baseline_frame())
            samples[steps].append(_amend(Path(shutil.copy(save, scratch / "amended.battle"))))
    print(
        f"Amending {BACK} steps back, from Enter to paint / the baseline's first frame (at most 2x is the goal)"
    )
    for steps, seconds in samples.items():
        print(
            f"  after {steps:>7,} steps  {median(seconds) / median(frames):.2f}x ({median(seconds) * 1000:.0f} ms)"
        )


def _amend(save: Path) -> float:
    """Puts in a forgotten casualty, after which no later step meets the battle that it did."""
    with History.open(save) as history:
        step = history.step - BACK
        then, now = history.battle_at(step - 1), history.battle
        unit = max(now.in_play(), key=lambda unit: len(unit.living) + len(then.units[unit.id].living))
    with Terminal([PROGRAM, "open", str(save)]) as terminal:
        terminal.seconds_until(campaign.FIRST_FRAME)
        terminal.settle()
        return terminal.timed(f":overrule amend {step} before kill {unit.id}", "\r", "is put in as")
