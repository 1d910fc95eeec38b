"""The table of standings, for a campaign and for a chain of battles alike."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from rules.campaign.options import DRAW_POINTS, WIN_POINTS
from rules.campaign.state import as_campaign
from rules.state.battle import Battle
from rules.state.events import Fixture


class Standing(Struct, frozen=True):
    """One side's row in the table."""

    side: str
    played: int
    won: int
    drawn: int
    lost: int
    points: int
    score: int

    @property
    def numbers(self) -> tuple[int, ...]:
        """The columns of a league table, in their usual order."""
        return self.played, self.won, self.drawn, self.lost, self.points, self.score


def standings(campaign: Battle) -> list[Standing]:
    fixtures = as_campaign(campaign).fixtures.values()
    return rank(campaign.sides, fixtures, WIN_POINTS.of(campaign), DRAW_POINTS.of(campaign))


def rank(sides: Iterable[str], fixtures: Iterable[Fixture], for_win: int, for_draw: int) -> list[Standing]:
    """The sides' standings, the best first: by points, then by score, and then in the order given."""
    won, drawn, lost, score = (Counter[str]() for _ in range(4))
    for fixture in fixtures:
        if result := fixture.result:
            score.update(result.scores)
            for side in fixture.sides:
                (drawn if result.winner is None else won if side in result.winners else lost)[side] += 1
    rows = []
    for side in sides:
        points = won[side] * for_win + drawn[side] * for_draw
        played = won[side] + drawn[side] + lost[side]
        rows.append(Standing(side, played, won[side], drawn[side], lost[side], points, score[side]))
    return sorted(rows, key=lambda row: (-row.points, -row.score))
