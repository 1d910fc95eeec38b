"""How well a game file suits an army, for offering the likeliest game."""

from collections.abc import Mapping
from typing import cast

from rules.games.house.attack_plan import FACTS, TARGET_FACTS
from rules.games.house.game_checks import needed_names
from rules.games.house.game_file import GameRules, decoded
from rules.games.house.options import GAME
from rules.games.house.profiles import HouseForce, Statline, statistic
from rules.games.house.sums import TARGET
from rules.state.events import OptionValue
from rules.state.force import Force

_OWN_NAME, _OTHER_NAME, _DEFAULTED, _LACKING = 2, 1, 0, -100


def suitability(options: Mapping[str, OptionValue], force: Force) -> int:
    """A score for the game that these options hold. Each statistic that its attacks take from the army adds to it."""
    game, profiles = decoded(str(options.get(GAME.name, ""))), cast(HouseForce, force).profiles.values()
    if not game.attacks:
        return _LACKING
    sums = (text for attack in game.attacks.values() for _, text in attack.sums())
    names = {name.removeprefix(TARGET) for text in sums for name in needed_names(text)}
    return sum(
        max((_score(game, profile, name) for profile in profiles), default=0)
        for name in names - {*FACTS, *TARGET_FACTS, *game.counters}
    )


def _score(game: GameRules, profile: Statline, name: str) -> int:
    if name in profile.statistics or any(weapon.written([name]) for weapon in profile.weapons):
        return _OWN_NAME
    readings = (statistic(game, profile, weapon, name) for weapon in (None, *profile.weapons))
    found = [each for each in readings if each.value is not None]
    if not found:
        return _LACKING
    return _DEFAULTED if all(each.is_default for each in found) else _OTHER_NAME
