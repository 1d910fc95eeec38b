"""Draws what lies on the table for a while: range rings, the last move and attack, and a move in the making."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rules.geometry import positions
from rules.geometry.distances import Piece, along, turned
from rules.geometry.objectives import holders, on_the_map
from rules.geometry.terrain import BLOCKING
from rules.ruleset.ruleset import rules_of
from rules.state.battle import Battle, Unit
from rules.state.events import Point
from tracker.tui.battle.map.grid import Grid, cells_along
from tracker.tui.battle.map.scenery import TABLE
from tracker.tui.battle.map.view import Cell, Projection
from tracker.tui.drawing.badges import side_tone
from tracker.tui.drawing.lines import Span

_WAYS = [turned((0, -1), degrees) for degrees in range(0, 361, 5)]


class Overlay(NamedTuple):
    """A move or an outline in the making, which is drawn over the map."""

    cursor: Point
    path: Sequence[Point]
    ghosts: Sequence[Point] = ()  # where the figures or corners would be
    allowed: bool = True
    caption: str = ""
    close_up: bool = False
    by_mouse: bool = False  # so the map must stay as it is under the mouse
    in_reach: Mapping[str, str] | None = None  # how far each enemy would be that it could then attack


class Trail(NamedTuple):
    """A move or an attack that has just been made."""

    side: str
    start: Point
    end: Point
    is_attack: bool


def draw_rings(grid: Grid, projection: Projection, battle: Battle, unit: Unit) -> None:
    """Only on open ground, and with gaps, so that they hide nothing."""
    rules, pieces = rules_of(battle), positions.standing(battle, unit)
    for at, text in () if unit.activated else rules.display.marked_hexes(battle, unit).items():
        x, y = projection.cell(at)
        if positions.is_on_table(battle, at) and grid.ground((x, y)) != BLOCKING:
            for cell, letter in (((x + place, y), letter) for place, letter in enumerate(text)):
                if cell not in grid.kept:
                    grid.put(cell, (letter, "warn dim"))
    rim = _rim(pieces)
    for reach in rules.display.rings(battle, unit):
        corners = [projection.cell((x + across * reach, y + down * reach)) for (x, y), (across, down) in rim]
        ring = (cell for edge in pairwise(corners) if grid.may_hold_line(*edge) for cell in cells_along(edge))
        cells = [cell for cell in ring if grid.is_blank(cell) and grid.ground(cell) == TABLE]
        for cell in (cell for cell in cells if sum(cell) % 2):
            grid.put(cell, ("·", "warn dim"))
        number = f"{reach:g}"
        if start := next((cell for cell in cells if grid.has_room(cell, len(number), gap=1)), None):
            grid.write(start, [Span(number, f"{TABLE} warn dim")])


def draw_objectives(grid: Grid, projection: Projection, battle: Battle) -> None:
    """Each is a diamond in a ring, in the colour of the side that holds it."""
    for key, at in on_the_map(battle).items():
        side = holders(battle)[key]
        tone = side_tone(battle, side) if side else "warn"
        reach = battle.objectives[key].radius
        for way in () if projection.is_coarse else _WAYS:
            grid.put(projection.exact_cell(along(at, way, reach)), ("◦", tone))
        x, y = projection.cell(at)
        grid.put((x, y), ("◆" if side else "◇", f"{tone} strong"), keep=True)


def draw_trail(grid: Grid, projection: Projection, battle: Battle, trail: Trail) -> None:
    cells = list(cells_along(map(projection.cell, (trail.start, trail.end))))
    tone = side_tone(battle, trail.side)
    sign = _stroke(cells[0], cells[-1]) if trail.is_attack else "∙"
    for cell in cells:
        grid.put(cell, (sign, f"{tone} strong"))
    if not trail.is_attack:
        grid.put(cells[0], ("◌", tone))


def draw_fallen(grid: Grid, projection: Projection, battle: Battle, hit: Iterable[str]) -> None:
    """The figures that the step on screen has killed."""
    for _, figure in map(battle.find, hit):
        if figure.at and not figure.alive:
            grid.put(projection.cell(figure.at), ("×", "bad strong"))


def draw_overlay(grid: Grid, projection: Projection, overlay: Overlay) -> None:
    tone = "good strong" if overlay.allowed else "bad strong"
    for cell in cells_along(map(projection.cell, overlay.path)):
        if cell not in grid.kept:
            grid.put(cell, ("∙", tone))
    mark = "+" if overlay.allowed else "x"
    for point in overlay.ghosts:
        grid.put(projection.cell(point), (mark, tone))
    grid.put(projection.cell(overlay.cursor), (mark, f"{tone} reverse"))


def _stroke(start: Cell, end: Cell) -> str:
    across, down = end[0] - start[0], end[1] - start[1]
    if abs(across) > 3 * abs(down):
        return "─"
    if abs(down) > 2 * abs(across):
        return "│"
    return "╲" if across * down > 0 else "╱"


@lru_cache(maxsize=4)
def _rim(pieces: tuple[Piece, ...]) -> list[tuple[Point, Point]]:
    """For each way round a unit: the furthest point of its bases, and that way."""
    rim = []
    for way in _WAYS:
        ahead = [x * way[0] + y * way[1] + radius for _, x, y, radius in pieces]
        outermost = pieces[ahead.index(max(ahead))]
        rim.append((along(outermost.at, way, outermost.radius), way))
    return rim
