"""A battle's review, worked out in the background, for the replay bar and its own page."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from textual.content import Content
from textual.worker import Worker

from rules.state.display import Row
from rules.state.errors import Impossible, WarledgerError
from rules.state.phrases import percent
from tracker.core.analysis import review as reviewing
from tracker.core.analysis.review import ReviewView, RollLuck, RoundChances, chance_rows
from tracker.core.battle import OpenBattle
from tracker.core.opening import as_battle, open_save
from tracker.tui.dialogs.page import Page
from tracker.tui.drawing.badges import side_tone
from tracker.tui.drawing.text import BLANK, line
from tracker.tui.drawing.tones import Span
from tracker.tui.screen import MainScreen
from tracker.tui.widgets.work import each_result

_HEIGHTS = "▁▂▃▄▅▆▇"


class Found(NamedTuple):
    review: ReviewView
    chances: dict[int, RoundChances]


class Luck:
    def __init__(self, screen: MainScreen[None], battle: OpenBattle) -> None:
        """Starts a worker, which ends with the screen."""
        self._screen, self._path, self._seat = screen, battle.path, battle.seat
        self._tones = {side.id: side_tone(side) for side in battle.view.sides.values()}
        self._team_tones = {team.id: side_tone(team) for team in battle.view.teams.values()}
        self._found: Found | None = None
        self._rows = [Row("", "Working it out…", "quiet")]
        self._page: Page | None = None
        self.worker: Worker[None] = screen.run_worker(self._follow(), group="review", exclusive=True)

    @property
    def review(self) -> ReviewView | None:
        return self._found.review if self._found else None

    def page(self) -> Page:
        self._page = Page(("Was it the dice?", self._rows))
        return self._page

    def next_turning_point(self, step: int, direction: int) -> RollLuck | None:
        points = self.review.turning_points if self.review else ()
        ahead = (each for each in points if (each.step - step) * direction > 0)
        return min(ahead, key=lambda each: abs(each.step - step), default=None)

    def graph(self, cells: int, last: int) -> list[Span]:
        """A column for each cell: how far the luckiest side is ahead by then, in its colour. Empty until known."""
        review = self.review
        if not (review and review.luck):
            return []
        luck, leads, rolls = dict.fromkeys(self._tones, 0.0), [], list(reversed(review.luck))
        for cell in range(cells):
            while rolls and rolls[-1].step * (cells - 1) // max(last, 1) <= cell:
                roll = rolls.pop()
                luck[roll.side] += roll.points
            leads.append((max(luck.values()) - min(luck.values()), max(luck, key=luck.__getitem__)))
        most = max(max(lead for lead, _ in leads), 1)
        spans = [
            Span(_HEIGHTS[round(6 * lead / most)], self._tones[side] if lead else "quiet")
            for lead, side in leads
        ]
        for each in review.turning_points:
            spans[min(each.step * (cells - 1) // max(last, 1), cells - 1)] = Span("◆", "warn")
        return spans

    def chance(self, round_: int) -> Content:
        """The favourite's chance to win, as that round began."""
        chances = self._found.chances.get(round_) if self._found else None
        if not (chances and chances.runs):
            return BLANK
        team, chance = max(chances.by_team.items(), key=lambda each: each[1])
        return line((f"{percent(chance):>4} wins", self._team_tones.get(team, "")))

    async def _follow(self) -> None:
        try:
            async for found in each_result(self._work()):
                self._found = found
                self._show([*found.review.rows, *chance_rows(found.chances)])
        except WarledgerError as error:
            self._show([Row("", str(error), "quiet")])

    def _show(self, rows: list[Row]) -> None:
        self._rows = rows
        self._screen.show_bars()
        if self._page and self._page.is_active:
            self._page.show(rows)

    def _work(self) -> Iterator[Found]:
        """Opens the save a second time, since only one thread may use an open one."""
        with open_save(self._path, self._seat) as opened:
            reviewer = as_battle(opened, "reviewed").reviewer
            review = reviewer.review(self._check_wanted)
            yield Found(review, {})
            with suppress(Impossible):  # a game that the computer can't play
                for chances in reviewer.chances(reviewing.RUNS):
                    yield Found(review, chances)

    def _check_wanted(self, step: int, last: int) -> None:
        if self.worker.is_cancelled:
            raise Impossible("computer", "The review was stopped")
