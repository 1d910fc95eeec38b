"""Which of a command's fields its form shows at first, and what it offers in them."""

from collections.abc import Sequence

from rules.language.badges import badges
from rules.language.command import Command, Field, fields
from rules.language.points import POINT
from rules.play.actions import awaited, unit_actions
from rules.seats.rights import may_fill
from rules.seats.seat import Seat
from rules.state.battle import Battle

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


def likely_actor(
    command: type[Command], battle: Battle, selected: str | None, among: Sequence[str]
) -> str | None:
    """The selected unit or, if its turn is spent, the next one that is waited on."""
    unit = battle.units.get(selected or "")
    if (
        unit is None
        or not unit.activated
        or (unit.id in battle.turn.active and _can(command, battle, unit.id))
    ):
        return selected
    return next((key for key in awaited(battle) if key in among), selected)


def units_meant(battle: Battle, typed: str, choices: Sequence[str]) -> list[str]:
    """The choices that it could be the start of: by id, then by badge, then by any word of the name."""
    typed, units = typed.casefold(), [battle.units[key] for key in choices if key in battle.units]
    found = [key for key in choices if key == typed]
    found += (unit.id for unit in units if badges(battle)[unit.id].casefold() == typed)
    found += (key for key in choices if key.startswith(typed))
    found += (unit.id for unit in units if badges(battle)[unit.id].casefold().startswith(typed))
    found += (unit.id for unit in units if f" {typed}" in f" {unit.name.casefold()}")
    return list(dict.fromkeys(found))


def _can(command: type[Command], battle: Battle, unit_id: str) -> bool:
    return any(type(action.command) is command for action in unit_actions(battle, battle.units[unit_id]))
