"""Which units have still to act, and the order of the sides."""

from collections.abc import Iterator

from rules.state.battle import HIDDEN, Battle, Unit


def ready_units(battle: Battle, side: str | None = None) -> list[Unit]:
    """The units that have still to activate. A hidden unit may, but never has to, so it is left out."""
    return list(_ready(battle, side))


def has_ready_unit(battle: Battle, side: str) -> bool:
    return any(_ready(battle, side))


def _ready(battle: Battle, side: str | None) -> Iterator[Unit]:
    # The cheap tests come first: this runs over every unit several times a step.
    for unit in battle.units.values():
        if not unit.activated and side in (None, unit.side) and HIDDEN not in unit.states and unit.in_play:
            yield unit


def sides_after(battle: Battle, side: str | None) -> list[str]:
    """Every side, in turn order, ending with `side`. One that arrived since initiative goes last."""
    order = list(dict.fromkeys((*battle.turn.order, *battle.sides)))
    start = order.index(side) + 1 if side else 0
    return order[start:] + order[:start]
