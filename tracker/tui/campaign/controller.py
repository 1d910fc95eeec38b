"""What each key does on the campaign screen."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from rules.state.display import Row
from rules.state.errors import NotUnderstood
from rules.state.force import Force
from tracker.core.campaign import OpenCampaign
from tracker.core.inputs.hosting_commands import Keep
from tracker.core.inputs.submissions import Reading, Refused, Submission
from tracker.tui import keys
from tracker.tui.battle.inputs import amending
from tracker.tui.battle.inputs.chat import Chat
from tracker.tui.battle.inputs.command_form import CommandForm
from tracker.tui.battle.inputs.command_line import CommandLine
from tracker.tui.battle.inputs.finding import FindUnit
from tracker.tui.battle.inputs.runner import Runner
from tracker.tui.battle.notices import Notice, notice_of
from tracker.tui.campaign.board import CampaignBoard
from tracker.tui.campaign.keys import campaign_keymap, help_page
from tracker.tui.drawing.lists import FAR
from tracker.tui.modes.mode import Mode
from tracker.tui.modes.page import Confirmation, Page

_BUILT = "<the new units>"
_MOVES = {"up": -1, "down": 1, "page_up": -10, "page_down": 10, "top": -FAR, "bottom": FAR}
_PANES = ("standings", "army", "battles", "season_log")


class CampaignController:
    def __init__(
        self, campaign: OpenCampaign, board: CampaignBoard, rebound: Mapping[str, tuple[str, ...]]
    ) -> None:
        self.campaign, self.board = campaign, board
        self.keymap = campaign_keymap(campaign, rebound)
        self.mode: Mode | None = None
        self.notice: Notice | None = None
        self.message = ""
        self.to_open: Path | None = None  # the screen opens that battle, and clears this
        self.runner = Runner(campaign, self.run, lambda: board.view.units)
        self._page: Page | None = None

    def press(self, key: str, character: str | None) -> str | None:
        """Handles a key. Returns its action, if that is one that only the screen can carry out."""
        notice, self.notice, self.message = self.notice, None, ""
        action, mode = self.keymap.action(key, character), self.mode
        if notice and notice.way_out and action == "overrule":
            self.mode, action = amending.overruling(self.runner, notice.way_out.line), None
            if not self.mode:
                self._submit(notice.way_out)
        elif mode and not mode.gives_way(key, character, action):
            action = None
            mode.handle(key, character)
            self.mode = None if mode.closed and self.mode is mode else self.mode
        else:
            if mode:
                mode.cancel()
            self.mode = None
            action = None if action and self.act(action) else action
        self.mode, self._page = self._page or self.mode, None
        self.board.follow()
        return action

    def act(self, action: str) -> bool:
        """Carries out the action, or returns False if it does not know it."""
        view = self.board.view
        if action == "due":
            action = view.next_thing.action if view.next_thing else "select"
        simple: dict[str, Callable[[], object]] = {
            "select": self._select,
            "pair": self._pair,
            "collect": self.offer_collecting,
            "shop": self._shop,
            "play": lambda: self._open(view.to_play),
            "undo": partial(self.run, "undo"),
            "redo": partial(self.run, "redo"),
        }
        modes: dict[str, Callable[[], Mode]] = {
            "line": partial(CommandLine, self.runner),
            "find_unit": partial(FindUnit, view.units, self.board.bring_up),
            "fair": self._fairness,
            "sheets": self._sheets,
            "chat": partial(Chat, self.campaign, view.armies),
            "help": partial(help_page, self.campaign, self.keymap),
        }
        if action in simple:
            simple[action]()
        elif action in modes:
            self.mode = modes[action]()
        elif action in keys.AMENDING:
            step = self.board.log_pane.step
            self.mode = amending.amending_mode(action, self.runner, step, partial(setattr, self, "mode"))
        elif action.startswith(keys.FORM):
            self._open_form(action.removeprefix(keys.FORM))
        else:
            return self._navigate(action)
        return True

    def run(self, line: str) -> bool:
        """Submits a line. Returns False if the mode that sent it should stay open, for it to be corrected."""
        if isinstance(command := self.campaign.hosting_command(line), Keep):
            kept = self.campaign.keep_options(command.name, usual=command.usual, replace=command.overwrite)
            self._page = Page((line, kept))
            return True
        return self._submit(Submission(line, self.board.view.seen))

    def _submit(self, submission: Submission) -> bool:
        line, outcome = submission.line, self.campaign.submit(submission)
        if isinstance(outcome, Refused):
            self.notice = notice_of(outcome, self.campaign.seen)
            return bool(outcome.rule) and not (self.mode and self.mode.stays_open_on_refusal)
        if isinstance(outcome, Reading):
            self._page = Page((line, outcome.rows))
        elif outcome.is_repeat or outcome.verb in ("undo", "redo", "amend"):
            self.message = outcome.lines[0].text
        if outcome.verb != "amend":  # after which the cursor stays, to show the mark
            self.board.log_pane.cursor = None
        self.board.look_again()
        return True

    def offer_collecting(self) -> None:
        rows = self.campaign.meetings.to_collect()
        self.mode = Confirmation(
            "What this changes", rows, "enter", "Take it in", partial(self.run, "collect")
        )

    def buy(self, force: Force) -> None:
        self.campaign.offer_force(
            _BUILT, replace(force.without_spare_profiles(), side=self.buyer, budget=None)
        )
        self.run(f"buy {_BUILT}")

    @property
    def buyer(self) -> str:
        return self.board.table.selected if self.campaign.seat.is_referee else self.campaign.seat.id

    def _navigate(self, action: str) -> bool:
        board = self.board
        if action in _MOVES:
            board.current.move(_MOVES[action])
        elif action in _PANES:
            board.current = board.order[_PANES.index(action)]
        elif action in ("next_pane", "previous_pane"):
            step = 1 if action == "next_pane" else -1
            board.current = board.order[(board.order.index(board.current) + step) % len(board.order)]
        else:
            return False
        return True

    def _select(self) -> None:
        board = self.board
        if board.current is board.table:
            board.current = board.army
        elif board.current is board.battles:
            self._open(board.battles.selected)
        elif board.current is board.log_pane:
            from tracker.tui.battle.pages import step_page

            self.mode = step_page(self.campaign.log_step(board.log_pane.step))
        elif serving := board.selected_army.units.get(board.army.selected):
            unit = serving.unit
            self.mode = Page((f"{unit.name} ({unit.id})", self.campaign.chronicle.unit_page(unit.id)))

    def _open(self, name: str) -> None:
        self.to_open = self.campaign.meetings.file_of(name)

    def _pair(self) -> None:
        view, found = self.board.view, self.campaign.meetings.pairings()
        if not found.pairs:
            raise NotUnderstood("No two sides are free to fight.")
        names = {row.side: f"{view.armies[row.side].title} ({row.points})" for row in view.table}
        rows = [
            Row("", " v ".join(names[side] for side in pair.sides) + (", again" if pair.is_rematch else ""))
            for pair in found.pairs
        ]
        rows += [Row("", f"{view.armies[found.bye].title} has the bye", "quiet")] if found.bye else []

        def start() -> None:
            for pair in found.pairs:
                if not self.notice:
                    self.run(pair.line)

        self.mode = Confirmation("Suggested pairings", rows, "enter", "Start these battles", start)

    def _fairness(self) -> Mode:
        """The page that weighs the selected battle, or else the selected side's next one."""
        from tracker.tui.modes.fairness import Fairness

        board, meetings = self.board, self.campaign.meetings
        name = board.battles.selected if board.current is board.battles else ""
        sides = board.view.fixtures[name].sides if name else meetings.next_for(board.table.selected)
        title = f"Is {' v '.join(board.view.armies[side].title for side in sides)} fair?"
        return Fairness(title, meetings.simulation(sides, name), remote=self.campaign.seat.remote)

    def _sheets(self) -> Mode:
        from tracker.tui.modes.sheets import page_for_save

        return page_for_save(self.campaign)

    def _shop(self) -> None:
        from tracker.tui.builder.ready_made import unit_picker

        self.mode = unit_picker(self.board.view.rules, self.buy, examples_only=self.campaign.seat.remote)

    def _open_form(self, verb: str) -> None:
        if self.campaign.commands[verb].input == "at once":
            self.run(verb)
            return
        line = self.campaign.meetings.form_line(verb, self.board.table.selected)
        self.mode = CommandForm(self.runner, line, self.board.army.selected or None)
