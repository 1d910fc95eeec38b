"""What games share of a character's joining a unit, and leaving it."""

from collections.abc import Callable

from rules.geometry import positions
from rules.geometry.distances import ADJACENT, as_inches, between
from rules.state.battle import Figure, Unit, profile_id
from rules.state.draft import Draft
from rules.state.errors import Impossible
from rules.state.events import Activated, FigureTransferred, UnitAdded
from rules.state.phrases import slug, unused

RULE = "join-leave"


def joiners(draft: Draft, unit_id: str, squad_id: str) -> tuple[Unit, Unit]:
    """A single figure, and another unit of its side."""
    unit, squad = draft.unit_in_play(unit_id), draft.unit_in_play(squad_id)
    if unit is squad or not draft.battle.owns(squad.side, unit):
        raise Impossible(RULE, f"{unit.name} can join only another unit of its own side")
    if len(unit.figures) > 1:
        raise Impossible(RULE, f"{unit.name} is a squad, and only an independent character may join one")
    return unit, squad


def require_beside(draft: Draft, unit: Unit, squad: Unit, rule: str) -> None:
    if positions.are_placed(unit, squad):
        apart = between(positions.standing(draft.battle, unit), positions.standing(draft.battle, squad))
        if apart > ADJACENT:
            reason = f"{unit.name} is {as_inches(apart)} from {squad.name}"
            draft.refuse(rule, reason, 'move him to within 1" first')


def stand_alone(draft: Draft, squad: Unit, figure: Figure, has_acted: Callable[[Figure], bool]) -> str:
    """Moves the figure to the unit that he came from or, if he was mustered in the squad, to a new one."""
    others = [other for other in squad.figures if other is not figure]
    if not figure.home and len(others) == 1 and (guest := others[0]).home:
        # The unit bears his name, so it is his one guest who goes back to his own.
        draft.emit(
            FigureTransferred(guest.id, guest.home),
            Activated(guest.home, squad.activated or has_acted(guest)),
        )
        return squad.id
    home = figure.home or unused(slug(profile_id(figure.profile)) or "character", draft.battle.units)
    if not figure.home:
        draft.emit(UnitAdded(home, draft.battle.name_of(figure), squad.side, ()))
    draft.emit(FigureTransferred(figure.id, home))
    return home
