"""What a seat may do."""

from collections.abc import Collection

from rules.geometry import positions
from rules.language.command import (
    MEASUREMENT,
    RESULT,
    RULING,
    Command,
    Field,
    given_fields,
    units_in,
    units_named,
)
from rules.seats.seat import SPECTATOR, Seat
from rules.state.battle import REFEREE, Battle, side_title
from rules.state.errors import Impossible
from rules.state.options import DICE, TRUST_DICE, computer_levels, stood_in_for
from rules.state.wording import phrase

RULE = "seats"


def require_right(battle: Battle, seat: Seat, command: Command, *, overruled: bool = False) -> None:
    if seat.is_referee or (command.for_spectators and not overruled):
        return
    way = "" if battle.has_referee else "you can `propose` it"
    if seat.id == SPECTATOR:
        raise Impossible(RULE, "A spectator only watches")
    if overruled:
        raise Impossible(RULE, "Only the referee may overrule", way)
    owners = command.owners(battle)
    if owners is None:
        raise Impossible(RULE, f"That `{command.verb}` is for the referee to give", way)
    for unit in (battle.units[key] for key in owners):
        if not (
            battle.are_friends(seat.id, unit.side) if command.for_partners else battle.owns(seat.id, unit)
        ):
            raise Impossible(
                RULE, phrase("{} <is> not yours", unit), way or "its own side or the referee does that"
            )
    for field in given_fields(command):
        _require_field(battle, seat, command, field)


def require_right_to_rewind(
    battle: Battle, seat: Seat, verb: str, steps: int, actors: Collection[str], *, rolled: bool
) -> None:
    """Checks an undo or a redo. `actors` took the nearest step, and `rolled` says whether it rolled any dice."""
    if not seat.is_referee and (steps > 1 or rolled or set(actors) != {seat.actor}):
        reason = f"A player may {verb} only their own last step, and only if it rolled no dice"
        may_propose = verb == "undo" and not battle.has_referee
        raise Impossible(RULE, reason, f"you can `propose undo {steps}`" if may_propose else "")


def is_against_the_computer(battle: Battle, seat: Seat) -> bool:
    """Whether the seat is the only person in a battle that counts for nobody else, and so may undo freely."""
    if battle.campaign or battle.has_referee or stood_in_for(battle):
        return False
    return battle.sides.keys() - computer_levels(battle).keys() == {seat.id} and len(battle.sides) > 1


def rolls_at_the_table(battle: Battle, seat: str) -> bool:
    """Whether this seat is asked for its dice."""
    return DICE.of(battle) == "table" and (seat == REFEREE or TRUST_DICE.of(battle))


def may_fill(battle: Battle, seat: Seat, field: Field) -> bool:
    """Whether the seat may give this argument at all."""
    return seat.is_referee or field.counts_as != RESULT or TRUST_DICE.of(battle)


def _map_can_measure(battle: Battle, command: Command) -> bool:
    """Whether the command's units are on the map.

    Only the command's own unit and target count, or naming an absent third would switch the map off.
    """
    named = (battle.units[key] for key in units_in(battle, command, ("word",)))
    return battle.mapped and positions.are_placed(*named)


def _require_field(battle: Battle, seat: Seat, command: Command, field: Field) -> None:
    if not may_fill(battle, seat, field):
        reason = f"The tracker rolls a player's dice, so leave `{field.name}` out"
        raise Impossible(RULE, reason, "or the referee can `set trust_dice=true`")
    if not battle.has_referee:
        way = "you can `propose` the command"
        if field.counts_as == RULING:
            raise Impossible(RULE, f"With no referee, `{field.name}` is a ruling", way)
        if field.counts_as == MEASUREMENT and _map_can_measure(battle, command):
            raise Impossible(RULE, f"With no referee, `{field.name}` is for the map to measure", way)
    if field.name in command.owner_only:
        named = units_named(battle, getattr(command, field.attribute))
        sides = {battle.units[key].side for key in named}
        if partners := sorted(side for side in sides - {seat.id} if battle.are_friends(side, seat.id)):
            way = "ask the referee" if battle.has_referee else "you can `propose` the command"
            raise Impossible(RULE, f"That `{field.name}` is for {side_title(partners[0])} to order", way)
        if sides != {seat.id}:
            raise Impossible(RULE, f"That `{field.name}` is the other side's choice")
