"""Damage, which in the combat phase waits for the phase to end."""

from collections.abc import Mapping

from rules.games.starfighter.squadrons import PENDING, crews_of, is_doomed
from rules.games.starfighter.this_round import COMBAT, figure_round
from rules.state.battle import Battle, Figure, Unit
from rules.state.draft import Draft
from rules.state.events import CounterSet, HpSet
from rules.state.phrases import listed
from rules.state.wording import cite, phrase


def first_to_fall(battle: Battle, unit: Unit) -> list[Figure]:
    """The craft in the order that they are lost: the damaged first, and the leader last. A doomed one is left out."""
    crews = crews_of(battle, unit)
    aces = {ace.craft for ace in crews.hot_shots}

    def rank(craft: Figure) -> tuple[int, bool, bool, int]:
        number = craft.number
        return craft.hp - craft.counters[PENDING], number == crews.leader.craft, number in aces, -number

    return sorted((craft for craft in unit.living if not is_doomed(craft)), key=rank)


def inflict(draft: Draft, unit: Unit, damage: Mapping[str, int], by: str | None) -> str | None:
    hit = [craft for craft in unit.living if damage.get(craft.id)]
    if draft.battle.turn.phase != COMBAT or draft.battle.over:
        for craft in hit:
            _take(draft, craft, damage[craft.id], by)
        return None
    for craft in hit:
        pending = min(craft.counters[PENDING] + damage[craft.id], craft.hp)
        draft.emit(CounterSet(craft.id, PENDING, pending))
        if by and not is_doomed(craft):
            draft.remember(craft, hit_by={by: pending})
    return phrase("<has> {}, pending", pending_damage(draft.battle.units[unit.id])) if hit else None


def pending_damage(unit: Unit) -> str:
    hit = [craft for craft in unit.living if craft.counters[PENDING]]
    doomed = sum(map(is_doomed, hit))
    return listed(
        f"{count} {fate}" for count, fate in ((doomed, "destroyed"), (len(hit) - doomed, "damaged")) if count
    )


def drop_corrected(draft: Draft) -> None:
    """Drops the pending damage of each craft whose hit points the referee has just corrected."""
    for event in list(draft.events):
        corrected = isinstance(event, HpSet) and event.cause == "correction" and event.figure
        if corrected and draft.battle.find(corrected)[1].counters[PENDING]:
            draft.emit(CounterSet(corrected, PENDING, 0))


def take_effect(draft: Draft) -> None:
    for unit in list(draft.battle.deployed()):
        losses = pending_damage(unit)
        for craft in unit.figures:
            if pending := craft.counters[PENDING]:
                draft.emit(CounterSet(craft.id, PENDING, 0))
                credits = figure_round(craft).hit_by
                _take(draft, craft, pending, max(credits, key=credits.__getitem__, default=None))
        if losses:
            left = len(draft.battle.units[unit.id].living)
            text = phrase("{}: {}, leaving {} of {}", unit, losses, left, len(unit.figures))
            draft.log(text + cite("simultaneous"), tone="bad")


def _take(draft: Draft, craft: Figure, damage: int, by: str | None) -> None:
    if craft.alive:
        draft.emit(HpSet(craft.id, max(craft.hp - damage, 0), "harm", by))
        draft.remember(craft, hurt=True)
