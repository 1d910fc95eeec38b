"""Live play: keys become commands."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from rules.geometry.positions import is_placed
from rules.language.command import Command, fields, rolls_dice
from rules.language.parse import head
from rules.language.points import CORNERS
from rules.parts.commands.map import Deploy, Place
from rules.parts.commands.players import Done
from rules.play.actions import awaited
from rules.play.prompts import Prompt, next_prompt, unit_prompt
from rules.seats.rights import is_against_the_computer, rolls_at_the_table
from rules.state.battle import Unit
from rules.state.errors import Refusal, WarledgerError
from rules.state.events import Turn
from rules.state.force import Force
from rules.state.options import computer_levels
from rules.state.phrases import counted
from saves.disk.errors import NotSaved
from tracker.core.battle import OpenBattle
from tracker.core.plain import plain
from tracker.core.truth.ledger import SavedStep
from tracker.core.words import chat_line
from tracker.tui import keys
from tracker.tui.battle.board import Board
from tracker.tui.battle.controller import Controller
from tracker.tui.battle.guide import Guide
from tracker.tui.battle.inputs.choice import Choice
from tracker.tui.battle.inputs.command_form import CommandForm
from tracker.tui.battle.inputs.command_line import CommandLine
from tracker.tui.battle.inputs.proposal import Answering
from tracker.tui.battle.inputs.runner import Runner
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
    from tracker.core.drafts import ForceDraft

_BUILT = "<the builder's force>"
_HINTS_AFTER_END = {
    "replay": "Replay",
    "statistics": "Result",
    "review": "Was it the dice?",
    "campaign": "Campaign",
    "undo": "Undo",
    "quit": "Leave",
    "help": "Help",
}


class Play(Controller):
    def __init__(self, opened: OpenBattle, board: Board, rebound: Mapping[str, tuple[str, ...]]) -> None:
        super().__init__(opened, board, rebound)
        ledger = opened.ledger
        self._bookmark = ledger.bookmark
        seen = self._bookmark.seen.step
        self._missed = 0 if seen is None else max(ledger.step - seen, 0)  # steps, since this seat last looked
        self.seating = Seating(ledger, self._seat_changed)
        self.keymap = play_keymap(ledger, rebound)
        self._messages = len(ledger.save.timeline.chat)
        self._step = ledger.step
        self.server = ServerControl(ledger)
        self.opponent = Opponent(ledger)
        self.ring = False  # the screen rings the bell, and clears this
        self._rung_for: object = None  # the round and phase of the last bell
        self._draft: ForceDraft | None = None  # reinforcements that have not yet gone in
        self._runner = Runner(ledger, self.run)
        self._message_revision = ledger.save.revision  # of the battle that the message is about
        self._was_over = ledger.battle.over
        self._unsaved = False
        self._page: Page | None = None
        self._asked: object = None  # the waiting command whose question has been asked

    @property
    def _guide(self) -> Guide:
        return Guide(self.ledger, self.keymap, self._selected)

    @property
    def _selected(self) -> Unit | None:
        selected = self.board.units.selected
        return self.ledger.battle.units.get(selected.id) if selected else None

    def shown_step(self) -> ShownStep:
        return ShownStep(self.opened.view, self.opened.log_step(self.opened.step), replaying=False)

    def status(self) -> Span:
        step, seat = self.ledger.step, self.ledger.seat
        if self.ledger.save.damage:
            return Span(f"DAMAGED, read-only · step {step}", "bad strong")
        if self._unsaved or not self.ledger.save.is_saved:
            return Span(f"NOT SAVED · step {step}", "bad strong")
        serving = f"serving {len(self.server.guests)}" if self.server.serving else "saved"
        state = seat.actor if seat.remote else serving
        if seat.remote and self.server.guests:
            state += f" · {len(self.server.guests)} online"
        return Span(f"{state} · step {step}", "quiet")

    def prompt(self, width: int) -> Line:
        line = self._guide.next_hint()
        if self.ledger.save.is_missing and (again := self.hints_for({"save_again": "Write it again"})):
            return [Span(" The save has been deleted or moved.", "bad strong"), *key_hints(*again)]
        if self._missed:
            since = Span(f" {counted(self._missed, 'step')} since you left.", "warn strong")
            replay = key_hints(*self.hints_for({"replay": "Replay them"}))
            return [since, *replay, *(line if width > 70 else [])]
        if self.message:
            beside = [*line, Span(" ")] if width > 110 else []
            return spread([Span(f" {self.message}", "warn")], beside, width)
        if self.ledger.battle.over:
            return self._guide.closing_line()
        return self.opponent.line(self.keymap) or self._guide.turn_line(line)

    def hints(self) -> list[tuple[str, str]]:
        if self.notice and self.notice.overrulable:
            change = [("↑↓", "Change it")] if self.mode else []
            return [
                (self.keymap.key("overrule"), self.notice.overrulable.split()[0].title()),
                *change,
                ("esc", "Accept"),
            ]
        if self.ledger.battle.over:
            return self.hints_for(_HINTS_AFTER_END)
        battle, board = self.ledger.battle, self.board
        labels = {"select": "Open"} if board.current is board.log_pane else self._guide.play_labels()
        labels |= self._guide.unit_labels()
        if battle.mapped and board.current is not board.map:
            labels["large_map"] = "Map"
        if self.ledger.seat.remote or self.server.serving:
            labels["chat"] = "Chat"
        if computer_levels(battle):
            labels |= {"hint": "Hint", "why": "Why"}
        if self._guide.may_undo or (self.ledger.step and is_against_the_computer(battle, self.ledger.seat)):
            labels["undo"] = "Undo"
        hints = self.hints_for(labels | {"line": "Command", "replay": "Replay", "help": "Help"})
        return [("←↑↓→", "Pan"), *self.map_hints(), *hints] if board.current is board.map else hints

    def keymaps(self) -> list[keys.Keymap]:
        return [keys.Keymap(keys.REPLAY, self.rebound), *super().keymaps()]

    def pick_up(self, figure_id: str, *, single: bool) -> None:
        battle, seat = self.ledger.battle, self.ledger.seat
        unit = battle.unit_with(figure_id)
        verb = "place" if self._guide.is_deploying else "move"
        if seat.is_referee or seat.id == unit.side:
            self._steer(self.ledger.commands[verb], figure_id if single else unit.id, by_mouse=True)

    def press(self, key: str, character: str | None) -> str | None:
        is_idle = character and not self.mode and self.action_for(key, character) is None
        if self.notice and self.notice.overrulable and self.keymap.action(key, character) == "overrule":
            self.mode = None
        mode, action = self.mode, super().press(key, character)
        if not mode and action != "replay":
            self._missed = 0
        if is_idle:
            self.message = f"{character} does nothing here; {self.keymap.key('help')} lists the keys."
        self._message_revision = self.ledger.save.revision
        if mode and mode.line_to_edit:
            self.mode = CommandLine(self._runner, mode.line_to_edit)
        self.battle_changed()
        return action

    def battle_changed(self) -> None:
        if self._runner.after_choice and not self.ledger.battle.waiting:
            line, self._runner.after_choice = self._runner.after_choice, ""
            self.run(line)
        self.mode = self.seating.follow_play(is_busy=self.mode is not None) or self.mode
        battle, seat = self.ledger.battle, self.ledger.seat
        waiting = battle.waiting
        if isinstance(self.mode, Answering) and self.mode.proposal != battle.proposal:
            self.mode = None
        if isinstance(self.mode, Choice) and (not waiting or waiting.question != self.mode.question):
            self.mode = (
                Interruption("Someone else has settled that question.") if self.mode.is_begun else None
            )
        # A player's choice must not spring up under the referee's fingers; `n` opens it for her.
        ours = waiting and (self._guide.is_our_move or (seat.is_referee and waiting.seat == seat.id))
        if self._message_revision != self.ledger.save.revision:
            self.message, self._message_revision = "", self.ledger.save.revision
            self.forget_luck()
        self._tell_news()
        if battle.over and not (self._was_over or self.mode):
            self.act("statistics")
        self._was_over = battle.over
        if self._page:
            self.mode, self._page = self._page, None
        elif ours and waiting != self._asked and not self.mode and not self.notice:
            self._ask_question()
        self.mode = self.mode or self.opponent.offer_a_map()
        is_called = self._guide.is_our_move and not self.seating.is_shared
        phase = (battle.turn.round, battle.turn.phase) if is_called else None
        self.ring |= phase not in (None, self._rung_for)
        self._rung_for = phase

    def _tell_news(self) -> None:
        """Of what others have done that the log doesn't show."""
        ledger = self.ledger
        if len(ledger.save.timeline.chat) > self._messages and (unread := ledger.unread()):
            self.message = chat_line(unread[-1])
        elif ledger.step < self._step and not self.message:
            self.message = f"The battle has gone back to step {ledger.step}."
        self._messages, self._step = len(ledger.save.timeline.chat), ledger.step

    def _seat_changed(self) -> None:
        self.keymap = play_keymap(self.ledger, self.rebound)
        self.start()

    def keep_place(self) -> None:
        """Stores what the next run starts from: the last step seen, and the lines typed."""
        self._bookmark.move(step=self.ledger.step)
        self._runner.history.save()

    def take_missed(self) -> int:
        missed, self._missed = min(self._missed, self.ledger.step), 0
        return missed

    def has_news(self) -> bool:
        return super().has_news() or self._runner.has_news() or self.server.has_news()

    @property
    def is_reading(self) -> bool:
        """While a page hides the map, the computer waits."""
        return isinstance(self.mode, Page)

    def show_arrivals(self) -> None:
        self.message = self.server.news() or self.message

    def _ask_question(self) -> None:
        if waiting := self.ledger.battle.waiting:
            self.mode, self._asked = Choice(self._runner, waiting.question), waiting

    def act(self, action: str, notice: Notice | None = None) -> bool:
        ledger, unit = self.ledger, self._selected
        if action == "select" and self.board.current is self.board.log_pane:
            return super().act("open_step")
        if action in ("select", "casualty", "due"):
            self._act_on(unit, action)
        elif action in ("undo", "redo", "hint"):
            self.run(action)
        elif action in ("save_again", "change_seat", "save_scenario"):
            self._act_at_the_host(action)
        elif action == "line":
            self.mode = CommandLine(self._runner)
        elif action == "overrule":
            if notice and notice.overrulable:
                self.run(notice.overrulable)
        elif action in ("map", "large_map") and ledger.seat.is_referee and not ledger.battle.mapped:
            self._open_form(ledger.commands["table"])
        elif action.startswith(keys.FORM):
            self._open_form(ledger.commands[action.removeprefix(keys.FORM)])
        else:
            return super().act(action)
        return True

    def _open_page(self, action: str) -> bool:
        if action != "why":
            return super()._open_page(action)
        self.mode = Page(("Why", self.opponent.reasons()))
        return True

    def _act_at_the_host(self, action: str) -> None:
        if action == "save_again":
            self._save_again()
        elif action == "save_scenario":
            self.mode = TextQuestion(
                "Scenario's name", "it will be offered for new battles", self._save_scenario
            )
        else:
            self.mode = self.seating.picker()

    def _save_scenario(self, name: str) -> None:
        from saves.library.scenarios import save_scenario

        self.message = f"Saved as {save_scenario(self.ledger.battle, name)}."

    def _save_again(self) -> None:
        if self.ledger.save.is_missing:
            self.ledger.save.write_again()
        self.message = "Every step is saved." if self.ledger.save.is_saved else ""

    def _act_on(self, unit: Unit | None, action: str) -> None:
        battle = self.ledger.battle
        if action == "select" and unit:
            self._follow_prompt(unit_prompt(battle, unit))
        elif action == "casualty" and unit:
            self._follow_prompt(Prompt("", f"kill {unit.id}"))
        elif action == "due" and self.opponent.line(self.keymap) and not self._guide.is_our_move:
            self.opponent.hurry()
        elif action == "due" and (prompt := next_prompt(battle, self.ledger.seat, unit)):
            if battle.proposal:
                self.mode = Answering(self._runner, battle.proposal)
            elif battle.waiting:
                self._ask_question()
            else:
                self._follow_prompt(prompt)

    def run(self, line: str) -> bool:
        """Runs a command. Returns False if the mode that sent it should stay open, for it to be corrected."""
        before = self.ledger.battle.turn
        try:
            result = self.server.run(line) or self.ledger.run(
                line, asking=True, seen=self.ledger.save.last_record
            )
        except Refusal as refusal:
            self.notice = notice_of(self.ledger, refusal, line)
            return not (self.mode and self.mode.stays_open_on_refusal)
        except WarledgerError as error:
            self._unsaved |= isinstance(error, NotSaved)
            self.show_error(error)
            return False
        if not isinstance(result, SavedStep):
            self._page = Hints(result, self.run) if head(line)[0] == "hint" else Page((line, result))
            if result and result[0].label == LINK:
                self._page = Page(("Scan this", partial(qr_code, result[0].text)), ("The link", result))
            return True
        self._unsaved = False
        self.board.log_pane.cursor = None
        self._follow_turn(before)
        if head(line)[0] in ("undo", "redo"):
            self.message, self._asked = plain(result.lines[0].text, self.ledger.save.ruleset.rules), None
            self._message_revision = self.ledger.save.revision
        return True

    def _follow_turn(self, before: Turn) -> None:
        """When a phase begins or a whole side hands over, the cursor goes to a unit that may act."""
        battle, selected = self.ledger.battle, self.board.units.selected
        turn = battle.turn
        handed_over = turn.left is None and (turn.side, turn.phase) != (before.side, before.phase)
        if handed_over and selected and selected.id not in awaited(battle):
            self._select_first(awaited(battle).values())

    def start(self) -> None:
        """The cursor starts where play left off: on a player's own unit, the active one, or the next to act."""
        battle, seat = self.ledger.battle, self.ledger.seat
        prompt = next_prompt(battle, seat)
        keys = (*battle.turn.active, *filter(None, [prompt and prompt.unit]))
        likely = (*(battle.units[key] for key in keys), *battle.in_play(seat.id))
        self.board.units.follow(self.opened.view)
        self._select_first(unit for unit in likely if seat.id == unit.side or seat.id not in battle.sides)

    def _select_first(self, units: Iterable[Unit]) -> None:
        if unit := next(iter(units), None):
            self.board.units.select(unit.id)

    def reinforcements(self) -> "ForceDraft":
        from tracker.core.drafts import ForceDraft

        unit = self.board.units.selected
        self._draft = self._draft or ForceDraft.joining(self.ledger.battle, unit.side if unit else "")
        return self._draft

    def send_in(self, force: Force) -> None:
        self.ledger.built[_BUILT], step = force.without_spare_profiles(), self.ledger.step
        self.run(f"reinforce {_BUILT}")
        self._draft = None if self.ledger.step > step else self._draft

    def _follow_prompt(self, prompt: Prompt) -> None:
        if prompt.unit:
            self.board.units.bring_up(self.opened.view, prompt.unit)
        command = self.ledger.commands[head(prompt.line)[0]]
        if prompt.ask or (
            rolls_dice(command) and rolls_at_the_table(self.ledger.battle, self.ledger.seat.id)
        ):
            self._open_form(command, prompt.line)
        else:
            self.run(prompt.line)

    def _open_form(self, command: type[Command], line: str = "") -> None:
        if not fields(command) or command is Done or (command is Deploy and not self.ledger.seat.is_referee):
            self.run(command.verb)
            return
        unit = self._selected
        mapped = self.ledger.battle.mapped
        if mapped and any(field.kind is CORNERS for field in fields(command)):
            from tracker.tui.battle.inputs.outlining import Outlining

            self.mode = Outlining(self._runner, self.board, command.verb)
        elif command.paces and unit and unit.in_play and (is_placed(unit) or (command is Place and mapped)):
            self._steer(command, unit.id)
        else:
            self.mode = CommandForm(self._runner, command, line, unit.id if unit else None)

    def _steer(self, command: type[Command], mover: str, *, by_mouse: bool = False) -> None:
        from tracker.tui.battle.inputs.steering import Steering

        self.mode = Steering(self._runner, self.board, command, mover, by_mouse=by_mouse)
