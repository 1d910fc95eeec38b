"""The map as SVG shapes, for the HTML report."""

from typing import NamedTuple

from rules.geometry import positions
from rules.geometry.distances import along, turned
from rules.geometry.grids import grid_of
from rules.geometry.objectives import holders, on_the_map
from rules.state.battle import Battle, Unit
from rules.state.events import Point
from tracker.core.colours import side_number

_DOT = 0.42  # the radius of a figure that is only a point
_MARGIN = 1.5


class MapBackground(NamedTuple):
    box: str
    # Classes and corners: the table, then its zones, its terrain and its objectives.
    shapes: list[tuple[str, str]]


class UnitMarker(NamedTuple):
    path: str = ""
    x: float = 0
    y: float = 0  # of the middle of its top edge, which its label is put near


def side_class(battle: Battle, side: str) -> str:
    return f"s{side_number(battle, side)}"


def background(battle: Battle) -> MapBackground | None:
    if not battle.mapped:
        return None
    table, (before, after) = battle.table, grid_of(battle).drawn_margins
    west = north = 0 - before
    east, south = grid_of(battle).on_plane((table.width, 0))[0] + after, table.height
    shapes = [("table", _svg_points([(west, north), (east, north), (east, south), (west, south)]))]
    areas = [(f"zone {side_class(battle, side)}", at) for side, at in table.zones.items()]
    for classes, corners in (*areas, *((piece.kind, piece.corners) for piece in table.terrain)):
        shapes.append((classes, _svg_points([grid_of(battle).on_plane(corner) for corner in corners])))
    for key, at in on_the_map(battle).items():
        holder, middle = holders(battle)[key], grid_of(battle).on_plane(at)
        held = side_class(battle, holder) if holder else "nobody"
        for name, reach, count in (("reach", battle.objectives[key].radius, 36), ("objective", 1, 4)):
            ring = [along(middle, turned((0, -1), 360 * place / count), reach) for place in range(count)]
            shapes.append((f"{name} {held}", _svg_points(ring)))
    return MapBackground(f"{-_MARGIN} {-_MARGIN} {east + 2 * _MARGIN:.2f} {south + 2 * _MARGIN:.2f}", shapes)


def marker(battle: Battle, unit: Unit) -> UnitMarker:
    """A disc for each figure, or a dart for each craft."""
    paths, tops = [], []
    for figure in unit.living if unit.in_play else ():
        if figure.at:
            x, y = grid_of(battle).on_plane(figure.at)
            radius = positions.radius(battle, figure) or _DOT
            tops.append((x, y - radius))
            if figure.facing:
                nose = turned((0, -1), 60 * (figure.facing - 1))
                dart = [along((x, y), turned(nose, angle), 0.5) for angle in (0, 145, -145)]
                paths.append(f"M{_svg_points(dart)}z")
            else:
                paths.append(f"M{x - radius:.2f},{y:.2f}a{radius},{radius} 0 1 0 0,-.01z")
    if not tops:
        return UnitMarker()
    xs, ys = zip(*tops, strict=True)
    return UnitMarker("".join(paths), round((min(xs) + max(xs)) / 2, 2), round(min(ys), 2))


def _svg_points(points: list[Point]) -> str:
    return " ".join(f"{round(x, 2):g},{round(y, 2):g}" for x, y in points)
