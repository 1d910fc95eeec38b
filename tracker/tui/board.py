"""Arranges the panes for the size of the terminal, and keeps track of which one has the keys."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget

from rules.engine.display import Row
from saves.history import History
from tracker.tui.frame import Frame
from tracker.tui.panes.log import LogPane
from tracker.tui.panes.pane import Moment, Pane
from tracker.tui.panes.rows import RowsPane
from tracker.tui.panes.units import UnitsPane
from tracker.views.words import queue_rows, unit_rows

_PAGE = 10_000_000  # further than any pane is long


class Board(Widget):
    def __init__(self, history: History) -> None:
        super().__init__()
        self.units = UnitsPane("units")
        self.card = RowsPane("card", Frame(padding=1))
        self.queue = RowsPane("queue", Frame(padding=1))
        self.log_pane = LogPane("log", history)
        self.current: Pane = self.units
        self.units.add_class("current")
        self._queued: tuple[object, list[Row]] = (None, [])

    def compose(self) -> ComposeResult:
        yield Vertical(self.units, self.card, id="left")
        yield Vertical(self.queue, self.log_pane, id="right")

    def draw(self, moment: Moment, card_key: str) -> None:
        battle = moment.battle
        for pane in (self.units, self.queue, self.log_pane):
            pane.frame = pane.frame and pane.frame._replace(heavy=pane is self.current)
        self.units.draw(moment, current=self.current is self.units)
        self.log_pane.draw(moment, current=self.current is self.log_pane)
        if battle is not self._queued[0]:
            self._queued = (battle, queue_rows(battle))
        self.queue.draw("2 Queue", self._queued[1], squeeze=self.current is not self.queue)
        unit = self.units.selected
        title = f"{unit.name} ({unit.id})" if unit else "Card"
        self.card.draw(
            title, unit_rows(battle, unit) if unit else [], squeeze=False, hint=f"{card_key} shows all"
        )

    def go_to(self, pane: Pane) -> None:
        if pane is not self.current and pane is not self.card:
            self.current.remove_class("current")
            self.current = pane.add_class("current")
            self.set_class(pane is not self.units, "on-right")
            if pane is not self.log_pane and not self.log_pane.search:
                self.log_pane.cursor = None

    def navigate(self, action: str) -> bool:
        """Carries out an action that only moves about, and says whether it was one."""
        pane, panes = self.current, (self.units, self.queue, self.log_pane)
        page = max(pane.inner.height - 1, 1) // (2 if pane is self.log_pane else 1)
        moves = {"up": -1, "down": 1, "page_up": -page, "page_down": page, "top": -_PAGE, "bottom": _PAGE}
        places = dict(zip(("units", "queue", "log"), panes, strict=True))
        if action in moves:
            pane.move(moves[action])
        elif action in places:
            self.go_to(places[action])
        elif action in ("next_group", "previous_group"):
            pane.move_group(1 if action == "next_group" else -1)
        elif action in ("next_pane", "previous_pane"):
            self.go_to(panes[(panes.index(pane) + (1 if action == "next_pane" else -1)) % len(panes)])
        elif action == "follow":
            self.log_pane.follow(None if self.log_pane.unit else self.units.selected)
        elif action in ("previous_note", "next_note"):
            self.go_to(self.log_pane)
            self.log_pane.to_note(1 if action == "next_note" else -1)
        elif action == "zoom":
            self.toggle_class("zoomed")
        elif action == "back":
            self.units.filter = self.log_pane.search = ""
            self.log_pane.follow(None)
            self.remove_class("zoomed")
            self.go_to(self.units)
        else:
            return False
        return True
