"""The map's table and terrain as a front end gets them, with the geometry that drawing them needs."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import compress

from msgspec import Struct

from rules.geometry.grids import HEX_GRID, INCH_GRID, Grid, grid_of
from rules.geometry.terrain import Ground
from rules.state.battle import Battle, Tabletop
from rules.state.events import Point, TerrainKind, TerrainSet


class TerrainView(Struct, frozen=True, kw_only=True):
    kind: TerrainKind
    corners: tuple[Point, ...]


class MapView(Struct, frozen=True, kw_only=True):
    width: float
    height: float
    on_hexes: bool
    facings: Sequence[str]  # their names, on hexes
    terrain: tuple[TerrainView, ...]
    zones: Mapping[str, Sequence[Point]]  # by side; partners' shared zone is listed once

    def in_terrain(self, kind: TerrainKind, points: Sequence[Point]) -> list[Point]:
        """The points that are on the table and in that kind of terrain."""
        grid, table = self._grid, Tabletop(self.width, self.height)
        inside = _ground(self.terrain, grid).holds(kind, list(map(grid.on_plane, points)))
        return [point for point in compress(points, inside) if grid.is_on(table, point)]

    def on_plane(self, point: Point) -> Point:
        """Where to draw a point. On hexes, odd columns sit lower."""
        return self._grid.on_plane(point)

    def shifted(self, points: Sequence[Point], first: Point) -> list[Point]:
        """The same shape, with its first point at `first`."""
        return self._grid.shifted(points, first)

    @property
    def _grid(self) -> Grid:
        return HEX_GRID if self.on_hexes else INCH_GRID


def map_view(battle: Battle) -> MapView | None:
    if not battle.mapped:
        return None
    return MapView(
        width=battle.table.width,
        height=battle.table.height,
        on_hexes=battle.ruleset.on_hexes,
        facings=grid_of(battle).facings,
        terrain=tuple(TerrainView(kind=piece.kind, corners=piece.corners) for piece in battle.table.terrain),
        zones=_distinct_zones(battle),
    )


@lru_cache(maxsize=1)  # joining the pieces takes longer than drawing them, and a pan asks at every key
def _ground(terrain: tuple[TerrainView, ...], grid: Grid) -> Ground:
    return Ground((TerrainSet(0, piece.kind, piece.corners) for piece in terrain), grid)


def _distinct_zones(battle: Battle) -> dict[str, Sequence[Point]]:
    zones = battle.table.zones
    leads = {side: battle.team_of(side).lead for side in zones}
    return {
        side: zone for side, zone in zones.items() if side == leads[side] or zone != zones.get(leads[side])
    }
