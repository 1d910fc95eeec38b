"""The Table pane: every side, the best first."""

from collections.abc import Sequence

from tracker.core.views.campaign import CampaignView
from tracker.tui.campaign.panes.table_pane import Column, Rows, TablePane
from tracker.tui.drawing.badges import side_tone
from tracker.tui.drawing.text import Part, line

_ROOMY = 64  # cells, from which the headings are whole words


class StandingsPane(TablePane):
    def __init__(self) -> None:
        super().__init__("table")
        self.border_title = "1 Table"

    def show(self, view: CampaignView) -> None:
        self._view = view
        self.list_rows([row.side for row in view.table])

    def columns_and_rows(self, width: int) -> tuple[Sequence[Column], Rows]:
        labels = "Played Won Drawn Lost Points Score" if width >= _ROOMY else "P W D L Pts Sc"
        numbers = (Column(label, 2, is_number=True) for label in labels.split())
        rows = {}
        for place, row in enumerate(self._view.table, 1):
            army = self._view.armies[row.side]
            *results, points, score = map(str, row.numbers)
            cells: tuple[Part, ...] = (
                (str(place), "quiet"),
                (army.title, side_tone(army)),
                *results,
                (points, "strong"),
                score,
            )
            rows[row.side] = [line(cell) for cell in cells]
        return [Column("", is_number=True), Column("Side", stretches=True), *numbers], rows
