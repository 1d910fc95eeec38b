"""Puts a waiting command's question to the player."""

from rules.parts.commands.choice import Choose
from rules.seats.rights import rolls_at_the_table
from rules.state.events import CASUALTIES, DICE_QUESTION, REROLL, Question
from tracker.core.plain import names_in, plain
from tracker.tui.battle.inputs.dice_entry import type_die
from tracker.tui.battle.inputs.runner import Runner
from tracker.tui.drawing.editor import Editor
from tracker.tui.drawing.lines import Line, Span, wrap
from tracker.tui.drawing.lists import Scroll, clamp, list_row
from tracker.tui.modes.mode import STARTS_TYPING, Mode, Popup, fitting_hints


class Choice(Mode):
    def __init__(self, runner: Runner, question: Question) -> None:
        self.question = question
        self.is_begun = False  # the user has pressed a key in it
        self._runner = runner
        legal = {each.command for each in runner.ledger.game.actions()}
        self._answers = [each for each in question.answers if Choose(each.word) in legal] or question.answers
        self._dice = Editor()
        self._at = 0
        self._scroll = Scroll()
        self._first_row = 0

    def gives_way(self, key: str, character: str | None, action: str | None) -> bool:
        return action in STARTS_TYPING

    def press(self, key: str, character: str | None) -> None:
        self.is_begun = True
        if key in ("up", "k", "down", "j", "tab"):
            self._at = (self._at + (-1 if key in ("up", "k") else 1)) % len(self._answers)
        elif key in ("enter", "n"):
            self.closed = self._runner.run(self._line)
        elif key == "u" and self._can_undo:
            self.closed = self._runner.run("undo")
        elif key == "a" and self.question.kind == CASUALTIES:
            self._runner.after_choice = f"usual {self._runner.ledger.battle.units[self.question.unit].side}"
            self.closed = self._runner.run("choose")
        elif not character or character in "0123456789, ":
            self._type(key, character)
            words = [answer.word for answer in self._answers]
            if self._dice.text and REROLL in words:  # the die says which answer is meant
                self._at = words.index(REROLL)

    def _type(self, key: str, character: str | None) -> None:
        if character:
            type_die(self._dice, character, self._runner.preview("choose", patient=True).die_sides)
        else:
            self._dice.press(key, None)

    def paste(self, text: str) -> None:
        self.is_begun = True
        self._dice.insert(text.strip())

    @property
    def _line(self) -> str:
        answer = self._answers[self._at].word
        dice = ",".join(self._dice.text.replace(",", " ").split())
        if not dice:
            return f"choose {answer}"
        return (
            f"choose dice={dice}" if self.question.kind == DICE_QUESTION else f"choose {answer} dice={dice}"
        )

    @property
    def _can_undo(self) -> bool:
        return self._runner.ledger.last_step_waits() and self._runner.preview("undo", patient=True).allowed

    def point_at(self, y: int) -> None:
        if 0 <= (at := y - self._first_row + self._scroll.top) < len(self._answers):
            self._at = at

    def prompt(self, width: int) -> Line:
        ledger = self._runner.ledger
        takes_dice = self.question.kind in (DICE_QUESTION, REROLL) and rolls_at_the_table(
            ledger.battle, ledger.seat.id
        )
        if not (takes_dice or self._dice.text):
            return []
        label = " The table's dice " if self.question.kind == DICE_QUESTION else " The table's die "
        return [Span(label, "key"), *self._dice.spans(width - len(label))]

    def hints(self, width: int) -> Line:
        choosing = [("enter", "Choose"), ("↑↓", "Other")]
        if self.question.kind == DICE_QUESTION:
            choosing = [("enter", "Use these" if self._dice.text else "The tracker rolls")]
        elif self.question.kind == CASUALTIES:
            choosing.append(("a", "Always the usual"))
        undoing = [("u", "Undo it all")] if self._can_undo else []
        return fitting_hints([*choosing, *undoing, ("esc", "Later")], width)

    def strip(self, width: int, rows: int, most: int) -> Popup:
        answers = self._answers
        ledger = self._runner.ledger
        asked = plain(self.question.text, ledger.save.ruleset.rules, names_in(ledger.battle))
        lines: list[Line] = [[Span(text, "strong")] for text in wrap(asked, width, 4)]
        if self.question.kind == DICE_QUESTION:
            advice = "Type what fell, such as 4 or 4,2,6. Left blank, the tracker rolls the rest."
            return Popup("Dice", [*lines, *([Span(text, "quiet")] for text in wrap(advice, width, 2))])
        self._first_row, room = len(lines), clamp(most - len(lines), 1, max(rows - len(lines), 5))
        visible, hidden = self._scroll.window(range(len(answers)), room, self._at)
        for at in visible:
            lines.append(list_row([Span(answers[at].label)], width, selected=at == self._at, marker="› "))
        return Popup("Choice", lines, hidden)
