"""Picks the screen for a save."""

from collections.abc import Mapping

from tracker.core.battle import OpenBattle
from tracker.core.campaign import OpenCampaign
from tracker.tui.battle.screen import BattleScreen
from tracker.tui.screen import DrawnScreen


def save_screen(
    opened: OpenBattle | OpenCampaign, rebound: Mapping[str, tuple[str, ...]], replay_at: int | None = None
) -> DrawnScreen[None]:
    if isinstance(opened, OpenBattle):
        return BattleScreen(opened, rebound, replay_at)
    from tracker.tui.campaign.screen import CampaignScreen  # a battle starts sooner without it

    return CampaignScreen(opened, rebound)
