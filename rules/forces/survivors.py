"""Brings one battle's survivors into the next."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import to_builtins

from rules.ruleset.ruleset import rules_of
from rules.seats.seat import SPECTATOR
from rules.seats.sight import unseen
from rules.state.battle import HIDDEN, Battle, Figure, Unit
from rules.state.draft import Draft
from rules.state.events import CounterSet, ProfileSet, Recruit, SheetSet, SideSet, StateSet, UnitAdded
from rules.state.options import FALLEN_RETURN, RECOVER_POINTS, RECOVER_WOUNDS

# A veteran unit's counters: its record before this battle.
RECORD = ("battles", "kills", "losses")


class Aftermath(NamedTuple):
    name: str
    battle: Battle
    kills: Mapping[str, int]  # by unit


def own_figures(battle: Battle) -> dict[str, list[Figure]]:
    """By unit, with each character who had joined a squad back in his own."""
    found: dict[str, list[Figure]] = {key: [] for key in battle.units}
    for unit in battle.units.values():
        for figure in unit.figures:
            found[figure.home if figure.home in found else unit.id].append(figure)
    return found


def bring_survivors(draft: Draft, before: Aftermath) -> None:
    """They are never judged as a force: a worn-down squad is legal."""
    old, figures = before.battle, own_figures(before.battle)
    units = [unit for unit in old.units.values() if any(each.alive for each in figures[unit.id])]
    bring_units(draft, old, [_returning(draft, old, unit, figures[unit.id]) for unit in units], old.profiles)
    _carry_over(draft, before, units, figures)
    for side in draft.battle.sides.values():
        draft.log(f"{side.title} returns from {before.name}")


def bring_units(
    draft: Draft, old: Battle, units: Sequence[UnitAdded], profiles: Iterable[str], sides: Iterable[str] = ()
) -> None:
    """Adds units from `old`, with their sides, their sheets and these profiles. Hidden units stay hidden.

    `sides` gives the sides another order.
    """
    present, hidden = {unit.side for unit in units}, unseen(old, SPECTATOR)
    draft.emit(*(SideSet(side, old.sides[side].name) for side in sides or old.sides if side in present))
    draft.emit(
        *(ProfileSet(key, to_builtins(old.profiles[key])) for key in profiles),
        *units,
        *(SheetSet(unit.id, to_builtins(old.sheets[unit.id])) for unit in units if unit.id in old.sheets),
    )
    rules_of(draft.battle).forces.arrive(draft, [draft.battle.units[unit.id] for unit in units])
    draft.emit(*(StateSet(unit.id, HIDDEN, True) for unit in units if unit.id in hidden))


def _carry_over(
    draft: Draft, before: Aftermath, units: list[Unit], figures: Mapping[str, list[Figure]]
) -> None:
    """Adds the last battle to each unit's record."""
    for unit in units:
        gains = (1, before.kills.get(unit.id, 0), sum(not figure.alive for figure in figures[unit.id]))
        for key, gain in zip(RECORD, gains, strict=True):
            draft.emit(CounterSet(unit.id, key, unit.counters.get(key, 0) + gain))


def _returning(draft: Draft, old: Battle, unit: Unit, figures: list[Figure]) -> UnitAdded:
    fallen = [figure.id for figure in figures if not figure.alive]
    recovered = set(fallen[: len(fallen) * FALLEN_RETURN.of(draft.battle) // 100])
    recruits = (_rested(draft, old, figure) for figure in figures if figure.alive or figure.id in recovered)
    return UnitAdded(unit.id, unit.name, unit.side, tuple(recruits))


def _rested(draft: Draft, old: Battle, figure: Figure) -> Recruit:
    profile = old.profiles[figure.profile]
    healed, refreshed = RECOVER_WOUNDS.of(draft.battle) or not figure.alive, RECOVER_POINTS.of(draft.battle)
    counters = dict(profile.pools)
    for pool, full in profile.pools.items():
        if not (healed if pool in rules_of(old).casualties.wound_counters else refreshed):
            counters[pool] = figure.counters.get(pool, full)
    return Recruit(figure.id, figure.profile, profile.full_hp if healed else figure.hp, counters)
