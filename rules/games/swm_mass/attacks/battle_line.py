"""The exact odds of a melee on a map, where each striker reaches only the figures next to it.

Following every victim's wounds at once would double the cases with each figure. So the strikers are taken along the
line, and a victim is forgotten, but for a count of the fallen, once no striker is left who can reach it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rules.games.swm_mass.attacks.victims import Victims, Wounds
from rules.state.odds import count_outcomes

Chances = list[float]  # of 0, 1, 2... of the forgotten victims having fallen
_COST_OF_A_CASE, _CHANCES_TO_AN_OUTCOME = 4, 20  # how this work compares with following one outcome of a die


class Striker(NamedTuple):
    reach: Sequence[int]  # the places of the victims that it can hit
    strike: Callable[[Wounds], Mapping[Wounds, float]]  # the chance of each result of its attacks


def losses(
    victims: Victims, strikers: Sequence[Striker], *, in_order: bool
) -> tuple[tuple[float, ...], float]:
    """The chance of each number of casualties, and the damage to expect. `in_order` forbids any reordering."""
    strikers_left = Counter(place for striker in strikers for place in striker.reach)
    cases: dict[Wounds, Chances] = {Wounds(): [1.0]}
    damage = 0.0
    for striker in strikers if in_order else _along_the_line(strikers):
        strikers_left -= Counter(striker.reach)
        following: dict[Wounds, Chances] = defaultdict(list)
        for before, chances in cases.items():
            total = sum(chances)
            for after, likelihood in striker.strike(before).items():
                kept = victims.only(after, strikers_left)
                damage += total * likelihood * (victims.total_damage(after) - victims.total_damage(kept))
                shifted = [0.0] * (victims.fallen(after) - victims.fallen(kept)) + chances
                count_outcomes(_COST_OF_A_CASE + len(shifted) // _CHANCES_TO_AN_OUTCOME)
                pairs = zip_longest(following[kept], shifted, fillvalue=0.0)
                following[kept] = [known + more * likelihood for known, more in pairs]
        cases = following
    return tuple(map(sum, zip_longest(*cases.values(), fillvalue=0.0))), damage


def _along_the_line(strikers: Sequence[Striker]) -> Iterator[Striker]:
    """The strikers, neighbour after neighbour.

    Two that share a victim keep their order, as only then does it matter.
    """
    queues: dict[int, list[int]] = defaultdict(list)  # by victim, the strikers that have yet to go
    for number, striker in enumerate(strikers):
        for place in striker.reach:
            queues[place].append(number)
    wanted, done = list(reversed(range(len(strikers)))), set()
    while wanted:
        number = wanted.pop()
        if number in done:
            continue
        own = [queues[place] for place in strikers[number].reach]
        if earlier := [queue[0] for queue in own if queue[0] != number]:
            wanted += [number, *earlier]
            continue
        yield strikers[number]
        done.add(number)
        for queue in own:
            queue.pop(0)
            wanted += queue[:1]
