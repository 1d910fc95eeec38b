"""Which units have still to act, and the order of the sides."""

from collections.abc import Iterator

from rules.state.battle import HIDDEN, Battle, Unit


def ready_units(battle: Battle, side: str | None = None) -> list[Unit]:
    """The units of the side's team that have still to activate. A hidden unit never has to, so it is left out."""
    return list(_ready(battle, side))


def has_ready_unit(battle: Battle, side: str) -> bool:
    return any(_ready(battle, side))


def _ready(battle: Battle, side: str | None) -> Iterator[Unit]:
    # The cheap tests come first: this runs over every unit several times a step.
    for unit in battle.units.values():
        is_asked = not unit.activated and (side is None or battle.are_friends(side, unit.side))
        if is_asked and HIDDEN not in unit.states and unit.in_play:
            yield unit


def sides_after(battle: Battle, side: str | None) -> list[str]:
    """One side for each team, in turn order, ending with `side`'s. One that arrived since initiative goes last."""
    order = [team.lead for team in battle.teams_among(dict.fromkeys((*battle.turn.order, *battle.sides)))]
    start = order.index(battle.team_of(side).lead) + 1 if side else 0
    return order[start:] + order[:start]
