"""What becomes of figures after a battle: the wounded heal, and some of the fallen return."""

from collections.abc import Iterable, Sequence
from math import ceil

from rules.campaign.options import FALLEN_ROLL, HEALING
from rules.campaign.state import RESTING, engagements
from rules.ruleset.ruleset import rules_of
from rules.state.battle import Figure, Unit
from rules.state.draft import Draft
from rules.state.events import FATE, CounterSet, HpSet
from rules.state.options import FALLEN_RETURN, RECOVER_POINTS, RECOVER_WOUNDS

_DEAD_ON, _RESTS_ON = 2, 4  # or less, on a d6


def rest(draft: Draft, units: Iterable[Unit]) -> None:
    """For units that sat their side's battle out."""
    for unit in units:
        for figure in unit.living if unit.id not in engagements(draft.battle) else ():
            _heal(draft, figure, figure)


def bring_home(draft: Draft, unit_id: str, ended: Sequence[Figure], *, correcting: bool) -> None:
    """`ended` are those of the unit's figures that fought, as the battle left them."""
    campaign, unit = draft.battle, draft.battle.units[unit_id]
    fought = {figure.id: figure for figure in ended}
    is_character, fallen = rules_of(campaign).display.is_character, []
    # One that is dead already fell in another battle, which the referee let it fight at the same time.
    for figure in unit.figures if correcting else unit.living:
        after = fought.get(figure.id, figure)
        if after.alive:
            _heal(draft, figure, after)
        elif figure.id in fought and FALLEN_ROLL.of(campaign) and is_character(campaign, figure):
            _roll_for(draft, unit, figure)
        elif figure.id in fought:
            fallen.append(figure)
    returning = len(fallen) * FALLEN_RETURN.of(campaign) // 100 if any(each.alive for each in ended) else 0
    for figure in fallen[:returning]:
        _restore(draft, figure)
    draft.emit(*(HpSet(figure.id, 0, "harm") for figure in fallen[returning:] if figure.alive))
    if returning:
        draft.log(f"{unit.name} gets {returning} of its fallen back", unit.id, tone="good")


def bring_home_again(draft: Draft, unit_id: str, at_home: Sequence[Figure]) -> None:
    """Puts figures as an undone `collect` left them, so nobody heals twice or rolls for his fate again."""
    earlier = {figure.id: figure for figure in at_home}
    for figure in draft.battle.units[unit_id].figures:
        then = earlier.get(figure.id, figure)
        if then.alive:
            _set(draft, figure, then.hp, {RESTING: 0, **then.counters})
        elif figure.alive:
            draft.emit(HpSet(figure.id, 0, "harm"))


def _roll_for(draft: Draft, unit: Unit, figure: Figure) -> None:
    [die] = draft.roll(1, 6, side=unit.side, purpose=FATE)
    who = draft.battle.name_of(figure)
    if die.face <= _DEAD_ON:
        draft.emit(*([HpSet(figure.id, 0, "harm")] if figure.alive else []))
    else:
        _restore(draft, figure)
        draft.emit(CounterSet(figure.id, RESTING, int(die.face <= _RESTS_ON)))
    fate = (
        "is dead"
        if die.face <= _DEAD_ON
        else "misses the next battle"
        if die.face <= _RESTS_ON
        else "recovers"
    )
    draft.log(
        f"{who} rolls {die.face}, and {fate} (house rule)",
        unit.id,
        tone="bad" if die.face <= _DEAD_ON else "good",
    )


def _restore(draft: Draft, figure: Figure) -> None:
    profile = draft.battle.profiles[figure.profile]
    _set(draft, figure, profile.full_hp, dict(profile.pools))


def _heal(draft: Draft, figure: Figure, after: Figure) -> None:
    campaign = draft.battle
    profile = campaign.profiles[figure.profile]
    percent = HEALING.of(campaign) if RECOVER_WOUNDS.of(campaign) else 0
    counters = {RESTING: 0}
    for pool, full in profile.pools.items():
        held = after.counters.get(pool, full)
        if pool in rules_of(campaign).casualties.wound_counters:
            counters[pool] = held - ceil(held * percent / 100)
        else:
            counters[pool] = full if RECOVER_POINTS.of(campaign) else held
    _set(draft, figure, min(after.hp + ceil(profile.full_hp * percent / 100), profile.full_hp), counters)


def _set(draft: Draft, figure: Figure, hp: int, counters: dict[str, int]) -> None:
    if hp != figure.hp:
        draft.emit(HpSet(figure.id, hp, "heal" if figure.alive else "correction"))
    draft.emit(
        *(
            CounterSet(figure.id, key, value)
            for key, value in counters.items()
            if figure.counters.get(key, 0) != value
        )
    )
