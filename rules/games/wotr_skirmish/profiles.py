"""A model's profile."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, cast

from msgspec import Struct

from rules.forces.ability import name_and_number
from rules.forces.unit_costs import PricedEntry
from rules.games.wotr_skirmish.abilities import TABLE
from rules.state.battle import Battle, Figure, Profile
from rules.state.errors import NotUnderstood
from rules.state.force import Base, Count, Force, Positive
from rules.state.phrases import listed, quoted

MIGHT = "might"
WOUNDS = "wounds"
TOUGHNESS = ("extremely-hard-to-kill", "very-hard-to-kill", "hard-to-kill")


class Weapon(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    range: Positive
    strength: Positive


class Model(Profile, frozen=True, kw_only=True, dict=True):
    type: Literal["infantry", "cavalry", "monster", "flying monster", "hero"]
    move: Count | None = None
    fight: Count
    shoot: Positive | None = None
    strength: Positive | None = None
    defence: Positive | None = None
    shield_defence: Positive | None = None
    attacks: Positive | None = None
    resilience: Positive
    courage: Count
    might: Count = 0
    cost: Count = 0
    weapon: Weapon | None = None
    abilities: tuple[str, ...] = ()
    base: Base | None = None

    def __post_init__(self) -> None:
        if self.type != "hero" and self.lacking:
            raise NotUnderstood(f"only a hero may leave out {listed(map(quoted, self.lacking))}.")

    @property
    def lacking(self) -> list[str]:
        """The statistics that a hero leaves out, and takes from his formation."""
        return [key for key in ("move", "strength", "defence", "attacks") if getattr(self, key) is None]

    @property
    def full_hp(self) -> int:
        return 1  # Resilience is spent within one volley, and leaves no wound

    @property
    def pools(self) -> Mapping[str, int]:
        return ({MIGHT: self.might} if self.might else {}) | ({WOUNDS: 0} if self.toughness else {})

    @property
    def diameter(self) -> float | None:
        usual = {"infantry": 0, "hero": None}.get(self.type, 2)
        return usual if self.base is None else self.base

    @cached_property
    def _specials(self) -> frozenset[str]:
        # No ability here takes a number, so one that a profile prints is ignored.
        applied = TABLE.read(name_and_number(word)[0] for word in self.abilities).applied
        return frozenset(special for ability in applied for special in ability.special)

    def has(self, *specials: str) -> bool:
        """Whether the model has any of these special rules."""
        return not self._specials.isdisjoint(specials)

    @property
    def unapplied(self) -> list[str]:
        return [word for word in self.abilities if TABLE.read([name_and_number(word)[0]]).unapplied]

    @property
    def is_hero(self) -> bool:
        return self.type == "hero" or self.has("epic-hero")

    @property
    def is_command(self) -> bool:
        return self.is_hero or self.has("command", "banner", "hornblower", "taskmaster")

    @property
    def toughness(self) -> str | None:
        return next((grade for grade in TOUGHNESS if self.has(grade)), None)


class SkirmishForce(Force, frozen=True, kw_only=True):
    profiles: Mapping[str, Model]
    units: tuple[PricedEntry, ...]


def model_of(battle: Battle, figure: Figure) -> Model:
    return cast(Model, battle.profiles[figure.profile])
