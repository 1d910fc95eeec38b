"""Whether an ability's conditions hold."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from rules.forces.ability import Rated
from rules.games.swm_mass.cards import Card, card_of
from rules.geometry import positions
from rules.geometry.distances import near_to
from rules.parts.abilities import holding, is_follower
from rules.state.battle import Battle, Figure, Unit

NEAR = 6


class Situation(NamedTuple):
    """One figure's part in an attack. `facts` are the conditions that only the attack itself can tell."""

    battle: Battle
    unit: Unit
    figure: Figure
    facts: frozenset[str] = frozenset()
    foe: Figure | None = None

    def holding(self, abilities: Iterable[Rated]) -> list[Rated]:
        return holding(abilities, self._holds)

    def near(self, inches: float, *, friends: bool) -> Iterator[Figure]:
        """The other figures that are so close. With no map, a squad's own are, and nobody else is known to be."""
        battle, side = self.battle, self.unit.side
        if self.figure.at is None:
            yield from (each for each in self.unit.living if friends and each.id != self.figure.id)
            return
        [piece] = positions.pieces(battle, [self.figure])
        for unit, pieces in positions.around(battle, piece, inches):
            if battle.are_friends(unit.side, side) == friends:
                close = {each.id for each in near_to(piece, pieces, inches)} - {piece.id}
                yield from (each for each in unit.figures if each.id in close)

    def _holds(self, condition: str, ability: Rated) -> bool:
        if test := _OF_ITSELF.get(condition):
            return condition in self.facts or test(self, ability)
        if (of_foe := _OF_THE_FOE.get(condition)) and self.foe:
            return of_foe(self, self.foe, card_of(self.battle, self.foe))
        return condition in self.facts


def _named(now: Situation, figures: Iterable[Figure], ability: Rated) -> bool:
    return any(is_follower(now.battle.name_of(each), (), ability.ally) for each in figures)


def _allies(now: Situation) -> Iterator[Figure]:
    """The figure's allies, living or fallen.

    Those who are hidden are left out, as their effect would give them away.
    """
    friends = (unit for unit in now.battle.deployed() if now.battle.are_friends(unit.side, now.unit.side))
    units = (unit for unit in friends if not unit.hidden or unit.id == now.unit.id)
    return (figure for unit in units for figure in unit.figures if figure.id != now.figure.id)


def _count(figures: Iterable[Figure]) -> int:
    return sum(1 for _ in figures)


def _is_alone(now: Situation, ability: Rated) -> bool:
    return now.figure.at is not None and not any(now.near(NEAR, friends=True))


def _has_three_alike(now: Situation, ability: Rated) -> bool:
    name_of = now.battle.name_of
    return sum(name_of(each) == name_of(now.figure) for each in now.near(NEAR, friends=True)) >= 3


_OF_ITSELF: Mapping[str, Callable[[Situation, Rated], bool]] = {
    "activated": lambda now, _: now.unit.activated,
    "healthy": lambda now, _: now.figure.hp > now.battle.wounds(now.figure),
    "alone": _is_alone,
    "ally-near": lambda now, ability: _named(now, now.near(NEAR, friends=True), ability),
    "ally-present": lambda now, ability: _named(now, _allies(now), ability),
    "three-alike": _has_three_alike,
    "one-enemy-near": lambda now, _: _count(now.near(NEAR, friends=False)) == 1,
    "three-enemies-near": lambda now, _: _count(now.near(NEAR, friends=False)) >= 3,
    "unique-ally-fallen": lambda now, _: any(
        not each.alive and card_of(now.battle, each).unique for each in _allies(now)
    ),
}
# With no map the tracker can't see these, so a player states them with `given=`.
NEED_A_MAP = ("alone", "ally-near", "one-enemy-near", "three-enemies-near")
_OF_THE_FOE: Mapping[str, Callable[[Situation, Figure, Card], bool]] = {
    "target-activated": lambda now, foe, _: now.battle.find(foe.id)[0].activated,
    "target-unactivated": lambda now, foe, _: not now.battle.find(foe.id)[0].activated,
    "target-unique": lambda now, foe, card: card.unique,
    "target-force": lambda now, foe, card: bool(card.pools),
    "target-living": lambda now, foe, card: card.is_living,
    "target-nonliving": lambda now, foe, card: not card.is_living,
    "target-machine": lambda now, foe, card: card.has("machine"),
    "target-flying": lambda now, foe, card: card.has("flies"),
    "target-dearer": lambda now, foe, card: card.cost > card_of(now.battle, now.figure).cost,
    "target-weak": lambda now, foe, card: 2 * foe.hp <= card.hp,
}
