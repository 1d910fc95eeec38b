"""What becomes of figures after a battle: the wounded heal, and some of the fallen return."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules.campaign.options import FALLEN_ROLL, HEALING
from rules.campaign.state import RESTING, engagements
from rules.forces.resting import rested, returning
from rules.ruleset.ruleset import rules_of
from rules.state.battle import Figure, Unit
from rules.state.draft import Draft
from rules.state.events import FATE, CounterSet, HpSet
from rules.state.wording import phrase

_DEAD_ON, _RESTS_ON = 2, 4  # or less, on a d6


def rest(draft: Draft, units: Iterable[Unit]) -> None:
    """Heals units that sat their side's battle out."""
    for unit in units:
        for figure in unit.living if unit.id not in engagements(draft.battle) else ():
            _heal(draft, figure, figure)


def bring_home(draft: Draft, unit_id: str, ended: Sequence[Figure], *, correcting: bool) -> None:
    """Takes in a unit's wounds and losses. `ended` are its figures that fought, as the battle left them."""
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
    back = returning(campaign, fallen) if any(each.alive for each in ended) else ()
    for figure in back:
        restore(draft, figure)
    draft.emit(*(HpSet(figure.id, 0, "harm") for figure in fallen[len(back) :] if figure.alive))
    if back:
        draft.log(phrase("{} <gets> {} of <its> fallen back", unit, len(back)), tone="good")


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
        restore(draft, figure)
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


def restore(draft: Draft, figure: Figure) -> None:
    """Brings a figure back whole, as if it had not fallen."""
    profile = draft.battle.profiles[figure.profile]
    _set(draft, figure, profile.full_hp, dict(profile.pools))


def _heal(draft: Draft, figure: Figure, after: Figure) -> None:
    """`after` is the same figure as its battle left it. It heals by the campaign's profile, which may be promoted."""
    healed = rested(draft.battle, replace(after, profile=figure.profile), HEALING.of(draft.battle))
    _set(draft, figure, healed.hp, {RESTING: 0, **healed.counters})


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
