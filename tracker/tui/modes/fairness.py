"""The page that asks whether a battle is fair, and fills in as the computer plays it out."""

from rules.state.display import Row
from tracker.core.analysis.forecasts import Simulation
from tracker.tui.drawing.lines import Line, lay_out
from tracker.tui.job import Job
from tracker.tui.modes.page import Page

RUNS = 100


class Fairness(Page):
    def __init__(self, title: str, simulation: Simulation, *, remote: bool = False) -> None:
        """Starts the runs. A `remote` player gets only one of the host's processor cores."""
        self._simulation = simulation
        self._job = Job(lambda: simulation.play(RUNS, seed=0, jobs=1 if remote else None))
        super().__init__((title, self._lines))

    def press(self, key: str, character: str | None) -> None:
        super().press(key, character)
        if self.closed:
            self._job.stop()

    def cancel(self) -> None:
        super().cancel()
        self._job.stop()

    def has_news(self) -> bool:
        return self._job.has_news()

    def _lines(self, width: int, height: int) -> list[Line]:
        problem = [Row("", self._job.problem, "bad")] if self._job.problem else []
        return lay_out(problem or self._simulation.fairness_rows(finished=self._job.finished), width)
