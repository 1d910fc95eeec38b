"""Plays each shipped pack out with random results, to see that the season stays open.

Run it with `python -m benchmarks.packs [SEASONS]`.
"""

import sys
from collections import Counter
from random import Random

from rules.campaign.standings import leaders, night_ends
from saves.library.packs import SHIPPED, load_pack
from tests.rules.campaign.seasons import Season

ABSENCE = 0.15  # the chance that a side misses a night


def main(seasons: int) -> None:
    print(
        "| pack | players | the leader after two nights wins | the last wins | battles with a stake | shut out |"
    )
    print("|---|---|---|---|---|---|")
    for file in sorted(SHIPPED.glob("*.toml")):
        fewest, most = load_pack(str(file)).players
        for count in sorted({fewest, (fewest + most) // 2, most}):
            total = Counter[str]()
            for seed in range(seasons):
                total.update(_play(Season(count, file.read_text()), Random(seed)))
            shares = (
                total["leader"] / seasons,
                total["last"] / seasons,
                total["staked"] / total["battles"],
                total["shut out"] / (seasons * count),
            )
            print(f"| `{file.stem}` | {count} | " + " | ".join(f"{share:.0%}" for share in shares) + " |")


def _play(season: Season, chance: Random) -> dict[str, float]:
    """Plays a season. A side is shut out if it has no battle for a place in the season's second half."""
    sides, nights = season.sides, season.campaign.pack.nights
    for _ in range(nights):
        season.play_night(chance, [side for side in sides if chance.random() < ABSENCE][: len(sides) - 2])
    ends, fixtures = list(night_ends(season.campaign)), season.campaign.fixtures.values()
    early, winners = ends[1].table, leaders(ends[-1].table)
    late = [each for each in fixtures if each.night > nights // 2]
    played, staked = (
        {side for each in late if each.stake or is_any for side in each.sides} for is_any in (True, False)
    )
    return {
        "leader": (early[0].side in winners) / len(winners),
        "last": (early[-1].side in winners) / len(winners),
        "battles": len(fixtures),
        "staked": sum(bool(each.stake) for each in fixtures),
        "shut out": len(played - staked),
    }


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
