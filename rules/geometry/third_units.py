"""Whether a figure of some other unit stands between a figure and its target."""

from math import dist

from rules.geometry import positions
from rules.geometry.distances import HAIR, LEAST_RADIUS, Piece, crowd_of, heading, passing_gap
from rules.geometry.lanes import Lane
from rules.state.battle import Battle, Unit


class ThirdUnits:
    """The figures, of any side, that may stand between two placed units. Hidden units are left out.

    A figure counts as at least 1" across.
    """

    def __init__(self, battle: Battle, unit: Unit, other: Unit) -> None:
        ours, theirs = positions.circle(battle, unit), positions.circle(battle, other)
        way, apart = heading(ours.at, theirs.at), dist(ours.at, theirs.at)
        swept = ours._replace(radius=max(ours.radius, theirs.radius) + LEAST_RADIUS + HAIR)
        pieces = tuple(
            piece._replace(radius=max(piece.radius, LEAST_RADIUS))
            for third, standing in positions.around(battle, swept, apart)
            if third.id not in (unit.id, other.id)
            and passing_gap(swept, way, apart, positions.circle(battle, third)) == 0
            for piece in standing
        )
        self._crowd = crowd_of(pieces) if pieces else None

    @property
    def are_near(self) -> bool:
        """Whether any third unit is near enough for a line between the two units to cross it."""
        return self._crowd is not None

    def stand_between(self, one: Piece, other: Piece) -> bool:
        """Whether the line between these two figures' centres crosses the base of one of them."""
        return self._crowd is not None and Lane(one, other, width=0).count_among(self._crowd, enough=1) > 0
