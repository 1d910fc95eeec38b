"""Shares out the weapons that a list gives to a whole unit, as a profile has only what each figure carries."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.state import limits
from rules.state.errors import NotUnderstood
from rules.state.phrases import listed
from tracker.importing.common.pending import PendingForce, ProfileData, check_unit_size


class Kit(NamedTuple):
    """A weapon or, with no statistics, some other item."""

    name: str
    total: int  # among all the figures
    statistics: Mapping[str, str] = {}
    hp: int = 0  # what it adds to its bearer's
    mode_of: str = ""  # the weapon that it is one mode of
    is_ranged: bool = False


def add_equipped(pending: PendingForce, profile: ProfileData, size: int, kit: Sequence[Kit]) -> Counter[str]:
    """Adds a profile for each way in which the figures are equipped. Returns how many have each, by its id."""
    name = str(profile["name"])
    check_unit_size(name, size)
    if len(kit) > limits.WEAPONS:
        raise NotUnderstood(f"{name} has {len(kit):,} weapons, over the limit of {limits.WEAPONS}.")
    hands = _dealt(size, kit).most_common()
    if len(hands) > 1:
        uneven = listed((each.name for each in kit if each.total % size), most=8)
        pending.guess(f"The list doesn't say who in {name} has the {uneven}, so they are dealt out in turn.")
    usual, figures = hands[0][0], Counter[str]()
    for hand, number in hands:
        own = _carrying(profile, [(each, count) for each, count in zip(kit, hand, strict=True) if count])
        more = (each for each, has, most in zip(kit, hand, usual, strict=True) if has > most)
        if special := [each.mode_of or each.name for each in more]:
            own["name"] = f"{name} with {listed(dict.fromkeys(special))}"
        figures[pending.add_profile(own)] += number
    return figures


def _dealt(size: int, kit: Sequence[Kit]) -> Counter[tuple[int, ...]]:
    """How many figures have each hand, which is a count of each item.

    Guns and the rest are dealt apart, the commonest first, so that a rare one goes to a figure that has none.
    """
    hands = [[each.total // size for each in kit] for _ in range(size)]
    next_figure = {True: 0, False: 0}
    firsts: dict[object, int] = {}  # a weapon's modes all go to the same figures
    for at, each in sorted(enumerate(kit), key=lambda pair: -(pair[1].total % size)):
        weapon, odd = (each.mode_of, each.total) if each.mode_of else at, each.total % size
        if weapon not in firsts:
            firsts[weapon] = next_figure[each.is_ranged]
            next_figure[each.is_ranged] += odd
        for figure in range(firsts[weapon], firsts[weapon] + odd):
            hands[figure % size][at] += 1
    return Counter(map(tuple, hands))


def _carrying(profile: ProfileData, hand: list[tuple[Kit, int]]) -> ProfileData:
    weapons = [
        {"name": each.name, "count": count, "statistics": dict(each.statistics)}
        for each, count in hand
        if each.statistics
    ]
    hp = int(str(profile.get("hp", 1))) + sum(each.hp * count for each, count in hand)
    return {**profile, "hp": hp, "weapons": weapons}
