"""Reviews a save, as one seat may know it."""

from collections.abc import Iterator
from random import Random

from rules.computer.luck import judge, may_be_judged
from rules.computer.review import Review
from rules.state.battle import Battle
from tracker.core.simulation import Forecast, Run, forecasts
from tracker.core.truth.history import History
from tracker.core.truth.rollers import roller_of
from tracker.core.truth.statistics import Progress, entries

RUNS = 24  # from the start of each round
_MOST_ROUNDS = 12


def review_of(history: History, progress: Progress | None = None) -> Review:
    history.require_battle("reviewed")
    judged, unjudged = [], 0
    for entry in entries(history, history.step, progress):
        if entry.step and entry.verb and may_be_judged(history.battle, entry.verb, entry.events):
            before, after = history.battle_at(entry.step - 1), history.battle_at(entry.step)
            found = judge(entry.step, entry.events, before, after, roller_of(Random(entry.step)))
            judged += [found] if found else []
            unjudged += found is None and not after.waiting
    return Review(history.battle, judged, unjudged)


def round_starts(history: History) -> dict[int, Battle]:
    """The battle as each round began, where it was on a map. A long battle's last rounds stand for it."""
    last = history.battle.turn.round
    steps = {
        number: history.save.timeline.start_of(number) or 0
        for number in range(max(last - _MOST_ROUNDS, 0) + 1, last + 1)
    }
    if 1 in steps:  # once it has been laid out
        steps[1] = next(
            (step for step in range(min(history.step, 200) + 1) if history.battle_at(step).turn.order),
            history.step,
        )
    starts = {number: history.battle_at(step) for number, step in steps.items()}
    return {number: battle for number, battle in starts.items() if battle.mapped and not battle.over}


def chances_by_round(
    starts: dict[int, Battle], runs: int, jobs: int | None = None
) -> Iterator[dict[int, Forecast]]:
    """Yields after every run, going round the rounds, so that all fill in together."""
    found = {number: Forecast(battle) for number, battle in starts.items()}
    wanted = [Run(forecast, number) for number in range(runs) for forecast in found.values()]
    for _ in forecasts(wanted, seed=0, jobs=jobs):
        yield found
