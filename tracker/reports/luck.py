"""The report's review: a graph of luck, the turning points and the chance to win."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import starmap
from typing import NamedTuple

from rules.state.display import Row
from rules.state.errors import Impossible
from tracker.core.analysis.review import ReviewView, RoundChances
from tracker.core.battle import OpenBattle
from tracker.core.progress import Progress

MOST_STEPS = 5000  # past which a report has no review
WIDTH, HEIGHT = 600, 120


class Graph(NamedTuple):
    lines: dict[str, str]  # by side, the points of its luck so far
    marks: list[tuple[int, str, float, float]]  # each turning point's step, side and place
    most: int  # points at the top edge


class ReviewSection(NamedTuple):
    rows: Sequence[Row]
    graph: Graph | None
    chances: dict[int, RoundChances]


def review_section(battle: OpenBattle, progress: Progress, runs: int | None) -> ReviewSection | None:
    if battle.step > MOST_STEPS:
        return None
    review = battle.reviewer.review(progress)
    chances: dict[int, RoundChances] = {}
    with suppress(Impossible):  # a game that the computer can't play
        for so_far in battle.reviewer.chances(runs):
            chances = so_far
    graph = _graph(review, battle.view.sides, battle.step) if review.luck else None
    return ReviewSection(review.rows, graph, chances)


def _graph(review: ReviewView, sides: Iterable[str], last: int) -> Graph:
    totals = {side: _running_luck(review, side, last) for side in sides}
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


def _running_luck(review: ReviewView, side: str, last: int) -> dict[int, float]:
    """The side's luck so far at the start, at each of its rolls, and at the `last` step."""
    total, by_step = 0.0, {0: 0.0}
    for each in review.luck:
        if each.side == side:
            total += each.points
            by_step[each.step] = total
    return by_step | {last: total}
