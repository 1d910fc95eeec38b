"""A command's form: a strip of the few fields that matter now, over its odds. It only builds a line, and runs that."""

from collections.abc import Sequence
from itertools import chain

from rules.language.command import Command, Field, rolls_dice, summary
from rules.language.kinds import SIDE
from rules.language.names import badge_clash
from rules.seats.rights import may_fill, rolls_at_the_table
from rules.state.display import Row
from rules.state.events import DICE_QUESTION
from tracker.core.view import unit_view
from tracker.tui.battle.inputs.command_draft import FREE_TEXT, CommandDraft
from tracker.tui.battle.inputs.dice_entry import type_die
from tracker.tui.battle.inputs.form_fields import MOST_SHOWN, first_fields, subject_of, units_meant
from tracker.tui.battle.inputs.odds import preview_lines
from tracker.tui.battle.inputs.runner import LinePreview, Runner, takes_file
from tracker.tui.drawing.badges import badge
from tracker.tui.drawing.lines import Line, Span, flowed
from tracker.tui.drawing.short_names import short_names
from tracker.tui.modes.form import CHOICE_KEYS, FIELD_ITEM, FIELD_KEYS, FieldStyle, Form
from tracker.tui.modes.mode import Popup, fitting_hints, key_hints
from tracker.tui.paths import folder_of, paths

_TICK_LETTERS = ("x", "y", "n")
_MORE = "more"


class CommandForm(Form[Field]):
    stays_open_on_refusal = True

    def __init__(self, runner: Runner, command: type[Command], line: str, selected: str | None) -> None:
        """`line` is as much of the command as is already known."""
        super().__init__()
        self._runner, self._ledger, self._command = runner, runner.ledger, command
        self._draft = CommandDraft(runner, command, line, selected)
        self._subject = subject_of(command)
        self._first = first_fields(command, self._ledger.battle, self._ledger.seat)
        self._shows_all_fields = self._shows_all_odds = False
        self._visited: set[Field] = set()
        self.go_to(self._starting_field())

    @property
    def fields(self) -> Sequence[Field]:
        battle, seat = self._ledger.battle, self._ledger.seat
        rest = (field for field in self._draft.fields if may_fill(battle, seat, field))
        return list(dict.fromkeys(filter(None, (self._subject, *self._first, *rest, *self._visited))))

    def text(self, field: Field) -> str:
        return self._draft.texts[field]

    def store(self, text: str) -> None:
        self._draft.store(self.field, text)

    def choices(self, field: Field, *, patient: bool = True) -> list[str]:
        editor, typed = self.editor, self._last_item.casefold()
        if takes_file(self._command) and not self._ledger.seat.remote:
            return paths(folder_of(editor.text) if editor.offered else editor.text)
        choices = self._draft.choices(field, patient=patient)
        if editor.offered or typed in choices:
            return choices
        return units_meant(self._ledger.battle, typed, choices)

    def typing_replaces(self, field: Field) -> bool:
        return field.style not in FREE_TEXT

    def style(self, field: Field) -> FieldStyle:
        label = Span(f"{field.label} ", "strong" if self._draft.is_needed(field) else "")
        if field.style == "flag":
            return FieldStyle(label, display="x" if self.text(field) else " ")
        return FieldStyle(label, Span("?" if self._draft.is_needed(field) else "", "warn"))

    def row(self, field: Field, width: int, *, editing: bool) -> Line:
        """Units are shown by badge and name, beside whatever is being typed for them."""
        line, battle = super().row(field, width, editing=editing), self._ledger.battle
        keys = self._draft.value(field).split(",")
        if not (field.kind.names_unit and all(key in battle.units for key in keys)):
            return line
        spans = list(line if editing and not self.editor.offered else line[:1])
        for key in keys:
            gap = [Span(" ")] if len(spans) > 1 else []
            spans += [
                *gap,
                badge(unit_view(battle, battle.units[key])),
                Span(f" {short_names(battle.units, 16)[key]}"),
            ]
        return spans

    def go_to(self, field: Field) -> None:
        super().go_to(field)
        self._visited.add(field)

    def move(self, rows: int) -> None:
        super().move(rows)
        self._shows_all_fields |= self.field not in (self._subject, *self._first)

    def press(self, key: str, character: str | None) -> None:
        field, editor = self.field, self.editor
        if number := self._field_for_digit(character or ""):
            self.go_to(number)
            self.press(key, character)
        elif key == "enter" or (character == "n" and field.name == "dice" and not editor.text):
            self._submit()  # `n` opened it, and goes on meaning the next thing
        elif named := self._field_for_letter(character or ""):
            self.go_to(named)
        elif character == "?" and rolls_dice(self._command):
            self._shows_all_odds = not self._shows_all_odds
        elif field.style == "flag" and key not in FIELD_KEYS:
            self._tick(key)
        elif key in CHOICE_KEYS and editor.cursor == len(editor.text) and self.choices(field):
            self._cycle(CHOICE_KEYS[key])
        elif field.name == "dice" and character:
            type_die(editor, character, self._draft.die_sides())
            self.store(editor.text)
        else:
            super().press(key, character)

    def pick(self, item: str) -> None:
        """A field, the rest of the fields, or a unit in any pane."""
        name = item.removeprefix(FIELD_ITEM)
        if item == FIELD_ITEM + _MORE:
            self._shows_all_fields = True
        elif item != name and (field := self._draft.field(name)):
            self.go_to(field)
            self.press("space" if field.style == "flag" else "", None)
        elif field := next(
            (each for each in (self.field, *self.fields) if item in self._draft.suggestions(each)), None
        ):
            self.go_to(field)
            self.set_text(item, offered=True)

    def prompt(self, width: int) -> Line:
        typed = self._last_item if self.field.kind.names_unit and not self.editor.offered else ""
        if clash := badge_clash(self._ledger.battle, typed):
            return [Span(f" {clash[0].upper()}{clash[1:]}.", "warn")]
        return [Span(f" {_advice(self.field)}", "quiet")]

    def hints(self, width: int) -> Line:
        hints = [("enter", "Next" if self._draft.missing else "Run")]
        if self.field.style == "flag":
            hints.append(("space", "Tick"))
        if (hits := self._draft.field("hits")) in self._first and hits != self.field:
            hints.append(("=", "Hits"))
        current = self._draft.value(self.field).rpartition(",")[2]
        if choices := self.choice_hints(current, width - 32, self.choices(self.field, patient=False)):
            return [*key_hints(*hints, ("esc", "Back")), *choices]
        odds = [("?", "Less" if self._shows_all_odds else "All odds")] if rolls_dice(self._command) else []
        return fitting_hints([*hints, ("tab", "Field"), *odds, ("esc", "Back")], width)

    def strip(self, width: int, rows: int, most: int) -> Popup:
        shown = self._shown_fields()
        boxes = [self.box(field, field.name, width, wide=field.style in FREE_TEXT) for field in shown]
        if more := len(self.fields) - len({self._subject, *shown} - {None}):
            boxes.append([Span(f" More ({more}) ▸", "label", item=FIELD_ITEM + _MORE)])
        lines = flowed(boxes, width, gap=1)
        cursor = next(y for y, line in enumerate(lines) if any("selected" in span.tone for span in line))
        lines, _ = self.scroll.window(lines, max(most - 2, 1), cursor)
        preview = self._draft.preview()
        preview = preview if preview.rows else LinePreview([Row("", summary(self._command), "quiet")])
        lines += preview_lines(preview, width, most if self._shows_all_odds else max(rows - len(lines), 2))
        return Popup(self._title(), lines[:most], subtitle=f": {self._draft.line}")

    def _shown_fields(self) -> Sequence[Field]:
        """One that has been filled in, or jumped to, takes the place of the last that is still empty."""
        if self._shows_all_fields:
            return self.fields
        kept = {
            self.field,
            *self._draft.missing,
            *(each for each in self._draft.filled if each != self._subject),
        }
        empty = [field for field in self._first if field not in kept]
        shown = kept.union(empty[: max(MOST_SHOWN - len(kept), 0)])
        return [field for field in self.fields if field in shown]

    def _title(self) -> str:
        unit = self._subject and self._ledger.battle.units.get(self._draft.value(self._subject))
        return f"{self._command.verb.title()} with {unit.name}" if unit else self._command.verb.title()

    @property
    def _last_item(self) -> str:
        return self.editor.text.rpartition(",")[2].strip()

    def _tick(self, key: str) -> None:
        if key == "y" or (key in ("space", "x", *CHOICE_KEYS) and not self.editor.text):
            self.set_text("yes")
        elif key in ("n", "space", "x", *CHOICE_KEYS):
            self.set_text("")

    def _cycle(self, direction: int) -> None:
        field, item = self.field, self._last_item
        choice = self.next_choice(item, direction, optional=not field.required)
        more_to_type = choice.endswith(("=", "/")) or field.kind.is_list
        self.set_text(self.editor.text.removesuffix(item) + choice, offered=not more_to_type)

    def _starting_field(self) -> Field:
        """The field that the user is likeliest to want to change."""
        draft = self._draft
        first, needed = draft.fields[0], list(filter(draft.is_needed, draft.fields))
        if not needed or not self.text(first):
            return first if first in self.fields else self.fields[0]
        if len(draft.given) > 1 and draft.missing:
            return draft.missing[0]
        if len(needed) > 1:
            return first if first.kind is SIDE else needed[1]
        return self._dice_to_ask() or self.fields[min(1, len(self.fields) - 1)]

    def _dice_to_ask(self) -> Field | None:
        """The dice field, if the table rolls its own dice and the user has neither been there nor given a result."""
        dice = self._draft.field("dice")
        at_table = rolls_at_the_table(self._ledger.battle, self._ledger.seat.id)
        return dice if at_table and not self._draft.gives_result and dice not in self._visited else None

    def _field_for_letter(self, letter: str) -> Field | None:
        """Where no word can be typed, a letter jumps to the next field that it starts. From anywhere, = is hits."""
        if letter == "=" and self.field.style not in FREE_TEXT:
            return next((field for field in self.fields if field.name == "hits"), None)
        takes_number = self.field.kind.is_number and not self.editor.text[-1:].isalpha()
        on_tick_box = self.field.style == "flag" and letter not in _TICK_LETTERS
        if not (letter.isalpha() and (takes_number or on_tick_box)):
            return None
        if any(choice.startswith(letter) for choice in self._draft.suggestions(self.field)):
            return None
        onward = [*self.fields[self.at + 1 :], *self.fields[: self.at]]
        by_name = (field for field in onward if field.name.startswith(letter))
        by_label = (field for field in onward if field.label.casefold().startswith(letter))
        return next(chain(by_name, by_label), None)

    def _field_for_digit(self, digit: str) -> Field | None:
        """A digit that can't be part of a name accepts it, or leaves a tick box, for the number that is wanted next."""
        field, filled = self.field, self._draft.filled
        if not (digit.isdigit() and (field.style == "flag" or self._has_whole_name(digit))):
            return None
        numbers = [each for each in self.fields if each.kind.is_number and each not in filled]
        wanted = [each for each in numbers if each.is_needed(filled) or each.by_position]
        if field.style == "flag":
            wanted += [each for each in numbers if each.name == "dice"] + numbers
        return next(iter(wanted), None)

    def _has_whole_name(self, digit: str) -> bool:
        field, text, battle = self.field, self.editor.text, self._ledger.battle
        if field.style != "word" or field.kind.is_number or not text:
            return False
        if self.editor.offered:
            return True
        goes_on = units_meant(battle, text + digit, list(battle.units))
        return self._draft.value(field) in battle.units and not goes_on

    def _submit(self) -> None:
        if field := next(iter(self._draft.missing), None) or self._dice_to_ask():
            self.go_to(field)
        else:
            self._run()

    def _run(self) -> None:
        """Dice that were asked for here, and left blank, are the tracker's to roll."""
        left_blank = self._draft.field("dice") in self._visited and not self._draft.gives_result
        step = self._ledger.step
        self.closed = self._runner.run(self._draft.line)
        waiting = self._ledger.battle.waiting
        if left_blank and self._ledger.step > step and waiting and waiting.question.kind == DICE_QUESTION:
            self._runner.run("choose")


def _advice(field: Field) -> str:
    text = field.help.replace("`", "")
    return "Type what fell on the table. Left blank, the tracker rolls." if field.name == "dice" else text
