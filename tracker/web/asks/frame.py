"""Questions from the frame of a battle's screen: its dock, its log and its chat."""

from rules.state.errors import NotUnderstood
from tracker.core.battle import OpenBattle
from tracker.core.views.battle import BattleView
from tracker.web.asks.ask import Ask


class ViewAt(Ask, frozen=True):
    step: int

    def answer(self, opened: OpenBattle) -> BattleView:
        if not 0 <= self.step <= opened.step:
            raise NotUnderstood(f"There is no step {self.step}.")
        return opened.view_at(self.step)
