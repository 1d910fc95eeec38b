"""Look out, Sir: a leader under a blast changes places with a squad mate. Each swap changes `caught` in place."""

from collections.abc import Sequence

from rules.games.swm_mass.cards import card_of, first_to_fall, living_cards
from rules.games.swm_mass.squads import roster
from rules.parts import moving
from rules.parts.harm import living_members
from rules.state.battle import Battle, Figure, Unit
from rules.state.draft import Draft
from rules.state.errors import Impossible
from rules.state.events import Answer, Question
from rules.state.wording import cite, phrase

LOOK_OUT = "look-out-sir"


def swap_named(draft: Draft, unit: Unit, caught: list[Figure], ids: Sequence[str]) -> None:
    """Makes the swaps that were typed. Each id is of a leader who swaps out, or of the mate who swaps in."""
    leaders, spare = leaders_of(draft.battle, unit), _outside(draft.battle, unit, caught)
    for named in living_members(unit, ids, "look_out"):
        leader = named if named in caught else next((each for each in leaders if each in caught), None)
        if leader is None or not spare or named not in (*caught, *spare):
            reason = phrase(
                "{} <needs> an officer or unique under the blast, and a squad mate outside it", unit
            )
            raise Impossible(LOOK_OUT, reason, "name who is caught with `figures=`")
        if leader not in leaders:
            reason = f"{draft.battle.name_of(leader)} ({leader.id}) is neither an officer nor a unique"
            draft.refuse(LOOK_OUT, reason)
        _swap(draft, unit, caught, leader, spare.pop(spare.index(named) if named in spare else 0))


def offer_swaps(draft: Draft, unit: Unit, caught: list[Figure]) -> None:
    leaders, spare = leaders_of(draft.battle, unit), _outside(draft.battle, unit, caught)
    name = draft.battle.name_of
    for leader in [each for each in leaders if each in caught]:
        if spare and spare[0] not in leaders:
            stay = Answer("stay", f"{name(leader)} stays")
            swap = Answer("swap", f"{name(spare[0])} takes his place")
            text = f"{name(leader)} is under the blast. Look out, Sir?"
            if draft.ask(Question("look-out", unit.id, LOOK_OUT, text, (stay, swap))) == "swap":
                _swap(draft, unit, caught, leader, spare.pop(0))


def _outside(battle: Battle, unit: Unit, caught: list[Figure]) -> list[Figure]:
    return [figure for figure in first_to_fall(battle, unit) if figure not in caught]


def leaders_of(battle: Battle, unit: Unit) -> list[Figure]:
    """The unit's officers and uniques, the costliest first."""
    squad = roster(living_cards(battle, unit))
    officers = squad.officers if squad else []
    cards = ((figure, card_of(battle, figure)) for figure in unit.living)
    leaders = [figure for figure, card in cards if card.unique or card.commander or card in officers]
    return sorted(leaders, key=lambda figure: -card_of(battle, figure).cost)


def _swap(draft: Draft, unit: Unit, caught: list[Figure], leader: Figure, mate: Figure) -> None:
    caught[caught.index(leader)] = mate
    name = draft.battle.name_of
    if leader.at and mate.at:
        moving.put(draft, unit, {leader.id: mate.at, mate.id: leader.at})
    draft.log(f"Look out, Sir! {name(mate)} swaps with {name(leader)}" + cite(LOOK_OUT), unit.id)
