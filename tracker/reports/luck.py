"""The report's review: a graph of luck, the turning points and the chance to win."""

from contextlib import suppress
from itertools import starmap
from typing import NamedTuple

from rules.computer.review import Review
from rules.state.display import Row
from rules.state.errors import Impossible
from tracker.core import review as reviewing
from tracker.core.forecasts import review_rows
from tracker.core.simulation import Forecast
from tracker.core.truth.history import History
from tracker.core.truth.statistics import Progress

MOST_STEPS = 5000  # past which a report has no review
WIDTH, HEIGHT = 600, 120
_EFFORT = 1500  # units times runs, over all the rounds, which takes some seconds


class Graph(NamedTuple):
    lines: dict[str, str]  # by side, the points of its luck so far
    marks: list[tuple[int, str, float, float]]  # each turning point's step, side and place
    most: int  # points at the top edge


class Luck(NamedTuple):
    rows: list[Row]
    graph: Graph | None
    chances: dict[int, Forecast]


def luck_of(history: History, progress: Progress, runs: int | None) -> Luck | None:
    if history.step > MOST_STEPS:
        return None
    review = reviewing.review_of(history, progress)
    starts = reviewing.round_starts(history) if runs != 0 else {}
    if runs is None:
        runs = min(_EFFORT // max(5 * sum(len(each.units) for each in starts.values()), 1), reviewing.RUNS)
    chances: dict[int, Forecast] = {}
    with suppress(Impossible):  # a game that the computer can't play
        for so_far in reviewing.chances_by_round(starts, runs):
            chances = so_far
    return Luck(review_rows(review), _graph(review, history.step) if review.steps else None, chances)


def _graph(review: Review, last: int) -> Graph:
    totals = {side: _running_luck(review, side, last) for side in review.battle.sides}
    most = max(round(max(abs(value) for each in totals.values() for value in each.values())), 1)

    def at(step: int, luck: float) -> tuple[float, float]:
        return round(WIDTH * step / last, 1), round(HEIGHT / 2 * (1 - luck / most), 1)

    lines = {}
    for side, by_step in totals.items():
        lines[side] = " ".join(f"{x},{y}" for x, y in starmap(at, by_step.items()))
    marks = [
        (each.step, each.side, *at(each.step, totals[each.side][each.step])) for each in review.turning_points
    ]
    return Graph(lines, marks, most)


def _running_luck(review: Review, side: str, last: int) -> dict[int, float]:
    """Its luck so far at the start, at each of its rolls, and at the `last` step."""
    total, by_step = 0.0, {0: 0.0}
    for each in review.steps:
        if each.side == side:
            total += each.luck
            by_step[each.step] = total
    return by_step | {last: total}
