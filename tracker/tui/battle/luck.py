"""A battle's review, worked out in the background, for the replay bar and its own page."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rules.computer.review import Review
from rules.state.display import Row
from rules.state.errors import Impossible
from rules.state.phrases import percent
from tracker.core import review as reviewing
from tracker.core.colours import side_number
from tracker.core.forecasts import by_round_rows, review_rows
from tracker.core.simulation import Forecast
from tracker.core.truth.history import History
from tracker.tui.drawing.badges import colour_tone
from tracker.tui.drawing.lines import Line, Span, lay_out
from tracker.tui.job import Job
from tracker.tui.modes.page import Page

_HEIGHTS = "▁▂▃▄▅▆▇"


class Found(NamedTuple):
    review: Review
    chances: dict[int, Forecast]


class Luck:
    def __init__(self, history: History) -> None:
        self._path, self._seat = history.save.path, history.seat
        self._wanted = True
        self.job = Job(self._work)

    def stop(self) -> None:
        self._wanted = False
        self.job.stop()

    @property
    def review(self) -> Review | None:
        return self.job.latest.review if self.job.latest else None

    def page(self) -> Page:
        return Page(("Was it the dice?", lambda width, _: lay_out(self._rows(), width)))

    def next_turning_point(self, step: int, direction: int) -> int | None:
        steps = sorted(each.step for each in self.review.turning_points) if self.review else []
        return next((each for each in steps[::direction] if (each - step) * direction > 0), None)

    def graph(self, cells: int, last: int) -> list[Span]:
        """A column for each cell: how far the luckiest side is ahead by then, in its colour. None until known."""
        review = self.review
        if not (review and review.steps):
            return []
        luck, leads, steps = dict.fromkeys(review.battle.sides, 0.0), [], list(reversed(review.steps))
        for cell in range(cells):
            while steps and steps[-1].step * (cells - 1) // max(last, 1) <= cell:
                judged = steps.pop()
                luck[judged.side] += judged.luck
            leads.append((max(luck.values()) - min(luck.values()), max(luck, key=luck.__getitem__)))
        most = max(max(lead for lead, _ in leads), 1)
        spans = [
            Span(
                _HEIGHTS[round(6 * lead / most)],
                colour_tone(side_number(review.battle, side)) if lead else "quiet",
            )
            for lead, side in leads
        ]
        for each in review.turning_points:
            spans[min(each.step * (cells - 1) // max(last, 1), cells - 1)] = Span("◆", "warn")
        return spans

    def chance(self, round_: int) -> Line:
        """Of the favourite, as that round began."""
        forecast = self.job.latest.chances.get(round_) if self.job.latest else None
        if not (forecast and forecast.runs):
            return []
        side = max(forecast.battle.sides, key=forecast.chance)
        return [
            Span(f"{percent(forecast.chance(side)):>4} wins", colour_tone(side_number(forecast.battle, side)))
        ]

    def _rows(self) -> list[Row]:
        if found := self.job.latest:
            return [*review_rows(found.review), *by_round_rows(found.chances)]
        return [Row("", self.job.problem or "Working it out…", "quiet")]

    def _work(self) -> Iterator[Found]:
        """It opens the save for itself, since only one thread may read an open one."""
        with History.open(self._path, self._seat) as history:
            review = reviewing.review_of(history, self._check_wanted)
            yield Found(review, {})
            starts = reviewing.round_starts(history)
        with suppress(Impossible):  # a game that the computer can't play
            for chances in reviewing.chances_by_round(
                starts, reviewing.RUNS, 1 if self._seat.remote else None
            ):
                yield Found(review, chances)

    def _check_wanted(self, step: int, last: int) -> None:
        if not self._wanted:
            raise Impossible("computer", "The review was stopped")
