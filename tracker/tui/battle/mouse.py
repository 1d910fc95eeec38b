"""The mouse on the map: a click selects or points, and a drag moves a unit or the view."""

from rules.geometry.distances import tidy
from tracker.core.views.battle import BattleView, Point
from tracker.tui.battle.controller import Controller
from tracker.tui.battle.inputs.map_cursor import MapCursor
from tracker.tui.battle.map.viewport import Cell
from tracker.tui.battle.panes.map import MapPane
from tracker.tui.drawing.canvas import Drag


class Mouse:
    def __init__(self, pane: MapPane) -> None:
        self._pane = pane
        self._held: Cell = (0, 0)
        self._figure: str | None = None  # under the button as it went down
        self._single = self._dragged = self._carrying = False

    def handle(self, controller: Controller, drag: Drag) -> None:
        if controller.mode and not isinstance(controller.mode, MapCursor):
            return
        cell = self._pane.cell_at(drag.x, drag.y)
        if drag.stage == "down":
            controller.notice, self._held, self._single = None, cell, drag.secondary
            self._figure = None if controller.mode else self._pane.figure_near(cell)
            self._dragged = self._carrying = False
            if self._figure:
                controller.board.units.select(controller.shown_step().battle.unit_with(self._figure).id)
        elif drag.stage == "dragged" and (self._dragged or cell != self._held):
            self._drag(controller, cell)
        elif drag.stage == "up":
            self._release(controller, cell)

    def _drag(self, controller: Controller, cell: Cell) -> None:
        if self._figure and not self._dragged:
            controller.pick_up(self._figure, single=self._single)
            self._carrying = controller.mode is not None
        self._dragged, projection = True, self._pane.viewport.projection()
        if not isinstance(controller.mode, MapCursor):
            self._pane.viewport = self._pane.viewport.panned(self._held[0] - cell[0], self._held[1] - cell[1])
            self._held = cell
        elif self._carrying and self._figure and not self._single:
            controller.mode.at = _carried_to(controller.opened.view, self._figure, projection.point(cell))
        else:
            controller.mode.at = tidy(projection.point(cell))

    def _release(self, controller: Controller, cell: Cell) -> None:
        mode = controller.mode
        if not isinstance(mode, MapCursor):
            if not self._figure:
                controller.board.go_to(self._pane)
        elif self._carrying:
            mode.submit()
        elif not self._dragged:
            mode.click(self._pane.viewport.projection().point(cell))
        if mode and mode.closed:
            controller.mode = None


def _carried_to(battle: BattleView, grabbed: str, mouse: Point) -> Point:
    """Where a unit's first figure goes, which is what a move names, if the grabbed figure stays under the mouse."""
    places = {piece.id: piece.at for unit in battle.units.values() for piece in unit.standing}
    if not (battle.map and grabbed in places):  # someone else has removed it
        return tidy(mouse)
    first = battle.unit_with(grabbed).living[0]
    return tidy(battle.map.shifted([places[grabbed], first.at or mouse], mouse)[-1])
