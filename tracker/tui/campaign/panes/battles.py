"""The Battles pane: those that are still to be collected, and then the results, the latest first."""

from collections.abc import Sequence

from tracker.core.views.campaign import CampaignView
from tracker.tui.campaign.panes.table_pane import Column, Rows, TablePane
from tracker.tui.drawing.text import line, spread

_ROOMY = 40  # cells, from which the nights have a whole word over them


class BattlesPane(TablePane):
    def __init__(self) -> None:
        super().__init__("battles")
        self.border_title = "3 Battles"

    def show(self, view: CampaignView) -> None:
        results = [each for each in view.fixtures.values() if each.has_result]
        waiting = [each for each in view.fixtures.values() if not each.has_result]
        self._fixtures, self._places = [*waiting, *reversed(results)], view.places
        self.list_rows([each.name for each in self._fixtures])

    def columns_and_rows(self, width: int) -> tuple[Sequence[Column], Rows]:
        if not self._fixtures:
            return [Column("None yet", stretches=True)], {}
        night = Column("Night" if width >= _ROOMY else "N", 2, is_number=True)
        room = width - max(len(night.label), night.width) - 2
        rows = {}
        for each in self._fixtures:
            stake = f" · {self._places[each.stake].name}" if each.stake else ""
            words = line((each.text, "" if each.has_result else "strong"), (stake, "quiet"))
            if not each.has_result:  # with a column of its own, the progress would cut every result short
                words = spread(words, line(" ", (each.progress.text, each.progress.tone)), room)
            rows[each.name] = [line((str(each.night), "quiet")), words]
        return [night, Column("Battle", stretches=True)], rows
