"""One model's way across the map, and what that costs."""

from collections.abc import Iterable
from functools import partial
from itertools import pairwise

from rules.games.wotr_skirmish.contact import touching_distance
from rules.games.wotr_skirmish.formations import flies
from rules.games.wotr_skirmish.options import DIFFICULT_GROUND
from rules.geometry.distances import Piece, measured
from rules.geometry.terrain import DIFFICULT, ground_of
from rules.parts import walking
from rules.parts.moving import Leg
from rules.state.battle import Battle, Unit
from rules.state.events import Point


def cost_of(battle: Battle, leg: Leg) -> float:
    """The movement that a leg uses up, in which difficult ground counts double for a model that can't fly."""
    ground = ground_of(battle)
    if not DIFFICULT_GROUND.of(battle) or all(ground.clear(list(pairwise(leg.route)), DIFFICULT)):
        return leg.inches
    if flies(battle, leg.figure):
        return leg.inches
    share = sum(end - start for start, end in ground.stretches(DIFFICULT, [leg.route]))
    # To the hundredth of an inch, as the terrain is a hair larger than it was drawn.
    return measured(leg.inches + round(share * leg.inches, 2))


class Walker(walking.Walker):
    """Finds ways for one formation's models, which may also stand base to base."""

    def __init__(self, battle: Battle, unit: Unit, settled: Iterable[Piece] = ()) -> None:
        super().__init__(battle, unit, partial(cost_of, battle), settled)

    def spots_beside(self, other: Piece, radius: float, way: Point, *, touching: bool = False) -> list[Point]:
        """The free spots round another model, 1" from it or `touching` it. The first is on that side of it."""
        if touching:
            return self.spots_round(other, radius, way, touching_distance(radius, other.radius))
        return super().spots_beside(other, radius, way)
