"""Units and sides in their colours."""

from typing import Protocol

from tracker.core.views.battle import BattleView, UnitView
from tracker.tui.drawing.tones import Span


class Coloured(Protocol):
    """The view of a side or a unit, or anything else that has a side's colour."""

    @property
    def colour(self) -> int: ...


def colour_tone(colour: int) -> str:
    return f"side{colour}"


def side_tone(owner: Coloured) -> str:
    return colour_tone(owner.colour)


def side_tint(owner: Coloured) -> str:
    """The side's colour, thinned for a background."""
    return f"tint{owner.colour}"


def badge(unit: UnitView) -> Span:
    """A unit's badge in its side's colour: solid while it has still to act, and grey once it is out of the battle."""
    tone = side_tone(unit)
    if not unit.in_play:
        tone = tone if unit.is_left else "quiet"
    elif not unit.activated or unit.is_active:
        tone += " reverse strong"
    return Span(unit.badge, tone)


def score_line(battle: BattleView) -> list[Span]:
    """The score as 'Empire 3 – 2 Rebels' or, with more teams, each one's name and score. Empty with no scoring."""
    if not battle.is_scored:
        return []
    teams = list(battle.teams.values())
    names = [Span(team.title, side_tone(team)) for team in teams]
    if len(teams) == 2:
        return [names[0], Span(f" {teams[0].score} – {teams[1].score} ", "strong"), names[1]]
    scores = (Span(f" {team.score}  ", "strong") for team in teams)
    return [span for pair in zip(names, scores, strict=True) for span in pair]
