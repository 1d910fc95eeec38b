"""What a game file declares beyond its options: attacks, tables, counters and abilities.

A save holds it as JSON in one option, so the names here are permanent.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, MsgspecError, Struct, json, to_builtins

from rules.forces.ability import Declaration
from rules.games.house.options import GAME
from rules.state.battle import Battle
from rules.state.errors import NotUnderstood

Sides = Annotated[int, Meta(ge=2, le=100)]
Small = Annotated[int, Meta(ge=-100, le=100)]
_MELEE_VERBS, _RANGED_VERBS = ("fight", "melee", "strike", "assault", "charge"), ("shoot", "fire")


class GameFileTable(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class RollRules(GameFileTable, frozen=True, kw_only=True):
    """One step of an attack. The attacker's dice go on if they pass, and the target's if they fail."""

    name: str
    needs: str
    die: Sides = 6
    by: Literal["attacker", "target"] = "attacker"
    passes: Literal["over", "under"] = "over"  # at or over what it needs, or at or under
    modifiers: Mapping[str, str] = {}  # by what each is for. A plus helps whoever rolls.
    reroll: Literal["", "ones", "failed"] = ""
    worst_fails: bool = False  # a 1 always fails, or the top face where low rolls pass
    best_passes: bool = False
    becomes: str = "1"  # how many dice each one that goes on turns into


class AttackRules(GameFileTable, frozen=True, kw_only=True):
    rolls: tuple[RollRules, ...]
    dice: str = "1"
    damage: str = "1"
    range: str = ""
    weapons: Literal["", "ranged", "melee", "all", "none"] = ""
    phases: tuple[str, ...] = ()
    action: str = ""  # a unit makes only one attack of each action in a phase; left out, it is its own
    counters: Mapping[str, str] = {}  # that the target gains, if any die passes the first roll
    text: str = ""
    alone: tuple[str, ...] = ()  # kinds of weapon, such as pistol, that are used instead of a figure's others

    def kind_of_weapons(self, verb: str) -> str:
        usual = "melee" if verb in _MELEE_VERBS else "ranged" if verb in _RANGED_VERBS else "all"
        return self.weapons or usual

    def rolled_sums(self) -> Iterator[tuple[str, str]]:
        """The attack's sums that may have dice, each with its place."""
        yield from (("dice", self.dice), ("damage", self.damage))
        yield from ((f"counters.{name}", text) for name, text in self.counters.items())

    def sums(self) -> Iterator[tuple[str, str]]:
        """All the attack's sums, each with its place in the file."""
        yield from self.rolled_sums()
        yield from [("range", self.range)] if self.range else ()
        for number, roll in enumerate(self.rolls, 1):
            place = f'rolls no. {number} ("{roll.name}")'
            yield from ((f"{place}.needs", roll.needs), (f"{place}.becomes", roll.becomes))
            yield from ((f"{place}.modifiers.{name}", text) for name, text in roll.modifiers.items())


class CounterRules(GameFileTable, frozen=True, kw_only=True):
    """The rules of one kind of counter. Its modifiers apply once for each such counter that a unit has."""

    attack: Small = 0
    defense: Small = 0
    morale: Small = 0
    most: Annotated[int, Meta(ge=1, le=1000)] = 1000
    fades: Literal["never", "round", "activation", "morale"] = "never"  # when one comes off


class GameRules(GameFileTable, frozen=True, kw_only=True):
    file: str = ""  # for messages
    title: str = ""
    about: str = ""
    attacks: Mapping[str, AttackRules] = {}
    tables: Mapping[str, tuple[tuple[int, ...], ...]] = {}
    counters: Mapping[str, CounterRules] = {}
    abilities: Mapping[str, Declaration] = {}
    names: Mapping[str, tuple[str, ...]] = {}  # what else a statistic may be called
    defaults: Mapping[str, str] = {}  # for a statistic that a figure lacks


def game_of(battle: Battle) -> GameRules:
    return decoded(GAME.of(battle))


def declared_tables(battle: Battle) -> dict[str, object]:
    """What the battle's game file declares, as plain values that can be written to another."""
    return {key: value for key, value in to_builtins(game_of(battle)).items() if key != "file"}


@lru_cache(maxsize=16)
def decoded(text: str) -> GameRules:
    try:
        return json.decode(text or "{}", type=GameRules)
    except MsgspecError:
        raise NotUnderstood(
            "This battle's game file is from a later release of Warledger; please upgrade."
        ) from None
