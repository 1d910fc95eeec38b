"""The part of the table that the Map pane shows, and which cell each point falls in."""

from math import floor
from typing import NamedTuple

from tracker.core.views.battle import Point
from tracker.core.views.table import MapView

Cell = tuple[int, int]

# Rows to an inch or a hex. A cell is half as wide as it is tall, so columns are twice that.
_SCALES = (0.125, 0.25, 0.5, 1, 2, 4)


def far_corner(table: MapView) -> Point:
    """The south-east corner of the table."""
    if table.on_hexes:
        return max(table.width - 1, 1), max(table.height - 0.5, 1)
    return table.width, table.height


class Viewport(NamedTuple):
    """A window of so many cells onto the table."""

    columns: int
    rows: int
    far_corner: Point
    on_hexes: bool
    zoom: float | None = None  # None fits the whole table
    centre: Point = (0, 0)

    @property
    def fitting_scale(self) -> float:
        most = min(
            max(self.columns - 1, 1) / 2 / self.far_corner[0], max(self.rows - 1, 1) / self.far_corner[1]
        )
        even = max((scale for scale in _SCALES if scale <= most), default=most)  # at these, ranks look even
        return even if (self.on_hexes and even >= 1) or (even >= 0.5 and even > 0.8 * most) else most

    @property
    def scale(self) -> float:
        return max(self.zoom or 0, self.fitting_scale)

    @property
    def corner(self) -> Point:
        """The point in the top left cell. A table that is smaller than the pane sits in its middle."""
        corner = []
        for middle, size, cells, scale in zip(
            self.centre, self.far_corner, (self.columns, self.rows), (2 * self.scale, self.scale), strict=True
        ):
            spare = cells - 1 - size * scale
            start = -spare / 2 if spare >= 0 else min(max(middle * scale - cells / 2, -1), 2 - spare)
            corner.append(floor(start + 0.5) / scale)
        return corner[0], corner[1]

    def projection(self) -> "Projection":
        return Projection(*self.corner, self.scale, self.on_hexes)

    def zoomed(self, direction: int) -> "Viewport":
        closer = [scale for scale in _SCALES if scale > self.scale * 1.2]
        further = [scale for scale in _SCALES if self.fitting_scale * 1.2 < scale < self.scale]
        zoom = min(closer, default=self.scale) if direction > 0 else max(further, default=None)
        return self._replace(zoom=zoom)

    def panned(self, columns: int, rows: int) -> "Viewport":
        (left, top), scale = self.corner, self.scale
        middle = left + (self.columns / 2 + columns) / 2 / scale, top + (self.rows / 2 + rows) / scale
        return self._replace(centre=middle)

    def showing(self, point: Point) -> "Viewport":
        """The viewport, panned no more than it takes to keep the point away from the edges."""
        x, y = self.projection().cell(point)
        across, down = self.columns // 5, self.rows // 5
        nearest = min(max(x, across), self.columns - 1 - across), min(max(y, down), self.rows - 1 - down)
        return self.panned(x - nearest[0], y - nearest[1])


class Projection(NamedTuple):
    """Converts between points on the table and cells of the pane."""

    left: float
    top: float
    scale: float
    on_hexes: bool

    def cell(self, point: Point) -> Cell:
        x, y = point
        if self.on_hexes:  # with one row to a hex, the half by which odd columns sit lower is dropped
            y += x % 2 / 2 - 0.3 / self.scale
        return self.exact_cell((x, y))

    def exact_cell(self, point: Point) -> Cell:
        x, y = point
        return floor((x - self.left) * 2 * self.scale + 0.5), floor((y - self.top) * self.scale + 0.5)

    def exact_point(self, cell: Cell) -> Point:
        """The point at the middle of a cell."""
        return self.left + cell[0] / 2 / self.scale, self.top + cell[1] / self.scale

    def point(self, cell: Cell) -> Point:
        """The round point, or the hex, that is nearest to a cell."""
        x, y = self.exact_point(cell)
        if self.on_hexes:
            return round(x), floor(y - round(x) % 2 / 2 + 0.5)
        return round(x / self.stride) * self.stride, round(y / self.stride) * self.stride

    @property
    def is_coarse(self) -> bool:
        """Whether the map is so small that more than the figures and the terrain would be clutter."""
        return self.scale < (1 if self.on_hexes else 0.4)

    @property
    def shows_figures(self) -> bool:
        """Whether the map is large enough for each figure of a unit to have a cell of its own."""
        return self.scale >= 1

    @property
    def stride(self) -> float:
        """How far one key moves a figure."""
        return 1 if self.on_hexes or self.scale < 2 else 1 / self.scale
