"""Puts a waiting command's question to the player."""

from tracker.core.battle import OpenBattle
from tracker.core.views.battle import QuestionView
from tracker.tui.battle.inputs.dice_entry import type_die
from tracker.tui.battle.inputs.runner import Runner
from tracker.tui.drawing.editor import Editor
from tracker.tui.drawing.lines import Line, Span, wrap
from tracker.tui.drawing.lists import Scroll, clamp, list_row
from tracker.tui.modes.mode import STARTS_TYPING, Mode, Popup, fitting_hints


class Choice(Mode):
    def __init__(self, runner: Runner, opened: OpenBattle, question: QuestionView) -> None:
        self.question = question
        self.is_begun = False  # the user has pressed a key in it
        self._runner, self._opened = runner, opened
        self._asking, self._step = opened.guide.answers(), opened.step
        self._dice = Editor()
        self._at = 0
        self._scroll = Scroll()
        self._first_row = 0

    def gives_way(self, key: str, character: str | None, action: str | None) -> bool:
        return action in STARTS_TYPING

    def press(self, key: str, character: str | None) -> None:
        self.is_begun, asking = True, self._asking
        if key in ("up", "k", "down", "j", "tab"):
            self._at = (self._at + (-1 if key in ("up", "k") else 1)) % len(asking.answers)
        elif key in ("enter", "n"):
            self.closed = self._runner.run(self._line)
        elif key == "u" and self._can_undo:
            self.closed = self._runner.run("undo")
        elif key == "a" and asking.always_usual:
            self._runner.after_choice = asking.always_usual
            self.closed = self._runner.run("choose")
        elif not character or character in "0123456789, ":
            if character:
                type_die(self._dice, character, asking.die_sides)
            else:
                self._dice.press(key, None)
            if self._dice.text and asking.dice_answer:
                self._at = [answer.word for answer in asking.answers].index(asking.dice_answer)

    def paste(self, text: str) -> None:
        self.is_begun = True
        self._dice.insert(text.strip())

    @property
    def _line(self) -> str:
        answer = self._asking.answers[self._at].word
        dice = ",".join(self._dice.text.replace(",", " ").split())
        if not dice:
            return f"choose {answer}"
        return f"choose dice={dice}" if self._asking.wants_dice else f"choose {answer} dice={dice}"

    @property
    def _can_undo(self) -> bool:
        """Whether `u` would take back the command that asked, and not a later step such as a note."""
        return self._asking.may_undo and self._opened.step == self._step

    def point_at(self, y: int) -> None:
        if 0 <= (at := y - self._first_row + self._scroll.top) < len(self._asking.answers):
            self._at = at

    def prompt(self, width: int) -> Line:
        if not (self._asking.takes_dice or self._dice.text):
            return []
        label = " The table's dice " if self._asking.wants_dice else " The table's die "
        return [Span(label, "key"), *self._dice.spans(width - len(label))]

    def hints(self, width: int) -> Line:
        choosing = [("enter", "Choose"), ("↑↓", "Other")]
        if self._asking.wants_dice:
            choosing = [("enter", "Use these" if self._dice.text else "The tracker rolls")]
        elif self._asking.always_usual:
            choosing.append(("a", "Always the usual"))
        undoing = [("u", "Undo it all")] if self._can_undo else []
        return fitting_hints([*choosing, *undoing, ("esc", "Later")], width)

    def strip(self, width: int, rows: int, most: int) -> Popup:
        answers = self._asking.answers
        lines: list[Line] = [[Span(text, "strong")] for text in wrap(self.question.text, width, 4)]
        if self._asking.wants_dice:
            advice = "Type what fell, such as 4 or 4,2,6. Left blank, the tracker rolls the rest."
            return Popup("Dice", [*lines, *([Span(text, "quiet")] for text in wrap(advice, width, 2))])
        self._first_row, room = len(lines), clamp(most - len(lines), 1, max(rows - len(lines), 5))
        visible, hidden = self._scroll.window(range(len(answers)), room, self._at)
        for at in visible:
            lines.append(list_row([Span(answers[at].label)], width, selected=at == self._at, marker="› "))
        return Popup("Choice", lines, hidden)
