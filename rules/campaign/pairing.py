"""Who should meet next: everyone meets everyone, and then neighbours in the table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from rules.campaign.standings import standings
from rules.campaign.state import as_campaign, fit_figures, open_fixtures
from rules.state.battle import Battle

Pair = tuple[str, str]
_MOST_TRIES = 20_000


class Pairing(NamedTuple):
    pairs: list[Pair]
    bye: str | None
    rematches: set[Pair]


def pairing(campaign: Battle) -> Pairing:
    """Pairs the sides that have an army and are in no battle. The bye goes to one that has fought the most."""
    fixtures = as_campaign(campaign).fixtures.values()
    met = {frozenset(pair) for fixture in fixtures for pair in combinations(fixture.sides, 2)}
    fought = Counter(side for fixture in fixtures for side in fixture.sides)
    able = {unit.side for unit in campaign.units.values() if fit_figures(unit)}
    able -= {side for fixture in open_fixtures(campaign) for side in fixture.sides}
    ranked = [row.side for row in standings(campaign) if row.side in able]
    most = max((fought[side] for side in ranked), default=0)
    byes = [side for side in reversed(ranked) if fought[side] == most] if len(ranked) % 2 else [None]
    pairs = _from_rota([side for side in campaign.sides if side in able], met, byes) or _newcomers(
        ranked, met, byes
    )
    playing = {side for pair in pairs for side in pair}
    return Pairing(
        pairs,
        next((side for side in ranked if side not in playing), None),
        {pair for pair in pairs if frozenset(pair) in met},
    )


def _from_rota(sides: list[str], met: set[frozenset[str]], byes: Sequence[str | None]) -> list[Pair]:
    """The first night of a round robin that is all still to play. Kept to, it never leaves a pair stranded."""
    circle: list[str | None] = [*sides, None] if len(sides) % 2 else [*sides]
    for _ in range(len(circle) - 1):
        night = [(circle[at], circle[-1 - at]) for at in range(len(circle) // 2)]
        pairs = [(one, other) for one, other in night if one and other]
        bye = next((one or other for one, other in night if not (one and other)), None)
        if bye in byes and met.isdisjoint(map(frozenset, pairs)):
            return pairs
        circle.insert(1, circle.pop())
    return []


def _newcomers(ranked: list[str], met: set[frozenset[str]], byes: Sequence[str | None]) -> list[Pair]:
    """Pairs only sides that have not met or, failing that, as many as it finds and then neighbours in the table."""
    tries = iter(range(_MOST_TRIES))
    for bye in byes:
        if pairs := _all_new([side for side in ranked if side != bye], met, tries):
            return pairs
    left, pairs = [side for side in ranked if side != byes[0]], []
    for pair in combinations(list(left), 2):
        if frozenset(pair) not in met and set(pair) <= set(left):
            pairs.append(pair)
            left = [side for side in left if side not in pair]
    return [*pairs, *zip(left[::2], left[1::2], strict=True)]


def _all_new(sides: list[str], met: set[frozenset[str]], tries: Iterator[int]) -> list[Pair] | None:
    if not sides:
        return []
    first, *rest = sides
    for other in rest:
        if frozenset((first, other)) not in met and next(tries, None) is not None:
            later = _all_new([side for side in rest if side != other], met, tries)
            if later is not None:
                return [(first, other), *later]
    return None
