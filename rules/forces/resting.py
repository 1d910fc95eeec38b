"""What the rest between two battles does for a unit, in a campaign or a chain."""

from collections.abc import Sequence
from math import ceil

from rules.ruleset.ruleset import rules_of
from rules.state.battle import Battle, Figure
from rules.state.events import Recruit
from rules.state.options import FALLEN_RETURN, RECOVER_POINTS, RECOVER_WOUNDS


def rested(state: Battle, figure: Figure, healing: int = 100) -> Recruit:
    """The figure after a rest, by the options of `state`. `healing` is a percentage of its full hit points.

    A fallen figure that returns is always healed whole.
    """
    profile, counters = state.profiles[figure.profile], {}
    percent = 100 if not figure.alive else healing if RECOVER_WOUNDS.of(state) else 0
    for pool, full in profile.pools.items():
        held = figure.counters.get(pool, full)
        if pool in rules_of(state).casualties.wound_counters:
            counters[pool] = held - ceil(held * percent / 100)
        else:
            counters[pool] = full if RECOVER_POINTS.of(state) else held
    hp = min(figure.hp + ceil(profile.full_hp * percent / 100), profile.full_hp)
    return Recruit(figure.id, figure.profile, hp, counters)


def returning(state: Battle, fallen: Sequence[Figure]) -> Sequence[Figure]:
    """The fallen of a surviving unit who come back to it."""
    return fallen[: len(fallen) * FALLEN_RETURN.of(state) // 100]
