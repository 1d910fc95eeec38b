"""Commander effects: whom they reach, and which bonus counts."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules.engine.battle import Battle, Figure, Unit
from rules.engine.draft import Draft
from rules.engine.odds import Modifier
from rules.language.command import Scene
from rules.language.kinds import UNIT, several
from rules.swm_mass.cards import Effect, card_of, is_squad

Statistic = Literal["attack", "defense", "damage"]


class Commander(NamedTuple):
    figure: str
    name: str
    effect: Effect


def commanders_of(draft: Draft, unit: Unit, in_reach: Iterable[str] = ()) -> list[Commander]:
    """The unit's own commanders, and the independent ones that the referee has measured to be in reach."""
    battle = draft.battle
    sources = {unit.id: unit}
    for other in map(draft.unit_in_play, in_reach):
        if other.side != unit.side:
            draft.refuse("commander", f"{other.name} is not on {unit.name}'s side")
        elif not any(card_of(battle, figure).commander for figure in other.living):
            draft.refuse("commander", f"{other.name} has no living commander")
        elif other.id != unit.id and is_squad(battle, other):
            draft.refuse("commander", f"{other.name} is a squad, and its commander affects that squad alone")
        sources[other.id] = other
    cards = ((figure, card_of(battle, figure)) for source in sources.values() for figure in source.living)
    return [Commander(figure.id, card.name, card.effect) for figure, card in cards if card.effect]


def bonuses(
    battle: Battle, commanders: list[Commander], figures: list[Figure], statistic: Statistic
) -> dict[str, Modifier]:
    """The best bonus that each figure gets, by its id. An effect on a single figure goes to the first."""
    best: dict[str, Modifier] = {}
    followers = [figure for figure in figures if not card_of(battle, figure).has("droid", "savage")]
    for commander in commanders:
        if value := getattr(commander.effect, statistic):
            reached = [figure.id for figure in followers if figure.id != commander.figure]
            for key in reached[:1] if commander.effect.single else reached:
                if key not in best or value > best[key].value:
                    best[key] = Modifier("commander", value, commander.name)
    return best


def _independents(battle: Battle, unit_id: str | None) -> list[str]:
    if unit_id is None:
        return []
    others = (unit for unit in battle.in_play(battle.units[unit_id].side) if unit.id != unit_id)
    return [
        unit.id
        for unit in others
        if not is_squad(battle, unit) and card_of(battle, unit.figures[0]).commander
    ]


def _own(scene: Scene) -> list[str]:
    return _independents(scene.battle, scene.subject)


def _theirs(scene: Scene) -> list[str]:
    return _independents(scene.battle, scene.target)


OWN_COMMANDERS = several(UNIT._replace(suggest=_own))
THEIR_COMMANDERS = several(UNIT._replace(suggest=_theirs))
