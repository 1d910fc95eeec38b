"""Picks the screen for a save. A battle starts sooner without importing the others."""

from collections.abc import Mapping
from typing import Any

from tracker.core.battle import OpenBattle
from tracker.core.campaign import OpenCampaign
from tracker.tui.battle.play import PlayScreen
from tracker.tui.save_screen import SaveScreen


def save_screen(
    opened: OpenBattle | OpenCampaign, rebound: Mapping[str, tuple[str, ...]], replay_at: int | None = None
) -> SaveScreen[Any]:
    if isinstance(opened, OpenCampaign):
        from tracker.tui.campaign.screen import CampaignScreen

        return CampaignScreen(opened, rebound)
    if replay_at is not None:
        from tracker.tui.battle.replay import ReplayScreen

        return ReplayScreen(opened, rebound, replay_at)
    return PlayScreen(opened, rebound)
