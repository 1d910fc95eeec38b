"""Building a force: which figures may form a unit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.games.swm_mass.cards import Card, living_cards
from rules.state.battle import Battle, Unit
from rules.state.force import Doubt
from rules.state.phrases import counted, listed, tallied

Breach = tuple[str, str]  # a rule, and words that follow the unit's name


class TroopClass(NamedTuple):
    least_cost: int
    costs: str
    smallest: int
    largest: int


CLASSES = (
    TroopClass(0, "1-4", 10, 20),
    TroopClass(5, "5-10", 8, 10),
    TroopClass(11, "11-15", 5, 10),
    TroopClass(16, "16 and up", 2, 8),
)
TROOPS_PER_WEAPON = 5
TROOPS_PER_MEDIC = 10


class Roster(NamedTuple):
    """A squad's figures by the part that each plays."""

    troop_class: TroopClass
    troops: list[Card]
    officers: list[Card]
    weapons: list[Card]
    medics: list[Card]
    uniques: list[Card]
    strays: list[Card]  # of a lower class, and so with no place in it


def class_of(card: Card) -> TroopClass:
    return max(each for each in CLASSES if each.least_cost <= card.cost)


def roster(cards: Sequence[Card]) -> Roster | None:
    """The roster of a squad with these cards, or None for independent characters, alone or together."""
    if all(card.may_stand_alone for card in cards):
        return None
    counts = Counter(card for card in cards if not card.unique)
    main = min(counts, key=lambda card: (-counts[card], card.cost))
    squad = Roster(class_of(main), [], [], [], [], [], [])
    for card in cards:
        _part(squad, card, main).append(card)
    return squad


def breaches(cards: Sequence[Card]) -> Iterator[Breach]:
    squad = roster(cards)
    if squad:
        troops = len(squad.troops) + len(squad.officers)
        unique_may_count = squad.uniques and not squad.officers
        found = list(_size_breaches(squad, troops))
        if found and unique_may_count:
            found = min(found, list(_size_breaches(squad, troops + 1)), key=len)
        yield from found
        if squad.strays:
            strays = tallied(card.name for card in squad.strays)
            reason = f"has {strays}, too cheap to be among troops of cost {squad.troop_class.costs}"
            yield "squad-size", reason
    yield from leader_breaches(cards)


def leader_breaches(cards: Sequence[Card]) -> Iterator[Breach]:
    squad = roster(cards)
    commanders = [card for card in cards if card.commander]
    uniques = [card.name for card in commanders if card.unique]
    if squad and len(squad.officers) > 1:
        names = tallied(card.name for card in squad.officers)
        yield "squad-leaders", f"has {len(squad.officers)} officers or elites ({names}), but may have one"
    if len(uniques) > 1:
        yield "squad-leaders", f"has {len(uniques)} unique commanders ({listed(uniques)}), but may have one"
    elif len(commanders) > 2 and not (squad and len(squad.officers) > 1):
        yield "squad-leaders", f"has {len(commanders)} commanders, but may have two"


def _part(squad: Roster, card: Card, main: Card) -> list[Card]:
    if card.unique:
        return squad.uniques
    if card != main and (card.has("heavy") or card.has("support")):
        return squad.weapons
    if card != main and card.has("medic"):
        return squad.medics
    if card.commander or class_of(card) > squad.troop_class:
        return squad.officers
    return squad.troops if class_of(card) == squad.troop_class else squad.strays


def _size_breaches(squad: Roster, troops: int) -> Iterator[Breach]:
    kind, size = squad.troop_class, counted(troops, "troop")
    if not kind.smallest <= troops <= kind.largest:
        squads = f"troops of cost {kind.costs} form squads of {kind.smallest}-{kind.largest}"
        hint = "; a character needs the ability Unique" if troops == 1 else ""
        yield "squad-size", f"has {size}, but {squads}{hint}"
    for support, noun, per in (
        (squad.weapons, "special or heavy weapon", TROOPS_PER_WEAPON),
        (squad.medics, "medic", TROOPS_PER_MEDIC),
    ):
        if len(support) > troops // per:
            reason = f"has {counted(len(support), noun)}, but with {size} it may have {troops // per}"
            yield "squad-support", reason


def problems(battle: Battle, unit: Unit) -> Iterator[Breach]:
    return breaches(living_cards(battle, unit))


def repeated_uniques(battle: Battle, arrived: Sequence[Unit]) -> Iterator[Doubt]:
    """Each Unique among these units that their side now has more than once, by name."""
    holders: dict[str, list[Unit]] = {}  # a unit for each figure of that name
    for unit in battle.in_play(arrived[0].side) if arrived else ():
        for card in living_cards(battle, unit):
            if card.unique:
                holders.setdefault(card.name.casefold(), []).append(unit)
    new = {
        card.name.casefold(): card.name
        for unit in arrived
        for card in living_cards(battle, unit)
        if card.unique
    }
    for key, name in new.items():
        if len(units := holders[key]) > 1:
            names = {unit.id: unit.name for unit in units}
            text = f"{name} is Unique, but is fielded {len(units)} times, in {listed(names.values(), most=4)}"
            yield Doubt("unique", tuple(names), text)
