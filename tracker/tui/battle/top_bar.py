"""The top bar: where the battle stands, the score, and whether it is saved."""

from tracker.core.views.battle import BattleView
from tracker.tui.drawing.badges import score_line
from tracker.tui.drawing.lines import Line, Span, length, spread


def top_bar(battle: BattleView, status: Line, width: int) -> Line:
    """The top bar's line. The least needed parts are dropped, whole, until the rest fit."""
    parts, score = battle.situation, score_line(battle)
    score = [*score, Span("   ")] if score else []
    named = [Span(f"{battle.name} · ", "label")]
    # The Queue says whose turn it is, and nothing else gives the score.
    tries = [(parts, score + named), (parts, score), (parts[:3], score)]
    tries += [(parts[:2], score), (parts[:3], []), (parts[:2], []), (parts[:1], [])]
    for shown, extras in tries:
        gap = Span("   " if extras else " ")  # or "2 left" would run into "Empire 1"
        left, right = [Span(" " + " · ".join(shown), "strong")], [gap, *extras, *status, Span(" ")]
        if length([*left, *right]) <= width:
            break
    return spread(left, right, width)
