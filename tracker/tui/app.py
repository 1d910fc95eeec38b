"""The Textual app: which screen is open, and the theme."""

import os
from collections.abc import Iterable
from typing import Any, ClassVar

from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from rules.state.errors import WarledgerError
from tracker.core.battle import OpenBattle
from tracker.core.campaign import OpenCampaign
from tracker.core.opening import open_save
from tracker.core.printing.safe import printable
from tracker.tui.config import Config, load_config, save_theme
from tracker.tui.opening import save_screen
from tracker.tui.screen import DrawnScreen, ShowCampaign


class Warledger(App[None]):
    TITLE = "Warledger"
    CSS_PATH = "style.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", "Quit", show=False, priority=True)]

    def __init__(
        self,
        opened: OpenBattle | OpenCampaign | None = None,
        replay_at: int | None = None,
        first: Screen[Any] | None = None,
        *,
        remote: bool = False,
    ) -> None:
        """Opens on the save or the `first` screen, or else on the home screen."""
        # Else Textual paints in greys.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self._first, self._first_screen = (opened, replay_at), first
        self._remote = remote or bool(opened and opened.seat.remote)
        self.config = Config() if self._remote else load_config(self.available_themes)
        if self.config.theme:
            self.theme = self.config.theme
        self._kept_theme = self.theme

    def get_default_screen(self) -> Screen[Any]:
        if self._first_screen:
            return self._first_screen
        opened, replay_at = self._first
        if opened:
            return save_screen(opened, self.config.keys, replay_at)
        from tracker.tui.menus.home import HomeScreen

        return HomeScreen(self.config.keys)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """The palette outside a battle. Textual's own would let a guest write a screenshot on the host."""
        yield SystemCommand("theme", "Change the colours", self.action_change_theme)
        yield SystemCommand("quit", "Close Warledger", self.action_quit)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A screen with a palette of its own takes ctrl+p in turn with its other keys."""
        has_own = isinstance(self.screen, DrawnScreen) and self.screen.has_palette
        return not (action == "command_palette" and has_own)

    def action_command_palette(self) -> None:
        from tracker.tui.battle.palette import open_palette  # no part of starting up

        if not open_palette(self.screen):
            super().action_command_palette()

    def on_mount(self) -> None:
        if self.config.problem:
            self._warn(self.config.problem)
        self.theme_changed_signal.subscribe(self, lambda _: self._keep_theme())

    def on_show_campaign(self, asked: ShowCampaign) -> None:
        from tracker.tui.campaign.screen import CampaignScreen

        under = self.screen_stack[-2:-1]
        if under and isinstance(under[0], CampaignScreen):
            self.screen.dismiss()
            return
        try:
            screen = save_screen(open_save(asked.path, asked.seat, watched=True), self.config.keys)
        except WarledgerError as error:
            self._warn(str(error))
            return
        self.push_screen(screen)
        if isinstance(screen, CampaignScreen):
            screen.call_after_refresh(screen.come_back)

    async def action_quit(self) -> None:
        if not isinstance(self.screen, DrawnScreen) or self.screen.may_quit():
            self.exit()

    def _keep_theme(self) -> None:
        if self.theme != self._kept_theme and not self._remote:
            self._kept_theme = self.theme
            try:
                save_theme(self.theme)
            except WarledgerError as error:
                self._warn(str(error))

    def _warn(self, text: str) -> None:
        self.notify(printable(text), severity="warning", timeout=15, markup=False)
