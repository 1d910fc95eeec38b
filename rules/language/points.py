"""Points on the map, as commands take them."""

import re
from collections.abc import Container, Iterable
from typing import Annotated

from rules.geometry.distances import tidy
from rules.geometry.grids import grid_of
from rules.language.command import PLAY, Command, Context, Key, Kind, Word, fields
from rules.language.kinds import ACTOR, number
from rules.language.names import find_either, find_unit
from rules.state import limits
from rules.state.errors import NotUnderstood
from rules.state.events import Point
from rules.state.phrases import quoted
from rules.state.values import whole_number

_NUMBER = r'([+-]?(?:\d{1,6}(?:\.\d*)?|\.\d+)(?:e-\d+)?)(?:"|in)?'
_POINT = re.compile(rf"\(?{_NUMBER},{_NUMBER}\)?")


def _point(word: str, context: Context) -> Point:
    match = _POINT.fullmatch(re.sub(r"\s", "", word).replace("−", "-").casefold())
    if not match:
        raise NotUnderstood(f"{quoted(word)} is not a point, such as 12,30 or 4.5,9.")
    point = tidy((float(match[1]), float(match[2])))
    if grid_of(context.battle).whole_numbers and any(each % 1 for each in point):
        raise NotUnderstood(f"{quoted(word)} is not a hex; give a whole column and row, such as 12,8.")
    return point


def rectangle(corner: Point, opposite: Point) -> tuple[Point, ...]:
    return corner, (opposite[0], corner[1]), opposite, (corner[0], opposite[1])


def _corners(words: str, context: Context) -> tuple[Point, ...]:
    given = re.sub(r"(?<=\d),\s+(?=[-+\d.]+(?:\s|\)|$))", ",", words).replace(";", " ").split()
    if len(given) > limits.CORNERS:
        raise NotUnderstood(f"That is over the limit of {limits.CORNERS} corners.")
    corners = tuple(_point(word.rstrip(","), context) for word in given)
    if len(corners) == 2:
        corners = rectangle(*corners)
    if len(set(corners)) < 3:
        raise NotUnderstood(
            "An area needs two opposite corners, as in 0,0 8,6, or three or more in order round it."
        )
    return corners


def _mover(word: str, context: Context) -> str:
    """Reads who moves. Only UNIT.N is a figure, since a joined character moves under its own unit's name."""
    return (find_either if re.search(r"\.\d+$", word) else find_unit)(context.battle, word).id


def _facing(word: str, context: Context) -> int:
    facings = grid_of(context.battle).facings
    if not facings:
        raise NotUnderstood("figures have no facing in this game.")
    return whole_number(word, 1, len(facings))


def _facings(context: Context) -> Iterable[str]:
    return [str(number) for number, _ in enumerate(grid_of(context.battle).facings, 1)]


def on_a_map(context: Context) -> bool:
    return context.battle.mapped


POINT = Kind("X,Y", _point)
CORNERS = Kind("X,Y X,Y...", _corners)
MOVER = ACTOR._replace(read=_mover)

Mover = Annotated[str, Word(MOVER, "The unit or, on a map, one figure as UNIT.N.")]
Destination = Annotated[
    Point | None,
    Key(
        POINT,
        "On a map, where its first figure ends; the rest keep their places.",
        counts_as=PLAY,
        usable_if=on_a_map,
    ),
]
Width = Annotated[
    int | None,
    Key(
        number(1, limits.FIGURES_IN_UNIT),
        "It forms a block with this many to a row.",
        counts_as=PLAY,
        usable_if=on_a_map,
    ),
]
Facing = Annotated[
    int | None,
    Key(
        Kind("N", _facing, _facings, is_number=True),
        "On hexes: 1 to 6, clockwise from north.",
        counts_as=PLAY,
        usable_if=on_a_map,
    ),
]


def is_outlined(command: type[Command]) -> bool:
    """Whether the command takes an area's corners."""
    return any(field.kind is CORNERS for field in fields(command))


def require_destination(units: Container[str], mover: str, to: Point | None, *extras: object) -> None:
    """Refuses a single figure, or any of the `extras` that only a map can use, if there is no destination."""
    if to is None and (mover not in units or any(extras)):
        raise NotUnderstood(
            "A single figure, a width or a facing is for a move on a map, so give to=X,Y too."
        )
