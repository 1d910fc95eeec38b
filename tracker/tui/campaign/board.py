"""The campaign's panes, laid out for the width of the screen."""

from textual.app import ComposeResult
from textual.containers import Container

from tracker.core.campaign import OpenCampaign
from tracker.core.views.campaign import CampaignView
from tracker.tui.campaign.panes.army import ArmyPane
from tracker.tui.campaign.panes.battles import BattlesPane
from tracker.tui.campaign.panes.standings import StandingsPane
from tracker.tui.keyboard import keyboard_of
from tracker.tui.widgets.log import LogPane
from tracker.tui.widgets.pane import Pane

_NARROW = 72  # columns; under this, the table and an army don't fit side by side
BREAKPOINTS = [(0, "-narrow"), (_NARROW, "-small"), (100, "-wide"), (160, "-vast")]


class CampaignBoard(Container):
    """Holds the panes, and knows which has the keys. The screen's class, from BREAKPOINTS, picks the layout."""

    SCOPED_CSS = False
    DEFAULT_CSS = """
    CampaignBoard { layout: grid; grid-size: 2; grid-rows: auto 1fr 28%; grid-columns: 19fr 21fr; }
    CampaignBoard > .pane { height: 100%; }
    CampaignBoard > #table { height: auto; max-height: 40vh; }
    CampaignBoard > #army { row-span: 2; }
    CampaignBoard > #log { column-span: 2; }

    .-wide > CampaignBoard { grid-columns: 2fr 3fr; }

    .-vast > CampaignBoard { grid-size: 3; grid-rows: 1fr 28%; grid-columns: 3fr 4fr 3fr; }
    .-vast > CampaignBoard > #table { height: 100%; max-height: 100%; }
    .-vast > CampaignBoard > #army { row-span: 1; }
    .-vast > CampaignBoard > #log { column-span: 3; }

    .-narrow > CampaignBoard { layout: vertical; }
    .-narrow > CampaignBoard > #table { height: 100%; max-height: 100%; }
    .-narrow > CampaignBoard > .pane { display: none; }
    .-narrow > CampaignBoard > .pane.-current { display: block; }
    """

    def __init__(self, opened: OpenCampaign, view: CampaignView) -> None:
        super().__init__()
        self.table, self.army, self.battles = StandingsPane(), ArmyPane(), BattlesPane()
        self.log_pane = LogPane(opened, "4 Log")
        self._panes: list[Pane] = [self.table, self.army, self.battles, self.log_pane]
        self.current = self._panes[0]
        self.current.add_class("-current")
        self._shown: CampaignView | None = None
        self.show(view)

    def compose(self) -> ComposeResult:
        yield from self._panes

    def show(self, view: CampaignView) -> None:
        is_new, self._shown = view != self._shown, view
        if is_new:
            self.table.show(view)
            self.battles.show(view)
        if is_new or self.army.army.side != self.table.selected:
            self.army.show(view.armies[self.table.selected])
        self.log_pane.shown_step = view.step
        for pane in self._panes:
            pane.redraw()

    def go_to(self, pane: Pane) -> None:
        if pane is self.current:
            return
        self.current.remove_class("-current")
        self.current = pane.add_class("-current")
        self.log_pane.cursor = None
        if self.app.size.width < _NARROW:  # the pane has no size until it is shown
            keyboard_of(self).wait_for_paint()

    def action_standings(self) -> None:
        self.go_to(self.table)

    def action_army(self) -> None:
        self.go_to(self.army)

    def action_battles(self) -> None:
        self.go_to(self.battles)

    def action_season_log(self) -> None:
        self.go_to(self.log_pane)

    def action_next_pane(self, direction: int = 1) -> None:
        self.go_to(self._panes[(self._panes.index(self.current) + direction) % len(self._panes)])

    def action_previous_pane(self) -> None:
        self.action_next_pane(-1)
