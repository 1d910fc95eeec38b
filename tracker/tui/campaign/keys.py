"""The campaign screen's keys, and its help."""

from collections.abc import Mapping

from rules.state.display import GAP, Row
from tracker.core.campaign import OpenCampaign
from tracker.tui import keys
from tracker.tui.campaign.panes.army import MARKS
from tracker.tui.dialogs.page import Section

_SHARED = (
    "line undo redo overrule up down page_up page_down top bottom next_pane previous_pane"
    " find_unit chat sheets palette help quit"
)
_HOW = (
    Row("", "A season", "strong"),
    Row(
        "Each night",
        "[n] suggests who should meet, and starts their battles. [f] starts one of your own choosing.",
    ),
    Row("A battle", "Enter on one opens it. When it has ended, [n] shows what it changes and takes it in."),
    Row("Between", "Select a unit. [r] refills it, [P] promotes it, and [m] merges it. [b] buys a new one."),
    Row("On paper", "[R] enters the result of a battle played without the tracker, and [x] its losses."),
    Row("Sheets", "[ctrl+o] makes the armies' sheets to print, with each unit's record and promotions."),
    Row("Marks", "  ".join(f"{mark} {meaning}" for meaning, mark in MARKS.items())),
    Row("", "The rule texts have no campaigns, so all of this is house rules. See Options.", "quiet"),
)


def campaign_keymap(campaign: OpenCampaign, rebound: Mapping[str, tuple[str, ...]]) -> keys.Keymap:
    own = [each for each in keys.CAMPAIGN if campaign.seat.is_referee or each.name not in ("pair", "collect")]
    shared = [each for each in (*keys.PLAY, *keys.COMMON) if each.name in _SHARED.split()]
    if campaign.amendments.is_offered:
        shared += [each for each in keys.PLAY if each.name in keys.AMENDING]
    return keys.Keymap((*own, *keys.form_actions(campaign.commands.values()), *shared), rebound)


def help_sections(campaign: OpenCampaign, keymap: keys.Keymap) -> list[Section]:
    manual = campaign.manual(campaign.step)
    bound = [Row(" ".join(each.keys), each.help.rstrip(".")) for each in keymap.actions.values() if each.keys]
    commands = [row for page in manual.commands.values() for row in (*page, GAP)]
    options = [Row("", "Change one with `set KEY=VALUE`.", "quiet"), *manual.options]
    return [("How to play", _HOW), ("Keys", bound), ("Commands", commands), ("Options", options)]
