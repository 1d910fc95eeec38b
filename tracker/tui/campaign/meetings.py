"""The dialogs that start a night's battles, weigh them up, and take their results in."""

from collections.abc import Callable, Sequence

from rules.state.display import Row
from rules.state.errors import NotUnderstood
from tracker.core.campaign import OpenCampaign
from tracker.core.views.campaign import CampaignView
from tracker.tui.dialogs.fairness import Fairness
from tracker.tui.dialogs.page import Confirmation


def pairing_page(
    opened: OpenCampaign, view: CampaignView, start: Callable[[Sequence[str]], None]
) -> Confirmation:
    """Suggests who should meet. At Enter, `start` is given the command for each battle."""
    found = opened.meetings.pairings()
    if not found.pairs:
        raise NotUnderstood("No two sides are free to fight.")
    names = {row.side: f"{view.armies[row.side].title} ({row.points})" for row in view.table}
    rows = [
        Row("", " v ".join(names[side] for side in pair.sides) + (", again" if pair.is_rematch else ""))
        for pair in found.pairs
    ]
    if found.bye:
        rows.append(Row("", f"{view.armies[found.bye].title} has the bye", "quiet"))
    lines = [pair.line for pair in found.pairs]
    return Confirmation("Suggested pairings", rows, "enter", "Start these battles", lambda: start(lines))


def collecting_page(opened: OpenCampaign, collect: Callable[[], object]) -> Confirmation:
    return Confirmation("What this changes", opened.meetings.to_collect(), "enter", "Take it in", collect)


def fairness_page(opened: OpenCampaign, view: CampaignView, side: str, battle: str) -> Fairness:
    """Weighs the named battle or, if none is named, the side's next one."""
    meetings = opened.meetings
    sides = view.fixtures[battle].sides if battle else meetings.next_for(side)
    title = f"Is {' v '.join(view.armies[each].title for each in sides)} fair?"
    return Fairness(title, meetings.simulation(sides, battle), remote=opened.seat.remote)
