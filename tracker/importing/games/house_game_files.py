"""Finds the game file that a `house` force is meant for, as that decides which of its abilities are applied."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.games.house.game_file import GameRules, decoded
from rules.games.house.options import GAME
from rules.games.house.profiles import HouseForce
from rules.games.house.sums import TARGET, read_sum
from rules.games.registry import ruleset
from rules.state.errors import WarledgerError
from rules.state.events import OptionValue
from rules.state.force import Force
from saves.library.option_files import game_files, load_options


class SuitedGame(NamedTuple):
    name: str
    options: Mapping[str, OptionValue]


def suited_game(force: Force) -> SuitedGame | None:
    """The game file whose attacks read most of the force's statistics, if any reads two or more."""
    if not isinstance(force, HouseForce):
        return None
    held = {key for each in force.profiles.values() for key in each.statistics}
    held |= {key for each in force.profiles.values() for weapon in each.weapons for key in weapon.statistics}
    best, most = None, 1
    for name, path in game_files().items() if held else ():
        try:
            options = load_options(ruleset(force.rules), str(path))
        except WarledgerError:  # `warledger games` reports it
            continue
        if (read := len(held & _statistics_read(decoded(str(options.get(GAME.name, "")))))) > most:
            best, most = SuitedGame(name, options), read
    return best


def _statistics_read(game: GameRules) -> set[str]:
    sums = (text for attack in game.attacks.values() for _, text in attack.sums())
    names = {name.removeprefix(TARGET) for text in sums for name in read_sum(text).names}
    return names.union(*(game.names.get(name, ()) for name in names))
