"""The Map pane."""

from collections.abc import Mapping

from rules.geometry.distances import centre
from tracker.core.views.battle import BattleView, Point, UnitView
from tracker.core.views.markings import Markings
from tracker.core.views.table import MapView
from tracker.tui.battle.map import rulers
from tracker.tui.battle.map.armies import draw_armies, symbol
from tracker.tui.battle.map.grid import CellGrid
from tracker.tui.battle.map.markings import (
    Overlay,
    draw_fallen,
    draw_objectives,
    draw_overlay,
    draw_reach,
    draw_trail,
)
from tracker.tui.battle.map.scenery import scenery, terrain_marks
from tracker.tui.battle.map.viewport import Cell, Viewport, far_corner
from tracker.tui.battle.panes.shown_step import ShownStep
from tracker.tui.drawing.badges import badge, side_tone
from tracker.tui.drawing.lines import Line, Span, flowed
from tracker.tui.drawing.pane import Pane
from tracker.tui.drawing.short_names import short_names

_PANS = {"pan_left": (-1, 0), "pan_right": (1, 0), "pan_up": (0, -1), "pan_down": (0, 1)}


class MapPane(Pane):
    takes_drags = True

    def __init__(self, id: str, markings: Markings) -> None:
        super().__init__(id)
        self._markings = markings
        self.viewport = Viewport(1, 1, (1, 1), on_hexes=False)
        self._figures: dict[Cell, str] = {}
        # With 2,000 figures, the scenery and the armies each take about 10 ms to draw.
        self._scenery = CellGrid([])
        self._scenery_from: object = None
        self._drawn_from: object = None
        self._followed: Point | None = None
        self._before_close_up: Viewport | None = None
        self._once_moved = ("", 0)  # the unit and step for which the close-up stays, to show how a move ended

    def move(self, rows: int) -> None:
        """Zooms, which is what the wheel does on the map."""
        self.navigate("zoom_out" if rows > 0 else "zoom_in")

    def navigate(self, action: str) -> bool:
        viewport = self.viewport
        if action in _PANS:
            across, down = _PANS[action]
            self.viewport = viewport.panned(
                across * max(viewport.columns // 6, 1), down * max(viewport.rows // 6, 1)
            )
        elif action in ("zoom_in", "zoom_out"):
            if viewport.zoom is None and self._followed:
                viewport = viewport._replace(centre=self._followed)
            self.viewport = viewport.zoomed(1 if action == "zoom_in" else -1)
        elif action == "fit":
            self.viewport = viewport._replace(zoom=None)
        else:
            return False
        return True

    def cell_at(self, x: int, y: int) -> Cell:
        """The map's cell at a point that is counted from the corner of the frame."""
        return x - 1 - rulers.COLUMNS, y - 1 - rulers.ROWS

    def figure_near(self, cell: Cell) -> str | None:
        near = ((cell[0] + x, cell[1] + y) for y in (0, -1, 1) for x in (0, -1, 1))
        return next((self._figures[each] for each in near if each in self._figures), None)

    def draw(
        self,
        shown: ShownStep,
        selected: UnitView | None,
        overlay: Overlay | None,
        *,
        alone: bool,
        coloured: bool,
    ) -> None:
        battle, table = shown.battle, shown.battle.map
        if not (table and all(self.inner)):
            self.show([], title="4 Map")
            self._drawn_from = None
            return
        viewport = self._aim(table, battle.step, selected, overlay)
        source = (shown, selected, overlay, viewport, self.heavy, alone, coloured)
        if source == self._drawn_from:
            return
        self._drawn_from, projection = source, viewport.projection()
        grid = self._scenery_for(battle, table, coloured=coloured).copy()
        draw_objectives(grid, projection, battle)
        for trail in () if overlay else self._markings.trails(battle.step):
            draw_trail(grid, projection, battle, trail)
        if shown.step.hit:
            draw_fallen(grid, projection, battle, shown.step.hit)
        grid.kept.update(map(projection.cell, (overlay.cursor, *overlay.ghosts) if overlay else ()))
        self._figures = draw_armies(
            grid, projection, battle, selected.id if selected else None, coloured=coloured
        )
        # Rings are clutter on a small map, unless it is what the user is looking at.
        if selected and (self.heavy or not projection.is_coarse):
            draw_reach(grid, projection, selected, self._markings.reach(selected.id, battle.step))
        if overlay:
            draw_overlay(grid, projection, overlay)
        lines = rulers.with_rulers(grid.lines(), viewport)
        if overlay and overlay.in_reach is not None:
            lines[-1] = _in_reach(battle, overlay.in_reach, self.inner.width)
        subtitle = overlay.caption if overlay else self._legend(battle, table, coloured=coloured)
        self.show(lines, title=self._title(battle, selected if alone else None), subtitle=subtitle)

    def _scenery_for(self, battle: BattleView, table: MapView, *, coloured: bool) -> CellGrid:
        viewport = self.viewport
        source = (viewport.projection(), viewport.columns, viewport.rows, table, battle.round == 1, coloured)
        if source != self._scenery_from:
            self._scenery, self._scenery_from = scenery(battle, table, viewport, coloured=coloured), source
        return self._scenery

    def _aim(self, table: MapView, step: int, selected: UnitView | None, overlay: Overlay | None) -> Viewport:
        """Keeps the cursor in view or, when it changes or moves, the selected unit."""
        moment = (selected.id if selected else "", step)
        columns, rows = max(self.inner.width - rulers.COLUMNS, 1), max(self.inner.height - rulers.ROWS, 1)
        viewport = Viewport(
            columns, rows, far_corner(table), table.on_hexes, self.viewport.zoom, self.viewport.centre
        )
        close_up = overlay is not None and overlay.close_up
        if close_up:
            self._once_moved = (moment[0], moment[1] + 1)
        if overlay and close_up and self._before_close_up is None:
            self._before_close_up = viewport
            viewport = viewport._replace(zoom=max(viewport.zoom or 0, 1), centre=overlay.cursor)
        elif self._before_close_up and not close_up and moment != self._once_moved:
            viewport = viewport._replace(zoom=self._before_close_up.zoom, centre=self._before_close_up.centre)
            self._before_close_up = None
        pieces = selected.standing if selected else ()
        focus = overlay.cursor if overlay else centre(pieces) if pieces else None
        if focus and focus != self._followed and not self.is_held:
            viewport = viewport.showing(focus)
        self.viewport, self._followed = viewport, focus
        return viewport

    def _title(self, battle: BattleView, selected: UnitView | None) -> str:
        absent = sum(unit.in_play and not unit.is_placed for unit in battle.units.values())
        named = f": {selected.name}" if selected else ""
        return f"4 Map{named} · {absent} not placed" if absent else f"4 Map{named}"

    def _legend(self, battle: BattleView, table: MapView, *, coloured: bool) -> Line:
        """The key to the terrain and the sides, or as much of it as fits."""
        kinds, facing = {piece.kind for piece in table.terrain}, int(self.viewport.on_hexes)
        marks = terrain_marks(coloured=coloured).items()
        parts = [
            [Span(sign * 2, tone), Span(f" {kind}", "quiet")] for kind, (sign, tone) in marks if kind in kinds
        ]
        sides = [
            [Span(f"{symbol(side, facing)} {side.title}", side_tone(side))] for side in battle.sides.values()
        ]
        key = parts + sides if coloured and not battle.has_teams else sides + parts
        return next(iter(flowed(key, self.inner.width - 4)), [])


def _in_reach(battle: BattleView, enemies: Mapping[str, str], width: int) -> Line:
    """The enemies that a move would bring into reach. They are named if there is room to name them all."""
    start = [Span(" In range and sight:" if enemies else " No enemy would be in range and sight.", "quiet")]
    for names in (short_names(battle.units, 14), dict[str, str]()):
        words = {key: f" {names.get(key, '')} {far}".replace("  ", " ") for key, far in enemies.items()}
        lines = flowed([start, *([badge(battle.units[key]), Span(words[key])] for key in enemies)], width)
        if len(lines) == 1:
            break
    return lines[0]
