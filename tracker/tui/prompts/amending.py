"""Amending from the log: the selected step's form, taking the step out, and putting a forgotten one in."""

from collections.abc import Callable, Sequence
from functools import partial

from tracker.core.inputs.amendments import CommandChoice, How
from tracker.tui.battle.inputs.command_form import CommandForm
from tracker.tui.battle.inputs.odds import preview_lines
from tracker.tui.battle.inputs.runner import Runner
from tracker.tui.drawing.lines import Line, Span
from tracker.tui.modes.line_input import TextQuestion
from tracker.tui.modes.mode import Mode, Popup, fitting_hints
from tracker.tui.modes.picker import Picker


def amending_mode(action: str, runner: Runner, number: int, open_mode: Callable[[Mode], None]) -> Mode:
    """The mode for one of `keys.AMENDING`. If it is a list of commands, `open_mode` is given the chosen one's form."""
    step = runner.opened.amendments.of(number)
    if action == "delete_step":
        return _Confirming(runner, f"Delete step {number}", step.deleting, f"#{number} {step.headline}")
    if action == "amend" and step.command:
        return CommandForm(runner, step.command, None, runner.opened.amendments.forms(number, "replace"))
    how: How = "replace" if action == "amend" else "before"
    title = f"In place of step {number}:" if how == "replace" else f"Before step {number}:"

    def take(command: CommandChoice) -> None:
        if command.has_form:
            open_mode(CommandForm(runner, command.verb, None, runner.opened.amendments.forms(number, how)))
        else:
            line = f"{step.replacing if how == 'replace' else step.inserting} {command.verb}"
            open_mode(_Confirming(runner, f"{title} {command.verb}", line, f"#{number} {step.headline}"))

    return Picker(title, partial(_search, step.commands), _row, take)


def overruling(runner: Runner, line: str) -> Mode | None:
    """If the way out of a refusal is an amendment, a mode that first shows what it would keep and drop."""
    if not runner.opened.amendments.is_one(line):
        return None
    return _Confirming(runner, "Amend all the same", line, "One undo takes the whole amendment back.")


def dice_question(runner: Runner, line: str, wanted: str) -> Mode:
    """Asks for the dice that an amendment still needs, and gives it again with them."""

    def go_on(typed: str) -> None:
        runner.run(runner.opened.amendments.with_dice(line, typed))

    return TextQuestion(
        f"{wanted}:", "Type what fell, with spaces between. Left blank, the tracker rolls.", go_on
    )


def _search(commands: Sequence[CommandChoice], typed: str) -> list[CommandChoice]:
    typed = typed.strip().casefold()
    found = (each for each in commands if typed in each.verb or typed in each.summary.casefold())
    return sorted(found, key=lambda each: (each.verb != typed, not each.verb.startswith(typed)))


def _row(command: CommandChoice) -> Line:
    return [Span(f"{command.verb:12}", "strong"), Span(command.summary.rstrip("."))]


class _Confirming(Mode):
    """An amendment that has no fields to fill in, over what would end differently."""

    stays_open_on_refusal = True

    def __init__(self, runner: Runner, title: str, line: str, prompt: str) -> None:
        self._runner, self._title, self._line, self._prompt = runner, title, line, prompt

    def press(self, key: str, character: str | None) -> None:
        if key == "enter":
            self.closed = self._runner.run(self._line)

    def prompt(self, width: int) -> Line:
        return [Span(f" {self._prompt}", "quiet")]

    def hints(self, width: int) -> Line:
        return fitting_hints([("enter", "Amend"), ("esc", "Back")], width)

    def strip(self, width: int, rows: int, most: int) -> Popup:
        lines = preview_lines(self._runner.preview(self._line), width, most)
        return Popup(self._title, lines[:most], subtitle=f": {self._line}")
