"""Counts the figures that stand between two others."""

from collections.abc import Sequence
from math import hypot

from rules.geometry.crowds import SLACK, Crowd
from rules.geometry.distances import HAIR, Piece


class Lane:
    """The strip of ground from a figure to a foe. A base that reaches into it stands in it."""

    def __init__(self, piece: Piece, foe: Piece, width: float) -> None:
        self._half_width = width / 2 + HAIR
        (_, x, y, _), (_, foe_x, foe_y, _) = piece, foe
        length = hypot(foe_x - x, foe_y - y)
        self._x, self._y, self._length = x, y, length
        self._dx, self._dy = ((foe_x - x) / length, (foe_y - y) / length) if length > HAIR else (1.0, 0.0)

    def count(self, mates: Sequence[Piece]) -> int:
        """How many of these figures stand in the lane."""
        x, y, dx, dy, length, count = self._x, self._y, self._dx, self._dy, self._length, 0
        half_width = self._half_width
        for _, to_x, to_y, radius in mates:
            aside = (to_x - x) * dy - (to_y - y) * dx
            if abs(aside) < half_width + radius and HAIR < (to_x - x) * dx + (to_y - y) * dy < length - HAIR:
                count += 1
        return count

    def count_among(self, crowd: Crowd[Piece], enough: int) -> int:
        """How many of the crowd stand in the lane. The count may stop at `enough`."""
        start, width = (self._x, self._y), self._half_width + crowd.radius + SLACK
        left, right = crowd.extent(start, (self._dy, -self._dx))
        if left > width or right < -width:
            return 0
        first, last = crowd.extent(start, (self._dx, self._dy))
        if last <= 0 or first > self._length + SLACK:
            return 0
        if not crowd.halves:
            return self.count(crowd.members)
        count = self.count_among(crowd.halves[0], enough)
        return count if count >= enough else count + self.count_among(crowd.halves[1], enough - count)
