"""A grid of flat-topped hexes. Row 0 is the north edge, and odd columns lie half a hex further south."""

from collections.abc import Sequence
from math import atan2, degrees, sqrt

from rules.state.events import Point

Step = tuple[int, int]  # columns east, and hexes south along a line that slants as the columns do

FACINGS = ("north", "north-east", "south-east", "south", "south-west", "north-west")
STEPS: tuple[Step, ...] = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
COLUMN = sqrt(3) / 2  # from one column to the next, in hexes


def step_between(start: Point, end: Point) -> Step:
    return int(end[0] - start[0]), int(end[1] - end[0] // 2 - start[1] + start[0] // 2)


def stepped(start: Point, step: Step) -> Point:
    column = start[0] + step[0]
    return column, start[1] - start[0] // 2 + step[1] + column // 2


def length(step: Step) -> int:
    return max(abs(step[0]), abs(step[1]), abs(step[0] + step[1]))


def distance(start: Point, end: Point) -> int:
    return length(step_between(start, end))


def on_plane(at: Point) -> Point:
    """The centre of a hex, where neighbours are 1 apart."""
    return at[0] * COLUMN, at[1] + at[0] % 2 / 2


def bearing(start: Point, end: Point, facing: int = 1) -> float:
    """The degrees from one hex to another, clockwise from straight ahead, from -180 to 180."""
    (x, y), (to_x, to_y) = on_plane(start), on_plane(end)
    return round((degrees(atan2(to_x - x, y - to_y)) - 60 * (facing - 1) + 180) % 360 - 180, 6)


def average_distance(ours: Sequence[Point], theirs: Sequence[Point]) -> float:
    return sum(distance(one, other) for one in ours for other in theirs) / (len(ours) * len(theirs))
