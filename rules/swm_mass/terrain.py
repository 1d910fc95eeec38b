"""Cover and Stealth, from a count of the figures that are in the terrain."""

from rules.engine.battle import Battle, Figure, Unit
from rules.engine.errors import NotUnderstood
from rules.engine.values import whole_number
from rules.language.command import Kind
from rules.swm_mass.cards import card_of

COVER = 4
STEALTH_INCHES = 6
ALL = -1

HEADCOUNT = Kind(
    "N", lambda word, scene: ALL if word.casefold() == "all" else whole_number(word, 0), lambda scene: ["all"]
)


def headcount(given: int, key: str, name: str, living: int) -> int:
    if given > living:
        raise NotUnderstood(f"{key}={given} is more than the {living} that {name} has.")
    return living if given == ALL else given


def in_cover(unit: Unit, covered: int) -> bool:
    return 2 * covered > len(unit.living)


def unseen(battle: Battle, figures: list[Figure], covered: int, inches: float) -> list[Figure]:
    """Those whom Stealth hides. The stealthy are taken to be the ones in cover, the last to fall first."""
    stealthy = [figure for figure in figures if card_of(battle, figure).has("stealth")]
    return stealthy[::-1][:covered] if inches > STEALTH_INCHES else []
