"""What the tracker shows of one unit."""

from collections.abc import Iterator

from rules.engine.battle import Battle, Figure, Unit
from rules.engine.display import Row, Tag
from rules.swm_mass.activation import FLEEING, panicked
from rules.swm_mass.cards import FORCE, Card, card_of, is_squad
from rules.swm_mass.morale import at_a_quarter, below_half


def tags(battle: Battle, unit: Unit) -> list[Tag]:
    found = [Tag("panic", "warn")] if panicked(unit) else []
    if below_half(unit) and FLEEING not in unit.states and is_squad(battle, unit):
        found.append(Tag("quarter" if at_a_quarter(unit) else "below half", "warn"))
    if pools := [figure.counters[FORCE] for figure in unit.living if FORCE in figure.counters]:
        found.append(Tag(f"Force {'+'.join(map(str, pools))}", "quiet"))
    return found


def rows(battle: Battle, unit: Unit) -> list[Row]:
    by_profile: dict[str, list[Figure]] = {}
    for figure in unit.living or unit.figures:
        by_profile.setdefault(figure.profile, []).append(figure)
    numbers, words = [], []
    for figures in sorted(by_profile.values(), key=len, reverse=True):
        card = card_of(battle, figures[0])
        who = f"{len(figures)} × {card.name}: " if len(unit.figures) > 1 else ""
        numbers.append(Row("", f"{who}HP {card.hp} Def {card.defense} Att {card.attack:+} Dmg {card.damage}"))
        if extras := ", ".join(_extras(card, figures)):
            words.append(Row("", f"{card.name}: {extras}" if len(by_profile) > 1 else extras, "quiet"))
    return numbers + words


def _extras(card: Card, figures: list[Figure]) -> Iterator[str]:
    if card.pools:
        yield f"Force {'+'.join(str(figure.counters.get(FORCE, 0)) for figure in figures)}"
    if card.size != "medium":
        yield card.size
    if card.speed != 6:
        yield f'speed {card.speed}"'
    yield from card.abilities
    if card.effect and card.effect.text:
        yield card.effect.text
