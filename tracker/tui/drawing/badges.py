"""Units and sides in their colours."""

from rules.language.badges import badges
from rules.state.battle import Battle, Unit
from rules.state.options import DESTROYED_POINTS
from tracker.core.colours import side_number
from tracker.tui.drawing.lines import Span


def side_tone(battle: Battle, side: str) -> str:
    return f"side{side_number(battle, side)}"


def side_tint(battle: Battle, side: str) -> str:
    """The same colour, thinned for a background."""
    return f"tint{side_number(battle, side)}"


def badge(battle: Battle, unit: Unit) -> Span:
    """In its side's colour: solid while the unit has still to act, and grey once it is out of the battle."""
    tone = side_tone(battle, unit.side)
    if not unit.in_play:
        tone = tone if unit.is_left else "quiet"
    elif not unit.activated or unit.id in battle.turn.active:
        tone += " reverse strong"
    return Span(badges(battle)[unit.id], tone, "", unit.id)


def score_line(battle: Battle) -> list[Span]:
    """'Empire 3 – 2 Rebels', or with more sides each one's name and score. Nothing, if there is no scoring."""
    sides = list(battle.sides.values())
    if not (battle.objectives or DESTROYED_POINTS.of(battle) or any(side.score for side in sides)):
        return []
    names = [Span(side.title, side_tone(battle, side.id)) for side in sides]
    if len(sides) == 2:
        return [names[0], Span(f" {sides[0].score} – {sides[1].score} ", "strong"), names[1]]
    scores = (Span(f" {side.score}  ", "strong") for side in sides)
    return [span for pair in zip(names, scores, strict=True) for span in pair]
