"""Questions for the units' cards."""

from collections.abc import Mapping, Sequence

from tracker.core.battle import OpenBattle
from tracker.core.views.unit_cards import UnitCardView
from tracker.web.asks.ask import Ask


class UnitCard(Ask, frozen=True):
    unit: str
    step: int | None = None

    def answer(self, opened: OpenBattle) -> UnitCardView:
        return opened.whole_card(self.unit, opened.find_step(self.step, None))


class UnitStatistics(Ask, frozen=True):
    units: Sequence[str]
    step: int | None = None

    def answer(self, opened: OpenBattle) -> Mapping[str, str]:
        return opened.statistics_lines(self.units, opened.find_step(self.step, None))
