"""A profile with any statistics at all."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, cast

from rules.forces.ability import ForceWithAbilities, ProfileWithAbilities, Rated, name_and_number
from rules.forces.unit_costs import PricedEntry
from rules.games.house import abilities
from rules.games.house.game_file import GameRules, game_of
from rules.games.house.readings import StatisticReading, as_number, read_statistic, read_value
from rules.games.house.weapons import Weapon
from rules.parts.abilities import is_follower
from rules.state.battle import Battle, Figure, Unit
from rules.state.force import Base, Count, Positive
from rules.state.values import plain_key


class Statline(ProfileWithAbilities, frozen=True, kw_only=True):
    spare: ClassVar[str] = "statistics"

    name: str = ""
    hp: Positive = 1
    cost: Count = 0
    abilities: tuple[str, ...] = ()
    base: Base | None = None
    weapons: tuple[Weapon, ...] = ()
    statistics: Mapping[str, str] = {}

    @property
    def full_hp(self) -> int:
        return self.hp

    @property
    def words(self) -> tuple[str, ...]:
        return (*self.abilities, *(word for weapon in self.weapons for word in weapon.abilities))

    @property
    def diameter(self) -> float:
        return self.base or 0


class HouseForce(ForceWithAbilities, frozen=True, kw_only=True):
    profiles: Mapping[str, Statline]
    units: tuple[PricedEntry, ...]

    def __post_init__(self) -> None:
        abilities.table_with({}).check(self.abilities, knows_all=False)


def statline_of(battle: Battle, figure: Figure) -> Statline:
    return cast(Statline, battle.profiles[figure.profile])


def rating(battle: Battle, figure: Figure, setting: str) -> float | None:
    """A figure's value for an option that holds a number or names a statistic. `6+` and `6"` are 6."""
    if setting[0].isdigit():
        return as_number(read_value(setting).value)
    return as_number(statistic(game_of(battle), statline_of(battle, figure), None, plain_key(setting)).value)


def statistic(game: GameRules, profile: Statline, weapon: Weapon | None, name: str) -> StatisticReading:
    own = {"hp": str(profile.hp), "cost": str(profile.cost), **profile.statistics}
    return read_statistic(game, own, weapon, name)


def abilities_of(
    battle: Battle, unit: Unit, figure: Figure, weapon: Weapon | None = None
) -> tuple[Rated, ...]:
    """The figure's own abilities, its weapon's, and those that the others in its unit grant it."""
    profile = statline_of(battle, figure)
    words, declared = [*profile.abilities, *(weapon.abilities if weapon else ())], [*profile.declared]
    mates = {
        each.profile: statline_of(battle, each) for each in unit.figures if each.hp and each is not figure
    }
    for mate in mates.values():
        for ability in abilities.read(battle, mate.abilities, mate.declared).applied:
            if ability.grants and is_follower(profile.name, profile.abilities, ability.followers):
                words, declared = [*words, *ability.grants], [*declared, *mate.declared]
    return abilities.read(battle, words, declared).applied


def unapplied(battle: Battle, figure: Figure) -> list[str]:
    profile = statline_of(battle, figure)
    left = abilities.read(battle, profile.words, profile.declared).unapplied
    acted_on = {
        *abilities.CHARACTER_WORDS,
        *(kind for each in game_of(battle).attacks.values() for kind in each.alone),
    }
    return [word for word in left if word.casefold() not in acted_on and not _is_in_hit_points(word, profile)]


def _is_in_hit_points(word: str, profile: Statline) -> bool:
    """Whether the word is an ability such as Tough(3), which the profile's hit points already count."""
    name, number = name_and_number(word)
    return name == "tough" and number is not None and number <= profile.hp


def known_abilities(battle: Battle) -> dict[str, str]:
    profiles = cast("Iterable[Statline]", battle.profiles.values())
    return abilities.table_of(battle).descriptions(each for profile in profiles for each in profile.declared)


def is_character(battle: Battle, figure: Figure) -> bool:
    return any(each.casefold() in abilities.CHARACTER_WORDS for each in statline_of(battle, figure).abilities)
