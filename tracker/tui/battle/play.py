"""Live play: keys become commands."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from rules.state.errors import WarledgerError
from rules.state.force import Force
from rules.state.phrases import counted
from tracker.core.battle import OpenBattle
from tracker.core.inputs.guide import GuideView, PromptView
from tracker.core.inputs.submissions import Done, Outcome, Reading, Refused, Submission
from tracker.core.views.battle import QuestionView
from tracker.tui import keys
from tracker.tui.battle.board import Board
from tracker.tui.battle.controller import Controller
from tracker.tui.battle.guide import GuideRows
from tracker.tui.battle.inputs import amending
from tracker.tui.battle.inputs.choice import Choice
from tracker.tui.battle.inputs.command_form import CommandForm
from tracker.tui.battle.inputs.command_line import CommandLine
from tracker.tui.battle.inputs.outlining import Outlining
from tracker.tui.battle.inputs.proposal import Answering
from tracker.tui.battle.inputs.runner import Runner
from tracker.tui.battle.inputs.steering import Steering
from tracker.tui.battle.notices import Notice, notice_of
from tracker.tui.battle.opponent import Hints, Opponent
from tracker.tui.battle.panes.shown_step import ShownStep
from tracker.tui.battle.seating import Seating, play_keymap
from tracker.tui.battle.server import LINK, ServerControl
from tracker.tui.drawing.lines import Line, Span, spread
from tracker.tui.drawing.qr import qr_code
from tracker.tui.modes.line_input import TextQuestion
from tracker.tui.modes.mode import key_hints
from tracker.tui.modes.page import Interruption, Page

if TYPE_CHECKING:
    from tracker.core.library.drafts import ForceDraft

_BUILT = "<the builder's force>"
_HINTS_AFTER_END = {
    "replay": "Replay",
    "statistics": "Result",
    "review": "Was it the dice?",
    "campaign": "Chain",
    "undo": "Undo",
    "quit": "Leave",
    "help": "Help",
}


class Play(Controller):
    def __init__(self, opened: OpenBattle, board: Board, rebound: Mapping[str, tuple[str, ...]]) -> None:
        super().__init__(opened, board, rebound)
        self._bookmark = opened.bookmark
        seen = self._bookmark.seen.step
        self._missed = 0 if seen is None else max(opened.step - seen, 0)  # steps, since this seat last looked
        self.seating = Seating(opened, self._seat_changed)
        self.keymap = play_keymap(opened, rebound)
        self._last_message = opened.chat(1)
        self._step, self._amendment = opened.step, opened.amendment
        self.server = ServerControl(opened)
        self.opponent = Opponent(opened)
        self.ring = False  # the screen rings the bell, and clears this
        self._rung_for: object = None  # the round and phase of the last bell
        self._draft: ForceDraft | None = None  # reinforcements that have not yet gone in
        self._runner = Runner(opened, self.run, lambda: opened.view.units)
        self._message_revision = opened.revision  # of the battle that the message is about
        self._was_over = opened.view.over
        self._unsaved = False
        self._page: Page | None = None
        self._asked: QuestionView | None = None  # the open question, once it has been put to the user

    @property
    def _selected(self) -> str | None:
        return self.board.units.selected.id if self.board.units.selected else None

    @property
    def _guide(self) -> GuideView:
        return self.opened.guide.now(self._selected)

    @property
    def _rows(self) -> GuideRows:
        return GuideRows(self._guide, self.opened.view, self.opened.seat, self.keymap)

    def shown_step(self) -> ShownStep:
        return ShownStep(self.opened.view, self.opened.log_step(self.opened.step), replaying=False)

    def status(self) -> Span:
        step, seat = self.opened.step, self.opened.seat
        if self.opened.damage:
            return Span(f"DAMAGED, read-only · step {step}", "bad strong")
        if self._unsaved or not self.opened.is_saved:
            return Span(f"NOT SAVED · step {step}", "bad strong")
        serving = f"serving {len(self.server.guests)}" if self.server.serving else "saved"
        state = seat.actor if seat.remote else serving
        if seat.remote and self.server.guests:
            state += f" · {len(self.server.guests)} online"
        return Span(f"{state} · step {step}", "quiet")

    def prompt(self, width: int) -> Line:
        rows = self._rows
        line = rows.next_hint()
        if self.opened.is_missing and (again := self.hints_for({"save_again": "Write it again"})):
            return [Span(" The save has been deleted or moved.", "bad strong"), *key_hints(*again)]
        if self._missed:
            since = Span(f" {counted(self._missed, 'step')} since you left.", "warn strong")
            replay = key_hints(*self.hints_for({"replay": "Replay them"}))
            return [since, *replay, *(line if width > 70 else [])]
        if self.message:
            beside = [*line, Span(" ")] if width > 110 else []
            return spread([Span(f" {self.message}", "warn")], beside, width)
        if rows.battle.over:
            return rows.closing_line()
        return self.opponent.line(self.keymap) or rows.turn_line()

    def hints(self) -> list[tuple[str, str]]:
        if self.notice and self.notice.way_out:
            way_out = (self.keymap.key("overrule"), "Overrule" if self.opened.seat.is_referee else "Propose")
            return [way_out, *([("↑↓", "Change it")] if self.mode else []), ("esc", "Accept")]
        if self.opened.view.over:
            to_campaign = {"campaign": "Campaign"} if self.opened.view.campaign else {}
            in_log = keys.AMENDING if self.board.current is self.board.log_pane else {}
            return self.hints_for(in_log | _HINTS_AFTER_END | to_campaign)
        rows, board = self._rows, self.board
        labels = (
            {"select": "Open", **keys.AMENDING} if board.current is board.log_pane else rows.play_labels()
        )
        labels |= rows.loss_labels(board.units.selected)
        if rows.battle.map and board.current is not board.map:
            labels["large_map"] = "Map"
        if self.opened.seat.remote or self.server.serving:
            labels["chat"] = "Chat"
        if self.opponent.has_a_side:
            labels |= {"hint": "Hint", "why": "Why"}
        if rows.guide.may_undo:
            labels["undo"] = "Undo"
        hints = self.hints_for(labels | {"line": "Command", "replay": "Replay", "help": "Help"})
        return [("←↑↓→", "Pan"), *self.map_hints(), *hints] if board.current is board.map else hints

    def keymaps(self) -> list[keys.Keymap]:
        return [keys.Keymap(keys.REPLAY, self.rebound), *super().keymaps()]

    def pick_up(self, figure_id: str, *, single: bool) -> None:
        if move := self.opened.moves.pick_up(figure_id, alone=single):
            self.mode = Steering(self._runner, self.opened, self.board, move, by_mouse=True)

    def press(self, key: str, character: str | None) -> str | None:
        is_idle = character and not self.mode and self.action_for(key, character) is None
        if self.notice and self.notice.way_out and self.keymap.action(key, character) == "overrule":
            self.mode = None
        mode, action = self.mode, super().press(key, character)
        if not mode and action != "replay":
            self._missed = 0
        if is_idle:
            self.message = f"{character} does nothing here; {self.keymap.key('help')} lists the keys."
        self._message_revision = self.opened.revision
        if mode and mode.line_to_edit:
            self.mode = CommandLine(self._runner, mode.line_to_edit)
        self.battle_changed()
        return action

    def battle_changed(self) -> None:
        if self._runner.after_choice and not self.opened.view.question:
            line, self._runner.after_choice = self._runner.after_choice, ""
            self.run(line)
        self.mode = self.seating.follow_play(self._selected, is_busy=self.mode is not None) or self.mode
        battle, guide = self.opened.view, self._guide
        if isinstance(self.mode, Answering) and self.mode.proposal != battle.proposal:
            self.mode = None
        if isinstance(self.mode, Choice) and self.mode.question != battle.question:
            self.mode = (
                Interruption("Someone else has settled that question.") if self.mode.is_begun else None
            )
        self._asked = self._asked if battle.question else None
        if self._message_revision != self.opened.revision:
            self.message, self._message_revision = "", self.opened.revision
            self.forget_luck()
        self._tell_news()
        if battle.over and not (self._was_over or self.mode):
            self.act("statistics")
        self._was_over = battle.over
        if self._page:
            self.mode, self._page = self._page, None
        elif guide.is_asked and battle.question != self._asked and not (self.mode or self.notice):
            self._ask_question()
        self.mode = self.mode or self.opponent.offer_a_map()
        is_called = guide.is_our_move and not (self.seating.is_shared or self.opened.seat.is_referee)
        phase = (battle.round, battle.phase) if is_called else None
        self.ring |= phase not in (None, self._rung_for)
        self._rung_for = phase

    def _tell_news(self) -> None:
        """Tells of what others have done that the log doesn't show."""
        opened, last_message = self.opened, self.opened.chat(1)
        if last_message != self._last_message and (unread := opened.unread()):
            self.message = unread[-1].line
        elif opened.amendment != self._amendment and not self.message:
            self.message = opened.amendment_news(self._amendment)
        elif opened.step < self._step and not self.message:
            self.message = f"The battle has gone back to step {opened.step}."
        self._last_message, self._step, self._amendment = last_message, opened.step, opened.amendment

    def _seat_changed(self) -> None:
        self.keymap = play_keymap(self.opened, self.rebound)
        selected = self.board.units.selected
        # The keyboard passes to a partner when one of his units is selected, so the cursor must stay on it.
        if not (self.opened.has_partners and selected and selected.side == self.opened.seat.id):
            self.start()

    def keep_place(self) -> None:
        """Stores what the next run starts from: the last step seen, and the lines typed."""
        self._bookmark.move(step=self.opened.step)
        self._runner.history.save()

    def take_missed(self) -> int:
        missed, self._missed = min(self._missed, self.opened.step), 0
        return missed

    def has_news(self) -> bool:
        return super().has_news() or self._runner.has_news() or self.server.has_news()

    @property
    def is_reading(self) -> bool:
        """Whether a page hides the map. The computer waits while one does."""
        return isinstance(self.mode, Page)

    def show_arrivals(self) -> None:
        self.message = self.server.news() or self.message

    def _ask_question(self) -> None:
        if question := self.opened.view.question:
            self.mode, self._asked = Choice(self._runner, self.opened, question), question

    def act(self, action: str, notice: Notice | None = None) -> bool:
        opened = self.opened
        if action == "select" and self.board.current is self.board.log_pane:
            return super().act("open_step")
        if action in ("select", "casualty", "due"):
            self._act_with_selected(action)
        elif action in ("undo", "redo", "hint"):
            self.run(action)
        elif action in ("save_again", "change_seat", "save_scenario"):
            self._act_at_the_host(action)
        elif action == "line":
            self.mode = CommandLine(self._runner)
        elif action == "overrule":
            self._overrule(notice and notice.way_out)
        elif action in ("map", "large_map") and opened.seat.is_referee and not opened.view.map:
            self._open_command("table")
        elif action.startswith(keys.FORM):
            self._open_command(action.removeprefix(keys.FORM))
        else:
            return super().act(action)
        return True

    def _overrule(self, way_out: Submission | None) -> None:
        self.mode = amending.overruling(self._runner, way_out.line) if way_out else None
        if way_out and not self.mode:
            self._submit(way_out)

    def _open_page(self, action: str) -> bool:
        if action in keys.AMENDING:
            step = self.board.log_pane.step
            self.mode = amending.amending_mode(action, self._runner, step, partial(setattr, self, "mode"))
        elif action == "why":
            self.mode = Page(("Why", self.opponent.reasons()))
        else:
            return super()._open_page(action)
        return True

    def _act_at_the_host(self, action: str) -> None:
        if action == "save_again":
            self.opened.write_again()
            self.message = "Every step is saved." if self.opened.is_saved else ""
        elif action == "save_scenario":
            self.mode = TextQuestion(
                "Scenario's name", "it will be offered for new battles", self._save_scenario
            )
        else:
            self.mode = self.seating.picker()

    def _save_scenario(self, name: str) -> None:
        self.message = f"Saved as {self.opened.save_scenario(name)}."

    def _act_with_selected(self, action: str) -> None:
        unit, guide = self._selected, self._guide
        if action == "select" and unit:
            self._follow_prompt(self.opened.guide.for_unit(unit))
        elif action == "casualty" and unit:
            self.run(f"kill {unit}")
        elif action == "due" and self.opponent.is_moving and not guide.is_our_move:
            self.opened.computer.hurry()
        elif action == "due" and guide.next:
            self._follow_prompt(guide.next)

    def run(self, line: str) -> bool:
        """Submits a line for the battle that is on screen, which is redrawn after every change to the save."""
        return self._submit(Submission(line, self.opened.seen))

    def _submit(self, submission: Submission) -> bool:
        """Returns False if the mode that sent the line should stay open, for it to be corrected."""
        turn = self._guide.free_turn
        match outcome := self._outcome(submission):
            case Refused(wants_dice=True):
                self.mode = amending.dice_question(self._runner, submission.line, outcome.reason)
            case Refused():
                self.notice = notice_of(outcome, self.opened.seen)
                self._unsaved |= outcome.problem == "not saved"
                return bool(outcome.rule) and not (self.mode and self.mode.stays_open_on_refusal)
            case Reading():
                self._page = self._page_for(submission.line, outcome)
            case Done():
                self._unsaved = False
                if outcome.verb != "amend":  # after which the cursor stays, to show the mark
                    self.board.log_pane.cursor = None
                self._follow_turn(turn)
                if outcome.verb in ("choose", "undo", "redo", "amend"):  # the next question may read the same
                    self._asked = None
                if outcome.verb in ("undo", "redo", "amend"):
                    self.message, self._message_revision = outcome.lines[0].text, self.opened.revision
                self._tell_of_effects(outcome)
        return True

    def _tell_of_effects(self, done: Done) -> None:
        """Says what an amendment did beyond its own step."""
        warnings = [line.text for line in done.upset_steps]
        if done.campaign and done.campaign.tone == "warn":
            warnings.append(done.campaign.text)
        elif done.campaign:
            self.message += f". {done.campaign.text}."
        if warnings:
            self.notice = Notice(done.lines[0].text, ". ".join(warnings))

    def _outcome(self, submission: Submission) -> Outcome:
        try:
            return self.server.run(submission.line) or self.opened.submit(submission)
        except WarledgerError as error:
            return self.opened.refused(error)

    def _page_for(self, line: str, reading: Reading) -> Page:
        rows, seen = reading.rows, self.opened.seen
        if reading.verb == "hint":  # the page hides the battle, which may move on behind it
            return Hints(rows, lambda hint: self._submit(Submission(hint, seen)))
        if rows and rows[0].label == LINK:
            return Page(("Scan this", partial(qr_code, rows[0].text)), ("The link", rows))
        return Page((line, rows))

    def _follow_turn(self, before: str) -> None:
        """Moves the cursor to a unit that may act, when a phase begins or a whole side hands over."""
        guide = self._guide
        if guide.free_turn not in ("", before) and guide.awaited and self._selected not in guide.awaited:
            self.board.units.select(guide.awaited[0])

    def start(self) -> None:
        """Puts the cursor where play left off."""
        self.board.units.follow(self.opened.view)
        if unit := self.opened.guide.likeliest_unit():
            self.board.units.select(unit)

    def reinforcements(self) -> "ForceDraft":
        unit = self.board.units.selected
        self._draft = self._draft or self.opened.draft_for(unit.side if unit else "")
        return self._draft

    def send_in(self, force: Force) -> None:
        self.opened.offer_force(_BUILT, force.without_spare_profiles())
        step = self.opened.step
        self.run(f"reinforce {_BUILT}")
        self._draft = None if self.opened.step > step else self._draft

    def _follow_prompt(self, prompt: PromptView) -> None:
        battle = self.opened.view
        if prompt.unit:
            self.board.units.bring_up(battle, prompt.unit)
        if prompt.opens == "proposal" and battle.proposal:
            self.mode = Answering(self._runner, battle.proposal, battle.sides[battle.proposal.side].title)
        elif prompt.opens == "question":
            self._ask_question()
        elif prompt.opens == "form":
            self._open_command(prompt.verb, prompt.line)
        else:
            self.run(prompt.line)

    def _open_command(self, verb: str, line: str = "") -> None:
        """`line` is as much of the command as is already known."""
        opened, unit = self.opened, self._selected
        # Enter on another side's unit may lead to a command that this seat lacks, whose form then says why.
        method = opened.commands[verb].input if verb in opened.commands else "form"
        if method == "at once":
            self.run(verb)
        elif method == "outlined":
            self.mode = Outlining(self._runner, opened, self.board, verb)
        elif method == "steered" and unit and (move := opened.moves.start(verb, unit)):
            self.mode = Steering(self._runner, opened, self.board, move)
        else:
            self.mode = CommandForm(self._runner, line or verb, unit)
