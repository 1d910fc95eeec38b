"""Plays each shipped pack out with random results, to see that the season stays open.

Run as a module, it prints the rows of the table in docs/packs.md.
"""

from collections import Counter
from random import Random

import pytest

from rules.campaign.standings import leaders, night_ends
from saves.library.packs import SHIPPED
from tests.rules.campaign.seasons import Season

ABSENCE = 0.15  # the chance that a side misses a night
PLAYERS = {"fallen-city": (3, 7, 12), "salt-basin": (4, 6, 8), "two-banks": (2,)}
TRIALS = [(pack, count) for pack, counts in PLAYERS.items() for count in counts]


def play(season, chance):
    """A side is shut out if it plays in the season's second half, but never for a place."""
    sides, nights = season.sides, season.campaign.pack.nights
    for _ in range(nights):
        season.play_night(chance, [side for side in sides if chance.random() < ABSENCE][: len(sides) - 2])
    ends, fixtures = list(night_ends(season.campaign)), season.campaign.fixtures.values()
    early, winners = ends[1].table, leaders(ends[-1].table)
    late = [each for each in fixtures if each.night > nights // 2]
    played = {side for each in late for side in each.sides}
    staked = {side for each in late if each.stake for side in each.sides}
    return {
        "leader": (early[0].side in winners) / len(winners),
        "last": (early[-1].side in winners) / len(winners),
        "staked": sum(bool(each.stake) for each in fixtures) / len(fixtures),
        "shut out": len(played - staked) / len(sides),
    }


def averages(pack, count, seasons):
    text, total = (SHIPPED / f"{pack}.toml").read_text(), Counter()
    for seed in range(seasons):
        total.update(play(Season(count, text), Random(seed)))
    return {key: value / seasons for key, value in total.items()}


@pytest.mark.slow
@pytest.mark.parametrize(("pack", "count"), TRIALS)
def test_an_early_lead_does_not_settle_the_season_and_nobody_is_shut_out(pack, count):
    shares = averages(pack, count, 50)
    assert shares["leader"] < 0.8
    assert shares["shut out"] < 0.02


if __name__ == "__main__":
    for pack, count in TRIALS:
        shares = " | ".join(f"{share:.0%}" for share in averages(pack, count, 200).values())
        print(f"| `{pack}` | {count} | {shares} |")
