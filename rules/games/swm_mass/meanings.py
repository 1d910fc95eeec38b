"""What the abilities do, in words, with the saves that the battle uses."""

from collections.abc import Iterable
from functools import partial
from typing import cast

from msgspec.structs import replace

from rules.forces.ability import Declaration, Rated, name_and_number
from rules.games.swm_mass.abilities import TABLE
from rules.games.swm_mass.attacks.weapons import has_the_area_save
from rules.games.swm_mass.cards import Card
from rules.games.swm_mass.options import AREA_SAVE, DEFLECT_SAVE, REFLECT_SAVE
from rules.state.battle import Battle


def known_abilities(battle: Battle) -> dict[str, str]:
    cards = cast("Iterable[Card]", battle.profiles.values())
    return TABLE.descriptions((each for card in cards for each in card.declared), partial(meaning, battle))


def meaning(battle: Battle, ability: Declaration | Rated) -> str:
    match name_and_number(ability.name)[0], ability.special:
        case "lightsaber deflect", ("deflects",):
            usual, better = DEFLECT_SAVE.of(battle)
            return f"It deflects shots on {better}, and not {usual}."
        case "lightsaber reflect", ("reflects",):
            own, shooters = REFLECT_SAVE.of(battle)
            return f"For 1 Force it sends a shot back, on a save of {own}. The shooter saves on {shooters}."
    if has_the_area_save(ability):
        ability = replace(ability, resisted=AREA_SAVE.of(battle))
    return TABLE.describe(ability)
