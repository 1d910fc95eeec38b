"""What live play and replay share: the panes, the open mode, and the keys that only look."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from rules.state.errors import WarledgerError
from tracker.core.battle import OpenBattle
from tracker.tui.battle.board import Board
from tracker.tui.battle.inputs.chat import Chat
from tracker.tui.battle.inputs.finding import Filter, FindUnit, Search
from tracker.tui.battle.notices import Notice, notice_of
from tracker.tui.battle.panes.shown_step import ShownStep
from tracker.tui.drawing.lines import Line, Span
from tracker.tui.keys import MAP, Keymap
from tracker.tui.modes.mode import Mode
from tracker.tui.modes.page import Page

if TYPE_CHECKING:
    from tracker.tui.battle.luck import Luck

_NO_MAP = Notice("No map", "This battle has no map. The referee lays one out with `table W H`.")


class Controller:
    """Turns actions into changes of state; the screen then draws whatever the state is."""

    keymap: Keymap

    def __init__(self, opened: OpenBattle, board: Board, rebound: Mapping[str, tuple[str, ...]]) -> None:
        self.map_keys = Keymap(MAP, rebound)
        self.rebound = rebound
        self.opened = opened
        self.board = board
        self.mode: Mode | None = None
        self.notice: Notice | None = None
        self.message = ""  # on the prompt row, until the next key or the next step
        self._luck: Luck | None = None

    @property
    def luck(self) -> "Luck":
        """The battle's review, which starts to be worked out when it is first asked for."""
        from tracker.tui.battle.luck import Luck  # no part of starting up

        self._luck = self._luck or Luck(self.opened)
        return self._luck

    def forget_luck(self) -> None:
        if self._luck:
            self._luck.stop()
        self._luck = None

    def has_news(self) -> bool:
        """Whether anything but a step has changed what is shown."""
        return bool(self._luck and self._luck.job.has_news()) or bool(self.mode and self.mode.has_news())

    def shown_step(self) -> ShownStep:
        raise NotImplementedError

    def status(self) -> Span:
        """The right-hand end of the status bar."""
        raise NotImplementedError

    def prompt(self, width: int) -> Line:
        raise NotImplementedError

    def battle_changed(self) -> None:
        """Called when the battle may have changed, here or in another program."""

    def action_for(self, key: str, character: str | None) -> str | None:
        on_map = self.board.current is self.board.map and self.map_keys.action(key, character)
        return on_map or self.keymap.action(key, character)

    def pick_up(self, figure_id: str, *, single: bool) -> None:
        """Called when the mouse starts to drag a figure's unit or, if `single`, the figure alone."""

    def press(self, key: str, character: str | None) -> str | None:
        """Handles a key. If its action is one that only the screen can carry out, returns it."""
        notice, self.notice, self.message = self.notice, None, ""
        action = self.action_for(key, character)
        if self.mode and self.mode.gives_way(key, character, action):
            self.mode.cancel()
            self.mode = None
        if mode := self.mode:
            mode.handle(key, character)
            if mode.closed and self.mode is mode:  # it may have opened another
                self.mode = None
            return None
        if action is None or (notice and key == "escape"):
            return None
        return None if self.act(action, notice) else action

    def act(self, action: str, notice: Notice | None = None) -> bool:
        """Carries out the action, or returns False if it does not know it."""
        if self.board.navigate(action):
            return True
        board = self.board
        if action == "filter":
            board.go_to(board.units)
            self.mode = Filter(board.units)
        elif action == "search":
            board.go_to(board.log_pane)
            self.mode = Search(board.log_pane)
        elif action == "find_unit":
            battle = self.shown_step().battle
            self.mode = FindUnit(battle.units, partial(board.units.bring_up, battle))
        elif action == "chat":
            self.mode = Chat(self.opened, self.opened.view.sides)
        elif action in ("map", "large_map"):
            self.notice = _NO_MAP
        else:
            return self._open_page(action)
        return True

    def _open_page(self, action: str) -> bool:
        from tracker.tui.battle import pages  # no part of starting up

        board, shown = self.board, self.shown_step()
        if action == "help":
            self.mode = pages.help_page(self.keymaps(), self.opened, shown.step.step)
        elif action == "card":
            if board.units.selected:
                self.mode = Page(board.selected_card(shown.step.step))
        elif action == "open_step":
            self.mode = pages.step_page(self.opened.log_step(board.log_pane.step))
        elif action == "review":
            self.mode = self.luck.page()
        elif action == "fair":
            from tracker.tui.modes.fairness import Fairness

            simulation = self.opened.simulation(shown.step.step)
            self.mode = Fairness("The odds from here", simulation, remote=self.opened.seat.remote)
        elif action == "sheets":
            from tracker.tui.modes.sheets import page_for_save

            self.mode = page_for_save(self.opened)
        elif action == "campaign" and shown.battle.campaign:
            return False  # the screen opens it
        elif action in ("statistics", "campaign", "recap", "undone"):
            self.mode = pages.story_page(action, self.opened, shown.step.step)
        else:
            return False
        return True

    def keymaps(self) -> list[Keymap]:
        """The keymaps that help should list."""
        return [self.keymap, self.map_keys]

    def hints(self) -> list[tuple[str, str]]:
        """The keys for the key bar, each with its label."""
        raise NotImplementedError

    def bar_hints(self, **relabelled: str) -> list[tuple[str, str]]:
        """The hints of the actions that are on the key bar. Each keyword gives an action another label."""
        actions = self.keymap.actions.values()
        return self.hints_for({each.name: each.bar for each in actions if each.bar} | relabelled)

    def hints_for(self, labels: Mapping[str, str]) -> list[tuple[str, str]]:
        """The hints for these actions, leaving out any that has no key."""
        return [(key, label) for action, label in labels.items() if (key := self.keymap.key(action))]

    def map_hints(self) -> list[tuple[str, str]]:
        key, map_key = self.keymap.key, self.map_keys.key
        return [
            (f"{map_key('zoom_in')} {map_key('zoom_out')}", "Zoom"),
            (f"{key('previous_unit')} {key('next_unit')}", "Unit"),
            (key("large_map"), "Small" if self.board.zoomed else "Large"),
        ]

    def show_error(self, error: WarledgerError) -> None:
        self.notice = notice_of(self.opened.refused(error), self.opened.seen)
