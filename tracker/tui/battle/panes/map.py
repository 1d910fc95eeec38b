"""The Map pane."""

from collections.abc import Mapping

from rules.geometry import positions
from rules.geometry.distances import centre
from rules.parts.deployment import unplaced
from rules.state.battle import Battle, Unit
from rules.state.events import Point
from tracker.core.truth.history import History
from tracker.tui.battle.map import rulers
from tracker.tui.battle.map.armies import ArmyPainter, symbol
from tracker.tui.battle.map.grid import Grid
from tracker.tui.battle.map.markings import (
    Overlay,
    draw_fallen,
    draw_objectives,
    draw_overlay,
    draw_rings,
    draw_trail,
)
from tracker.tui.battle.map.scenery import scenery, terrain_marks
from tracker.tui.battle.map.trails import Trails
from tracker.tui.battle.map.view import Cell, View, far_corner
from tracker.tui.battle.panes.shown_step import ShownStep
from tracker.tui.drawing.badges import badge, side_tone
from tracker.tui.drawing.lines import Line, Span, flowed
from tracker.tui.drawing.pane import Pane
from tracker.tui.drawing.short_names import short_names

_PANS = {"pan_left": (-1, 0), "pan_right": (1, 0), "pan_up": (0, -1), "pan_down": (0, 1)}


class MapPane(Pane):
    takes_drags = True

    def __init__(self, id: str, history: History) -> None:
        super().__init__(id)
        self._armies, self._trails = ArmyPainter(), Trails(history)
        self.view = View(1, 1, (1, 1), on_hexes=False)
        self._figures: dict[Cell, str] = {}
        # By whether it is a close-up, as every move that is steered goes to one and back.
        self._scenery: dict[bool, tuple[object, Grid]] = {}
        self._drawn: object = None
        self._followed: Point | None = None
        self._before_close_up: View | None = None
        self._once_moved = ("", 0)  # the unit and step for which the close-up stays, to show how a move ended

    def move(self, rows: int) -> None:
        """The wheel zooms."""
        self.navigate("zoom_out" if rows > 0 else "zoom_in")

    def navigate(self, action: str) -> bool:
        view = self.view
        if action in _PANS:
            across, down = _PANS[action]
            self.view = view.panned(across * max(view.columns // 6, 1), down * max(view.rows // 6, 1))
        elif action in ("zoom_in", "zoom_out"):
            if view.zoom is None and self._followed:
                view = view._replace(centre=self._followed)
            self.view = view.zoomed(1 if action == "zoom_in" else -1)
        elif action == "fit":
            self.view = view._replace(zoom=None)
        else:
            return False
        return True

    def cell_at(self, x: int, y: int) -> Cell:
        """Of the table, for a point that is counted from the corner of the frame."""
        return x - 1 - rulers.COLUMNS, y - 1 - rulers.ROWS

    def figure_near(self, cell: Cell) -> str | None:
        near = ((cell[0] + x, cell[1] + y) for y in (0, -1, 1) for x in (0, -1, 1))
        return next((self._figures[each] for each in near if each in self._figures), None)

    def draw(
        self, shown: ShownStep, selected: Unit | None, overlay: Overlay | None, *, alone: bool, coloured: bool
    ) -> None:
        battle = shown.battle
        if not (battle.mapped and all(self.inner)):
            self.show([], title="4 Map")
            self._drawn = None
            return
        view = self._aim(shown, selected, overlay)
        # Rings are clutter on a small map, unless it is what the user is looking at.
        ringed = selected if self.heavy or not view.projection().is_coarse else None
        trails = [] if overlay else self._trails.up_to(shown.entry.step, battle)
        state = (
            view,
            battle.table,
            battle.objectives,
            battle.units,
            battle.turn,
            selected,
            overlay,
            self.heavy,
            trails,
            coloured,
        )
        if state == self._drawn:
            return
        self._drawn, projection = state, view.projection()
        grid = self._scenery_for(battle, view, coloured=coloured).copy()
        draw_objectives(grid, projection, battle)
        for trail in trails:
            draw_trail(grid, projection, battle, trail)
        if hit := shown.hit:
            draw_fallen(grid, projection, battle, hit)
        grid.kept.update(map(projection.cell, (overlay.cursor, *overlay.ghosts) if overlay else ()))
        self._figures = self._armies.draw(grid, projection, battle, selected, coloured=coloured)
        if ringed and ringed.in_play and positions.is_placed(ringed):
            draw_rings(grid, projection, battle, ringed)
        if overlay:
            draw_overlay(grid, projection, overlay)
        lines = rulers.with_rulers(grid.lines(), view)
        if overlay and overlay.in_reach is not None:
            lines[-1] = _in_reach(battle, overlay.in_reach, self.inner.width)
        subtitle = overlay.caption if overlay else self._legend(battle, coloured=coloured)
        self.show(lines, title=self._title(battle, selected if alone else None), subtitle=subtitle)

    def _scenery_for(self, battle: Battle, view: View, *, coloured: bool) -> Grid:
        close_up = self._before_close_up is not None
        source = (view.projection(), view.columns, view.rows, battle.table, battle.turn.round == 1, coloured)
        if close_up not in self._scenery or self._scenery[close_up][0] != source:
            self._scenery[close_up] = (source, scenery(battle, view, coloured=coloured))
        return self._scenery[close_up][1]

    def _aim(self, shown: ShownStep, selected: Unit | None, overlay: Overlay | None) -> View:
        """Keeps the cursor in view or, when it changes or moves, the selected unit."""
        battle, moment = shown.battle, (selected.id if selected else "", shown.entry.step)
        columns, rows = max(self.inner.width - rulers.COLUMNS, 1), max(self.inner.height - rulers.ROWS, 1)
        view = View(columns, rows, *far_corner(battle), self.view.zoom, self.view.centre)
        close_up = overlay is not None and overlay.close_up
        if close_up:
            self._once_moved = (moment[0], moment[1] + 1)
        if overlay and close_up and self._before_close_up is None:
            self._before_close_up = view
            view = view._replace(zoom=max(view.zoom or 0, 1), centre=overlay.cursor)
        elif self._before_close_up and not close_up and moment != self._once_moved:
            view = view._replace(zoom=self._before_close_up.zoom, centre=self._before_close_up.centre)
            self._before_close_up = None
        pieces = positions.standing(battle, selected) if selected else []
        focus = overlay.cursor if overlay else centre(pieces) if pieces else None
        if focus and focus != self._followed and not self.is_held:
            view = view.showing(focus)
        self.view, self._followed = view, focus
        return view

    def _title(self, battle: Battle, selected: Unit | None) -> str:
        absent = len(unplaced(battle))
        named = f": {selected.name}" if selected else ""
        return f"4 Map{named} · {absent} not placed" if absent else f"4 Map{named}"

    def _legend(self, battle: Battle, *, coloured: bool) -> Line:
        """As much as fits of the terrain's key, and the sides'."""
        kinds, facing = {piece.kind for piece in battle.table.terrain}, int(self.view.on_hexes)
        marks = terrain_marks(coloured=coloured).items()
        parts = [
            [Span(sign * 2, tone), Span(f" {kind}", "quiet")] for kind, (sign, tone) in marks if kind in kinds
        ]
        sides = [
            [Span(f"{symbol(battle, side.id, facing)} {side.title}", side_tone(battle, side.id))]
            for side in battle.sides.values()
        ]
        return next(iter(flowed(parts + sides if coloured else sides + parts, self.inner.width - 4)), [])


def _in_reach(battle: Battle, enemies: Mapping[str, str], width: int) -> Line:
    """Each is named if there is room to name them all."""
    start = [Span(" In range and sight:" if enemies else " No enemy would be in range and sight.", "quiet")]
    for names in (short_names(battle, 14), dict[str, str]()):
        words = {key: f" {names.get(key, '')} {far}".replace("  ", " ") for key, far in enemies.items()}
        lines = flowed(
            [start, *([badge(battle, battle.units[key]), Span(words[key])] for key in enemies)], width
        )
        if len(lines) == 1:
            break
    return lines[0]
