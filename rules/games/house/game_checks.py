"""Reads a game file's tables, and finds its mistakes before any battle starts."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import cast

from msgspec import json
from msgspec.structs import replace

from rules.forces.ability import Declaration
from rules.forces.typed_values import LocatedError, read_struct
from rules.games.house import abilities, options
from rules.games.house.attack_plan import FACTS, TARGET_FACTS
from rules.games.house.counters import KEPT_BY_THE_TRACKER
from rules.games.house.game_file import GameRules, game_of
from rules.games.house.profiles import Statline
from rules.games.house.readings import read_value
from rules.games.house.sums import FUNCTIONS, HAS, TARGET, read_sum
from rules.games.house.weapons import RANGES, SHOTS
from rules.state import limits
from rules.state.battle import Battle
from rules.state.errors import NotUnderstood
from rules.state.events import OptionValue
from rules.state.phrases import quoted, unknown
from rules.state.values import plain_key

TABLES = tuple(key for key in GameRules.__struct_fields__ if key != "file")
_OF_THE_PROGRAM = ("serve", "unserve", "invite", "uninvite", "who")  # commands that no rule set lists


def read_game(data: dict[str, object], file: str, verbs: Collection[str]) -> Mapping[str, OptionValue]:
    """The options that hold a game file's tables, once they are checked.

    `verbs` are the commands that exist already.
    """
    game = read_struct(data, GameRules)
    names = {plain_key(name): tuple(map(plain_key, others)) for name, others in game.names.items()}
    defaults = {plain_key(name): text for name, text in game.defaults.items()}
    attacks = {
        verb: replace(each, alone=tuple(map(str.casefold, each.alone))) for verb, each in game.attacks.items()
    }
    game = replace(game, file=file, attacks=attacks, names=names, defaults=defaults)
    for place, mistake in (*_misshapen(game), *_badly_named(game, verbs), *_bad_sums(game)):
        raise LocatedError(place, mistake)
    abilities.table_with({}).check(game.abilities)
    _check_rolls_named(game, game.abilities.items())
    text = json.encode(game).decode()
    if len(text) > limits.GAME_BYTES:
        raise NotUnderstood(f"its tables are over the limit of {limits.GAME_BYTES >> 10} kB.")
    return {options.GAME.name: text}


def check_against_forces(battle: Battle) -> None:
    """Refuses a game file that uses a name which no figure has: that is a slip, or the armies are for another game."""
    game, profiles = game_of(battle), cast("Collection[Statline]", battle.profiles.values())
    weapons = [weapon for profile in profiles for weapon in profile.weapons]
    statistics = (*(each.statistics for each in profiles), *(each.statistics for each in weapons))
    held = {
        "hp",
        "cost",
        *game.defaults,
        *game.counters,
        *(key for each in statistics for key in each),
        *(key for key in (*SHOTS, *RANGES) if any(weapon.written([key]) for weapon in weapons)),
    }
    held |= {name for name, others in game.names.items() if held.intersection(others)}
    known = sorted({*held, *FACTS, *(TARGET + name for name in (*held, *TARGET_FACTS))})
    phases = options.PHASES.of(battle).split(",")
    try:
        for verb, attack in game.attacks.items():
            for phase in (each for each in attack.phases if each.casefold() not in phases):
                raise LocatedError(f"attacks.{verb}.phases", unknown("phase", phase, phases))
            for place, text in attack.sums():
                for name in (each for each in needed_names(text) if each not in known):
                    mistake = unknown("statistic", name, known).replace(";", " in these forces;", 1)
                    raise LocatedError(f"attacks.{verb}.{place}", mistake)
    except NotUnderstood as error:
        raise NotUnderstood(f"{game.file}, {error}") from None
    declared = {each.name: each for profile in profiles for each in profile.declared}
    if game.attacks:
        _check_rolls_named(game, declared.items())
    abilities.table_of(battle).check(declared)


def needed_names(text: str) -> list[str]:
    """The names in a sum, but for those that it asks about with `has`."""
    names = read_sum(text).names
    return [name for name in names if not name.startswith(HAS) and HAS + name not in names]


def _misshapen(game: GameRules) -> Iterator[tuple[str, str]]:
    lists: dict[str, Collection[object]] = {
        "attacks": game.attacks,
        "tables": game.tables,
        "counters": game.counters,
    }
    for verb, attack in game.attacks.items():
        lists |= {f"attacks.{verb}.rolls": attack.rolls}
        lists |= {f"attacks.{verb}.rolls.{roll.name}.modifiers": roll.modifiers for roll in attack.rolls}
        if not attack.rolls:
            yield f"attacks.{verb}.rolls", "an attack needs at least one roll."
    for place, entries in lists.items():
        if len(entries) > limits.GAME_ENTRIES:
            yield place, f"there are {len(entries):,}, over the limit of {limits.GAME_ENTRIES}."
    for name, rows in game.tables.items():
        if not (rows and all(rows)):
            yield f"tables.{name}", "a table needs rows of numbers, as in [[4, 5], [3, 4]]."
    for name, text in game.defaults.items():
        if read_value(text).value is None:
            yield f"defaults.{name}", f"{quoted(text)} is neither a number nor dice."


def _badly_named(game: GameRules, verbs: Collection[str]) -> Iterator[tuple[str, str]]:
    sections: dict[str, tuple[Iterable[str], Collection[str]]] = {
        "attacks": (game.attacks, (*verbs, *_OF_THE_PROGRAM)),
        "tables": (game.tables, (*FUNCTIONS, "has")),
        "counters": (game.counters, (*FACTS, *KEPT_BY_THE_TRACKER)),
    }
    for section, (names, taken) in sections.items():
        for name in names:
            if not re.fullmatch(r"[a-z][a-z_]{0,19}", name):
                yield f"{section}.{name}", "its name must be one word, of up to 20 plain letters."
            elif name in taken:
                yield f"{section}.{name}", "the tracker uses that word already; choose another."
    for verb, attack in game.attacks.items():
        for name in (each for each in attack.counters if each not in game.counters):
            yield f"attacks.{verb}.counters", unknown("counter", name, game.counters)


def _bad_sums(game: GameRules) -> Iterator[tuple[str, str]]:
    functions = [*FUNCTIONS, *game.tables]
    for verb, attack in game.attacks.items():
        for place, text in attack.sums():
            try:
                mistakes = [
                    unknown("table", each, functions)
                    for each in read_sum(text).functions
                    if each not in functions
                ]
                if read_sum(text).dice and (place, text) not in attack.rolled_sums():
                    mistakes.append("dice are rolled only in an attack's dice, damage and counters.")
            except NotUnderstood as error:
                mistakes = [str(error)]
            yield from ((f"attacks.{verb}.{place}", mistake) for mistake in mistakes)


def _check_rolls_named(game: GameRules, declared: Iterable[tuple[str, Declaration]]) -> None:
    rolls = list(dict.fromkeys(roll.name.casefold() for each in game.attacks.values() for roll in each.rolls))
    for name, ability in declared:
        if ability.roll and ability.roll.casefold() not in rolls:
            raise LocatedError(f"abilities.{name}.roll", unknown("roll", ability.roll, rolls))
