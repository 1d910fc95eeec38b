"""The top bar: where the battle stands, the score, and whether it is saved."""

from textual.content import Content

from tracker.core.views.battle import BattleView
from tracker.tui.drawing.badges import score_line
from tracker.tui.drawing.text import BLANK, line, spread


def top_bar(battle: BattleView, state: Content, width: int) -> Content:
    """The top bar's line. The least needed parts are dropped, whole, until the rest fit."""
    parts, score = battle.situation, line(*score_line(battle), "   ") if battle.is_scored else BLANK
    named = line(score, (f"{battle.name} · ", "label"))
    state = line(("branch · ", "warn"), state) if battle.branch else state
    # The Queue says whose turn it is, and nothing else gives the score.
    tries = [(parts, named), (parts, score), (parts[:3], score)]
    tries += [(parts[:2], score), (parts[:3], BLANK), (parts[:2], BLANK), (parts[:1], BLANK)]
    for shown, extras in tries:
        gap = "   " if extras else " "  # or "2 left" would run into "Empire 1"
        left, right = line((" " + " · ".join(shown), "strong")), line(gap, extras, state, " ")
        if left.cell_length + right.cell_length <= width:
            break
    return spread(left, right, width)
