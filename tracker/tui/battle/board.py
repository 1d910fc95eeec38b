"""Holds the panes, and keeps track of which one has the keys."""

from textual.geometry import Region, Size

from rules.state.display import Row
from tracker.core.battle import OpenBattle
from tracker.tui.battle.map.markings import Overlay
from tracker.tui.battle.panes.log import LogPane
from tracker.tui.battle.panes.map import MapPane
from tracker.tui.battle.panes.queue import QueuePane
from tracker.tui.battle.panes.shown_step import ShownStep
from tracker.tui.battle.panes.units import UnitsPane
from tracker.tui.battle.tiles import tiles
from tracker.tui.drawing.lists import FAR
from tracker.tui.drawing.pane import Pane, RowsPane
from tracker.tui.drawing.tiling import NARROW, Tiled

_ROOMY = Size(120, 30)  # from here up, the map is large enough to steer on without the whole screen


class Board(Tiled):
    def __init__(self, opened: OpenBattle) -> None:
        self.units = UnitsPane("units")
        self.card = RowsPane("card")
        self.queue = QueuePane("queue", self.units)
        self.log_pane = LogPane("log", opened)
        self.map = MapPane("map", opened.markings)
        super().__init__(self._regions, self.units, self.card, self.queue, self.log_pane, self.map)
        self.current: Pane = self.units
        self.zoomed = False
        self._opened = opened
        self._full_screen: Pane | None = None
        self._form_rows = 0

    def draw(
        self,
        shown: ShownStep,
        size: Size,
        card_key: str,
        overlay: Overlay | None,
        form_rows: int,
        *,
        coloured: bool,
    ) -> None:
        battle, unit = shown.battle, self.units.selected
        self._form_rows = form_rows
        self._choose_full_screen_pane(size, overlay)
        active = self.map if overlay else self.current
        for pane in self._panes:
            pane.heavy = pane is active and not form_rows
        visible = self.retile(size)
        if "units" in visible:
            statistics = (
                self._opened.statistics_line(unit.id, battle.step) if unit and "card" not in visible else ""
            )
            self.units.draw(shown, current=self.current is self.units, statistics=statistics)
        if "log" in visible:
            self.log_pane.draw(battle.step, current=self.current is self.log_pane, replaying=shown.replaying)
        self.log_pane.shown_step = battle.step
        if "map" in visible:
            self.map.draw(shown, unit, overlay, alone=len(visible) == 1, coloured=coloured)
        if "queue" in visible:
            self.queue.draw(battle, current=self.current is self.queue)
        if "card" in visible:
            self.card.draw(*self.selected_card(battle.step), hint=f"{card_key} shows all")

    def selected_card(self, step: int) -> tuple[str, list[Row]]:
        """The title and the rows of the selected unit's card."""
        unit = self.units.selected
        return (f"{unit.name} ({unit.id})", self._opened.card(unit.id, step)) if unit else ("Card", [])

    def go_to(self, pane: Pane) -> None:
        if pane is not self.current and pane in self._panes:
            self.current = pane
            if pane is not self.log_pane and not self.log_pane.search:
                self.log_pane.cursor = None

    def point_at(self, pane: Pane, y: int, unit_id: str) -> None:
        """Handles a click. A click on a unit only selects it, as focusing the Queue would shift its cells."""
        if unit_id:
            self.units.select(unit_id)
        else:
            self.go_to(pane)
            pane.point_at(y)

    def navigate(self, action: str) -> bool:
        """Carries out an action that only moves about, and says whether it was one."""
        return self._move_cursor(action) or self._change_view(action) or self.map.navigate(action)

    def _move_cursor(self, action: str) -> bool:
        pane = self.current
        page = max(pane.inner.height - 1, 1) // (2 if pane is self.log_pane else 1)
        moves = {"up": -1, "down": 1, "page_up": -page, "page_down": page, "top": -FAR, "bottom": FAR}
        direction = 1 if action.startswith("next_") else -1
        if action in moves:
            pane.move(moves[action])
        elif action in ("next_group", "previous_group"):
            (self.units if pane is self.map else pane).move_group(direction)
        elif action in ("next_unit", "previous_unit"):
            self.units.move(direction)
        elif action in ("next_pane", "previous_pane"):
            self.go_to(self._panes[(self._panes.index(pane) + direction) % len(self._panes)])
        elif action in ("next_note", "previous_note"):
            self.go_to(self.log_pane)
            self.log_pane.to_note(direction)
        else:
            return False
        return True

    def _change_view(self, action: str) -> bool:
        panes = {pane.id: pane for pane in self._panes}
        if action in panes:
            self.go_to(panes[action])
        elif action == "follow":
            self.log_pane.follow(None if self.log_pane.unit else self.units.selected)
        elif action == "zoom":
            self.zoomed = not self.zoomed
        elif action == "large_map" and self.map.id in panes:
            self.zoomed = not (self.zoomed and self.current is self.map)
            self.go_to(self.map if self.zoomed else self.units)
        elif action == "back":
            self.units.filter = self.log_pane.search = ""
            self.log_pane.follow(None)
            self.zoomed = False
            self.go_to(self.units)
        else:
            return False
        return True

    @property
    def _panes(self) -> list[Pane]:
        """The panes that can have the keyboard."""
        panes: list[Pane] = [self.units, self.queue, self.log_pane]
        return [*panes, self.map] if self._opened.view.map else panes

    def _regions(self, size: Size) -> dict[str, Region]:
        if self._full_screen:
            return {self._full_screen.id: size.region.shrink((0, 0, self._form_rows, 0))}
        battle = self._opened.view
        unit_rows = len(battle.sides) + len(battle.units)
        return tiles(size, mapped=battle.map is not None, unit_rows=unit_rows, form_rows=self._form_rows)

    def _choose_full_screen_pane(self, size: Size, overlay: Overlay | None) -> None:
        if self.current not in self._panes:
            self.current, self.zoomed = self.units, False
        cramped = size.width < _ROOMY.width or size.height < _ROOMY.height
        needs_room = overlay and (self.zoomed or (cramped and not overlay.by_mouse))
        alone = self.zoomed or size.width < NARROW
        self._full_screen = self.map if needs_room else self.current if alone else None
