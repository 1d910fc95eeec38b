"""Which of a command's fields its form shows at first, and what it offers in them."""

from collections.abc import Sequence

from rules.language.badges import badges
from rules.language.command import Command, Context, Field, fields
from rules.language.points import POINT
from rules.seats.rights import may_fill
from rules.seats.seat import Seat
from rules.state.battle import Battle, Unit
from rules.state.errors import NotUnderstood

MOST_SHOWN = 6
_ONLY_ON_A_MAP = ("width", "facing")


def subject_of(command: type[Command]) -> Field | None:
    """An attack's own unit. The form's title names it, so it needs no field until it is to be changed."""
    first, *others = fields(command)
    return first if any(field.name == "target" for field in others) else None


def first_fields(command: type[Command], battle: Battle, seat: Seat) -> list[Field]:
    """The few that matter now. A map measures for itself, and a player may not have dice to give."""

    def matters(field: Field) -> bool:
        if field.required or field.by_position:
            return field != subject_of(command)
        if battle.mapped:
            return not (field.measured or field.is_stated)
        return field.kind is not POINT and field.name not in _ONLY_ON_A_MAP

    allowed = [field for field in fields(command) if may_fill(battle, seat, field)]
    return (list(filter(matters, allowed)) or allowed)[:MOST_SHOWN]


def word_for(unit: Unit, field: Field, context: Context) -> str:
    """What stands for the unit in the field: its id or, where a figure is wanted, its likeliest figure's."""
    figures = [figure.id for figure in unit.living or unit.figures]
    own = (key for key in field.kind.suggest(context) if key == unit.id or key in figures)
    if likeliest := next(own, ""):
        return likeliest
    try:
        field.kind.read(unit.id, context)
    except NotUnderstood:
        return next(iter(figures), unit.id)
    return unit.id


def units_meant(battle: Battle, typed: str, choices: Sequence[str]) -> list[str]:
    """The choices that it could be the start of: by id, then by badge, then by any word of the name."""
    typed = typed.casefold()
    units = {key: unit for key in choices if (unit := _unit_of(battle, key))}
    found = [key for key in choices if key == typed]
    found += (key for key in units if is_whole_name(battle, typed, key))
    found += (key for key in choices if key.startswith(typed))
    found += (key for key, unit in units.items() if badges(battle)[unit.id].casefold().startswith(typed))
    found += (key for key, unit in units.items() if f" {typed}" in f" {unit.name.casefold()}")
    return list(dict.fromkeys(found))


def is_whole_name(battle: Battle, typed: str, choice: str) -> bool:
    """Whether the text is all of the choice, or all of its unit's badge."""
    unit = _unit_of(battle, choice)
    return typed.casefold() in (choice, unit and badges(battle)[unit.id].casefold())


def _unit_of(battle: Battle, choice: str) -> Unit | None:
    """A figure's id starts with its unit's."""
    return battle.units.get(choice.partition(".")[0])
