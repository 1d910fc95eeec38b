"""A figure's stat card, and what its words make of the figure."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Literal, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from rules.forces.ability import ForceWithAbilities, ProfileWithAbilities, Rated, key_of, name_and_number
from rules.games.swm_mass.abilities import BASIC_TABLE, TABLE
from rules.games.swm_mass.options import HEAVY_RANGE, SMALL_ARMS_RANGE, Numbers
from rules.games.swm_mass.specials import changes_attacks, is_power, is_weapon
from rules.games.swm_mass.this_round import figure_round
from rules.parts.abilities import Reading
from rules.state.battle import Battle, Figure, Unit
from rules.state.force import Base, Count, Positive
from rules.state.options import Option
from rules.state.phrases import slug

FORCE = "force"
LABELS = {
    "speed": "Speed, in inches",
    "force": "Force points",
    "effect text": "Commander effect",
    "effect attack": "  adds to attack",
    "effect defense": "  adds to defense",
    "effect damage": "  adds to damage",
    "effect single": "  for one figure",
    "effect range": "  within inches",
    "effect grants": "  grants abilities",
    "effect followers": "  only to followers",
}
_HEALS = ("heal", "repair")  # with no number, the player gives one
_BASES = {"large": 2, "huge": 3}


class Effect(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A commander effect."""

    text: str = ""
    attack: int = 0
    defense: int = 0
    damage: int = 0
    single: bool = False
    range: Count | Literal["unlimited"] | None = None
    grants: tuple[str, ...] = ()
    followers: tuple[str, ...] = ()  # words, of which a follower must have one in its name or its abilities

    @property
    def is_applied(self) -> bool:
        return bool(self.attack or self.defense or self.damage or self.grants)


class Card(ProfileWithAbilities, frozen=True, kw_only=True, cache_hash=True, dict=True):
    in_tens = ("hp", "damage")

    cost: Count
    hp: Positive
    defense: Count
    attack: int
    damage: Count
    speed: Count = 6
    size: Literal["small", "medium", "large", "huge"] = "medium"
    force: Count = 0
    abilities: tuple[str, ...] = ()
    effect: Effect | None = None
    base: Base | None = None

    @property
    def full_hp(self) -> int:
        return self.hp

    @property
    def pools(self) -> Mapping[str, int]:
        return {FORCE: self.force} if self.force or self.has("renews") else {}

    @property
    def diameter(self) -> float:
        return _BASES.get(self.size, 0) if self.base is None else self.base

    @property
    def words(self) -> tuple[str, ...]:
        return self.abilities

    @property
    def grants(self) -> tuple[str, ...]:
        return self.effect.grants if self.effect else ()

    @cached_property
    def reading(self) -> Reading:
        applied, unapplied = TABLE.read(self.abilities, self.declared)
        # A number that one of the conversion's own words has no use for doesn't stop that word from counting.
        plain = (word for word in unapplied if all(word != each.name for each in applied))
        return Reading((*applied, *_basic_among(plain)), unapplied)

    @cached_property
    def in_force(self) -> tuple[Rated, ...]:
        """The abilities that work by themselves."""
        return tuple(each for each in self.reading.applied if not is_power(each))

    @cached_property
    def powers(self) -> Mapping[str, Rated]:
        """The abilities that a player chooses to use, by the word that he types."""
        return {slug(each.name): each for each in self.reading.applied if is_power(each)}

    @property
    def in_use(self) -> tuple[Rated, ...]:
        """The powers that the figure is using now."""
        return ()

    @property
    def unapplied(self) -> tuple[str, ...]:
        words = [word for word in self.reading.unapplied if self.speed == 6 or key_of(word) != "speed"]
        if self.commander and not (self.commands or (self.effect and self.effect.is_applied)):
            own = (each.name for each in self.in_force if "commander" in each.special)
            words.append(next(own, "Commander Effect"))
        return tuple(words)

    @cached_property
    def _specials(self) -> Mapping[str, int]:
        found: dict[str, int] = {}
        for ability in self.in_force:
            for special in ability.special:
                found[special] = max(found.get(special, 0), ability.number or 0)
        return found

    def has(self, special: str) -> bool:
        return special in self._specials

    def rating(self, special: str) -> int:
        """The number that goes with a special rule; 0 if it has none."""
        return self._specials.get(special, 0)

    def power_with(self, special: str) -> Rated | None:
        return next((each for each in self.powers.values() if special in each.special), None)

    @property
    def heals(self) -> tuple[Rated, ...]:
        """The figure's healing abilities, those that cost nothing first."""
        healing = (
            each for each in self.reading.applied if each.heal or name_and_number(each.name)[0] in _HEALS
        )
        return tuple(sorted(healing, key=lambda each: each.force))

    @property
    def offence(self) -> tuple[Rated, ...]:
        """The abilities that may change the figure's attacks."""
        return tuple(each for each in self.in_force if changes_attacks(each))

    @property
    def defences(self) -> tuple[Rated, ...]:
        return tuple(each for each in self.in_force if each.defense or (each.reduction and each.when))

    @cached_property
    def saves(self) -> tuple[Rated, ...]:
        """The abilities that save against a hit or stop damage, those that cost Force first."""
        saving = (each for each in (*self.powers.values(), *self.in_force) if each.save or each.stops)
        return tuple(dict.fromkeys(saving))

    @property
    def weapons(self) -> Mapping[str, Rated]:
        """The abilities that the figure can `blast` with, by the word that is typed."""
        return {key: each for key, each in self.powers.items() if is_weapon(each)}

    @property
    def commands(self) -> tuple[Rated | Effect, ...]:
        """The card's abilities and commander effect that grant abilities to followers."""
        sources: tuple[Rated | Effect, ...] = (*self.in_force, *([self.effect] if self.effect else []))
        return tuple(each for each in sources if each.grants)

    @property
    def unique(self) -> bool:
        return self.has("unique")

    @property
    def commander(self) -> bool:
        return self.effect is not None or self.has("commander") or bool(self.commands)

    @property
    def vehicle(self) -> bool:
        return self.has("vehicle") or self.has("bike")

    @property
    def is_living(self) -> bool:
        return not (self.vehicle or self.has("droid"))

    @property
    def shoots(self) -> bool:
        return not self.has("melee-only") or self.has("throws")

    @property
    def takes_criticals(self) -> bool:
        return not (self.has("droid") or self.has("no-criticals"))

    @cached_property
    def lightsaber(self) -> bool:
        """Whether the figure has a lightsaber, which any lightsaber power on the card shows."""
        names = {name_and_number(word)[0] for word in self.abilities} - {"lightsaber resistance"}
        return self.has("lightsaber") or any(name.startswith("lightsaber") for name in names)

    @property
    def inches(self) -> int:
        """How far one move takes the figure."""
        return max((each.speed for each in self.in_force), default=0) or self.speed

    def reach_of_moves(self, moves: int) -> int:
        """The inches of so many moves together."""
        sprints = self.rating("sprints") if moves == 2 and not self.has("charges") else 0
        return max(self.inches * moves, sprints)

    @cached_property
    def damage_reduction(self) -> int:
        printed = max((each.reduction for each in self.in_force if not each.when), default=0)
        if self.size == "huge" or (self.has("vehicle") and not self.has("bike")):
            return max(printed, 20) if printed else 10
        return printed

    @property
    def deflects(self) -> bool:
        return self.has("deflects") or (self.lightsaber and bool(self.pools or self.has("reflects")))

    @property
    def range_option(self) -> Option[Numbers]:
        """The option that holds the figure's range bands, unless it throws its weapon."""
        has_missiles = any("long-range" in each.special for each in self.reading.applied)
        return HEAVY_RANGE if self.vehicle or self.has("heavy") or has_missiles else SMALL_ARMS_RANGE

    @property
    def may_stand_alone(self) -> bool:
        return self.size in ("large", "huge") or self.unique or self.has("independent")


class CardInPlay(Card, frozen=True, kw_only=True):
    """A card with the abilities that a commander grants it, and the powers that it is using."""

    using: tuple[str, ...] = ()

    @property
    def in_use(self) -> tuple[Rated, ...]:
        return tuple(each for key, each in self.powers.items() if key in self.using)

    @cached_property
    def in_force(self) -> tuple[Rated, ...]:
        return (*(each for each in self.reading.applied if not is_power(each)), *self.in_use)


class MassForce(ForceWithAbilities, frozen=True, kw_only=True):
    profiles: Mapping[str, Card]

    def __post_init__(self) -> None:
        TABLE.check(self.abilities)
        for key, card in self.profiles.items():
            TABLE.check_granted(card.grants, self.abilities, f"profiles.{key}.effect.grants")


def card_of(battle: Battle, figure: Figure) -> Card:
    """The figure's card, with granted abilities and active powers."""
    card, now = cast(Card, battle.profiles[figure.profile]), figure_round(figure)
    return _in_play(card, tuple(now.granted), tuple(now.using)) if now.granted or now.using else card


@lru_cache(maxsize=256)
def _in_play(card: Card, granted: tuple[str, ...], using: tuple[str, ...]) -> Card:
    return CardInPlay(**{**asdict(card), "abilities": (*card.abilities, *granted)}, using=using)


def _basic_among(words: Iterable[str]) -> tuple[Rated, ...]:
    found = []
    for word in words:
        applied = BASIC_TABLE.read([word]).applied or BASIC_TABLE.read([name_and_number(word)[0]]).applied
        found += [replace(each, name=word) for each in applied]
    return tuple(found)


def living_cards(battle: Battle, unit: Unit) -> list[Card]:
    return [card_of(battle, figure) for figure in unit.living]


def range_bands(battle: Battle, card: Card) -> Numbers:
    """Where the figure's short, medium and long range end."""
    thrown = card.rating("throws")
    return (thrown, thrown, thrown) if thrown else card.range_option.of(battle)


def longest_range(battle: Battle) -> int:
    return max(SMALL_ARMS_RANGE.of(battle)[-1], HEAVY_RANGE.of(battle)[-1])


def is_squad(battle: Battle, unit: Unit) -> bool:
    """Whether the unit is a squad. The fallen count, so a squad's last survivor is still a squad."""
    return len(unit.figures) > 1 or not all(card_of(battle, each).may_stand_alone for each in unit.figures)


def first_to_fall(battle: Battle, unit: Unit) -> list[Figure]:
    """The living figures in the order that they fall: the cheapest, then the wounded, then the last listed."""
    last_first = unit.living[::-1]
    return sorted(last_first, key=lambda figure: (card_of(battle, figure).cost, not battle.wounds(figure)))
