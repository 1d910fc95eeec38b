"""A command's form: a strip of the few fields that matter now, over its odds. It only builds a line, and runs that."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain

from tracker.core.battle import OpenBattle
from tracker.core.inputs.finding import units_meant
from tracker.core.inputs.forms import MOST_COMMON, FieldView, Forms, FormView
from tracker.core.inputs.previews import PreviewView
from tracker.tui.battle.inputs.dice_entry import type_die
from tracker.tui.battle.inputs.odds import preview_lines
from tracker.tui.battle.inputs.runner import NOT_READY, Runner
from tracker.tui.drawing.badges import badge
from tracker.tui.drawing.lines import Line, Span, flowed
from tracker.tui.drawing.short_names import short_names
from tracker.tui.modes.form import CHOICE_KEYS, FIELD_ITEM, FIELD_KEYS, FieldStyle, Form
from tracker.tui.modes.mode import Popup, fitting_hints, key_hints
from tracker.tui.paths import folder_of, paths

_FREE_TEXT = ("text", "file")
_NUMBERS = ("number", "dice")
_TICK_LETTERS = ("x", "y", "n")
_MORE = "more"


class CommandForm(Form[str]):
    """Draws the core's form, whose fields are known by their names, and sends it what is typed."""

    stays_open_on_refusal = True

    def __init__(self, runner: Runner, line: str, selected: str | None, forms: Forms | None = None) -> None:
        """`line` is the verb, or as much of the command as is already known. An amendment has its own `forms`."""
        super().__init__()
        self._runner, self._opened = runner, runner.opened
        self._line, self._selected = line, selected
        self._forms, self._is_amending = forms or runner.opened.forms, forms is not None
        self._texts: dict[str, str] = {}
        self._offered: set[str] = set()  # the fields whose texts are the form's own suggestions
        self._form = self._fill_in()
        self._shows_all_fields = self._shows_all_odds = False
        self._has_seen_dice = False
        self.go_to(self._form.start)

    @property
    def fields(self) -> Sequence[str]:
        return list(self._form.fields)

    def text(self, field: str) -> str:
        return self._form.fields[field].text

    def store(self, text: str) -> None:
        """A change to the first field changes what is offered in those that the user has left alone."""
        if text == self.text(self.field):
            return
        self._texts[self.field] = text
        self._offered.discard(self.field)
        if self.at == 0:
            self._texts = {name: each for name, each in self._texts.items() if name not in self._offered}
        self._refresh()

    def choices(self, field: str, *, patient: bool = True) -> list[str]:
        editor, typed, view = self.editor, self._last_item.casefold(), self._form.fields[field]
        if view.input == "file" and not self._opened.seat.remote:
            return paths(folder_of(editor.text) if editor.offered else editor.text)
        if not view.suggestions:
            return []
        # A field's own text has no say in its choices, so typing in it works nothing out again.
        texts = self._texts | {field: ""}
        prepare = partial(self._forms.prepare, self._line, self._selected, texts, choices_for=[field])
        form = self._runner.forms.answer((field, *self._question(texts)), prepare, patient=patient)
        choices = list(form.fields[field].choices or ()) if form and field in form.fields else []
        if editor.offered or typed in choices:
            return choices
        return units_meant(self._runner.units(), typed, choices)

    def typing_replaces(self, field: str) -> bool:
        return self._form.fields[field].input not in _FREE_TEXT

    def style(self, field: str) -> FieldStyle:
        view = self._form.fields[field]
        label = Span(f"{view.label} ", "strong" if view.is_needed else "")
        if view.input == "tick":
            return FieldStyle(label, display="x" if view.text else " ")
        return FieldStyle(label, Span("?" if view.is_needed else "", "warn"))

    def row(self, field: str, width: int, *, editing: bool) -> Line:
        """Units are shown by badge and name, beside whatever is being typed for them."""
        line, view, units = (
            super().row(field, width, editing=editing),
            self._form.fields[field],
            self._runner.units(),
        )
        keys = view.value.split(",")
        if not (view.input == "unit" and all(key in units for key in keys)):
            return line
        spans = list(line if editing and not self.editor.offered else line[:1])
        for key in keys:
            gap = [Span(" ")] if len(spans) > 1 else []
            spans += [*gap, badge(units[key]), Span(f" {short_names(units, 16)[key]}")]
        return spans

    def go_to(self, field: str) -> None:
        super().go_to(field)
        self._has_seen_dice |= field == "dice"

    def move(self, rows: int) -> None:
        super().move(rows)
        self._shows_all_fields |= not (self._current.is_common or self.field == self._form.subject)

    def press(self, key: str, character: str | None) -> None:
        field, editor = self._current, self.editor
        if number := self._field_for_digit(character or ""):
            self.go_to(number)
            self.press(key, character)
        elif key == "enter" or (character == "n" and field.input == "dice" and not editor.text):
            self._submit()  # `n` opened it, and goes on meaning the next thing
        elif named := self._field_for_letter(character or ""):
            self.go_to(named)
        elif character == "?" and self._has_odds:
            self._shows_all_odds = not self._shows_all_odds
        elif field.input == "tick" and key not in FIELD_KEYS:
            self._tick(key)
        elif key in CHOICE_KEYS and editor.cursor == len(editor.text) and self.choices(field.name):
            self._cycle(CHOICE_KEYS[key])
        elif field.input == "dice" and character:
            type_die(editor, character, self._preview(self._texts | {"dice": ""}, patient=True).die_sides)
            self.store(editor.text)
        else:
            super().press(key, character)

    def pick(self, item: str) -> None:
        """Takes a click on a field, on "More", or on a unit in any pane."""
        name, fields = item.removeprefix(FIELD_ITEM), self._form.fields
        if item == FIELD_ITEM + _MORE:
            self._shows_all_fields = True
        elif item != name and name in fields:
            self.go_to(name)
            self.press("space" if fields[name].input == "tick" else "", None)
        elif field := next(
            (each for each in (self.field, *fields) if item in fields[each].suggestions), None
        ):
            self.go_to(field)
            self.set_text(item, offered=True)

    def prompt(self, width: int) -> Line:
        field = self._current
        if field.warning and not self.editor.offered:
            return [Span(f" {field.warning}", "warn")]
        if field.input == "dice" and self._is_amending:
            return [Span(" Type what fell on the table. Left as it is, a step keeps its own dice.", "quiet")]
        if field.input == "dice":
            return [Span(" Type what fell on the table. Left blank, the tracker rolls.", "quiet")]
        return [Span(f" {field.help}", "quiet")]

    def hints(self, width: int) -> Line:
        hints = [("enter", "Next" if self._missing else "Amend" if self._is_amending else "Run")]
        if self._current.input == "tick":
            hints.append(("space", "Tick"))
        if (hits := self._form.fields.get("hits")) and hits.is_common and self.field != "hits":
            hints.append(("=", "Hits"))
        current = self._current.value.rpartition(",")[2]
        if choices := self.choice_hints(current, width - 32, self.choices(self.field, patient=False)):
            return [*key_hints(*hints, ("esc", "Back")), *choices]
        odds = [("?", "Less" if self._shows_all_odds else "All odds")] if self._has_odds else []
        return fitting_hints([*hints, ("tab", "Field"), *odds, ("esc", "Back")], width)

    def strip(self, width: int, rows: int, most: int) -> Popup:
        if self._form.seen != self._opened.seen:
            self._refresh()
        form, shown = self._form, self._shown_fields()
        boxes = [self.box(name, name, width, wide=not self.typing_replaces(name)) for name in shown]
        if more := len(form.fields.keys() - {form.subject, *shown}):
            boxes.append([Span(f" More ({more}) ▸", "label", item=FIELD_ITEM + _MORE)])
        lines = flowed(boxes, width, gap=1)
        cursor = next(y for y, line in enumerate(lines) if any("selected" in span.tone for span in line))
        lines, _ = self.scroll.window(lines, max(most - 2, 1), cursor)
        room = most if self._shows_all_odds else max((most if self._is_amending else rows) - len(lines), 2)
        lines += preview_lines(self._preview(self._texts), width, room)
        return Popup(form.title, lines[:most], subtitle=f": {form.line}")

    @property
    def _current(self) -> FieldView:
        return self._form.fields[self.field]

    @property
    def _has_odds(self) -> bool:
        return self._form.rolls_dice and not self._is_amending

    @property
    def _missing(self) -> list[str]:
        return [field.name for field in self._form.fields.values() if field.is_missing]

    @property
    def _last_item(self) -> str:
        return self.editor.text.rpartition(",")[2].strip()

    def _fill_in(self) -> FormView:
        """Gets the form, and keeps its suggestions, so that another player's step can't change them unnoticed."""
        form = self._forms.form(self._line, self._selected, self._texts, choices_for=())
        self._offered |= {name for name, field in form.fields.items() if field.is_offered}
        self._texts |= {name: field.text for name, field in form.fields.items() if field.text}
        return form

    def _refresh(self) -> None:
        self._form = self._fill_in()
        if self.field not in self._form.fields:  # it can no longer be used
            self.go_to(self._form.start)

    def _question(self, texts: Mapping[str, str]) -> tuple[object, ...]:
        """What tells this form's work in the background from any other's."""
        return (
            self._form.title if self._is_amending else "",
            self._line,
            self._selected,
            frozenset(texts.items()),
        )

    def _preview(self, texts: Mapping[str, str], *, patient: bool = False) -> PreviewView:
        prepare = partial(self._forms.prepare_preview, self._line, self._selected, texts)
        return self._runner.previews.answer(self._question(texts), prepare, patient=patient) or NOT_READY

    def _shown_fields(self) -> Sequence[str]:
        """A field that has been filled in, or jumped to, takes the place of the last that is still empty."""
        if self._shows_all_fields:
            return self.fields
        fields = self._form.fields
        filled = (name for name, field in fields.items() if field.text.strip() and name != self._form.subject)
        kept = {self.field, *self._missing, *filled}
        empty = [name for name, field in fields.items() if field.is_common and name not in kept]
        shown = kept.union(empty[: max(MOST_COMMON - len(kept), 0)])
        return [name for name in fields if name in shown]

    def _tick(self, key: str) -> None:
        if key == "y" or (key in ("space", "x", *CHOICE_KEYS) and not self.editor.text):
            self.set_text("yes")
        elif key in ("n", "space", "x", *CHOICE_KEYS):
            self.set_text("")

    def _cycle(self, direction: int) -> None:
        field, item = self._current, self._last_item
        choice = self.next_choice(item, direction, optional=not field.is_needed)
        more_to_type = choice.endswith(("=", "/")) or field.is_list
        self.set_text(self.editor.text.removesuffix(item) + choice, offered=not more_to_type)

    def _field_for_letter(self, letter: str) -> str | None:
        """The next field that the letter starts, if no word can be typed here. From anywhere, = is hits."""
        current, fields = self._current, list(self._form.fields.values())
        if letter == "=" and current.input not in _FREE_TEXT:
            return "hits" if "hits" in self._form.fields else None
        takes_number = current.input in _NUMBERS and not self.editor.text[-1:].isalpha()
        on_tick_box = current.input == "tick" and letter not in _TICK_LETTERS
        if not (letter.isalpha() and (takes_number or on_tick_box)):
            return None
        if any(choice.startswith(letter) for choice in current.suggestions):
            return None
        onward = [*fields[self.at + 1 :], *fields[: self.at]]
        by_name = (field.name for field in onward if field.name.startswith(letter))
        by_label = (field.name for field in onward if field.label.casefold().startswith(letter))
        return next(chain(by_name, by_label), None)

    def _field_for_digit(self, digit: str) -> str | None:
        """A digit that can't be part of a name accepts it, or leaves a tick box, for the number that is wanted next."""
        if not digit.isdigit():
            return None
        if self._current.input != "tick":
            return self._form.next_number if self._has_whole_name(digit) else None
        empty = [
            each for each in self._form.fields.values() if each.input in _NUMBERS and not each.text.strip()
        ]
        dice_first = sorted(empty, key=lambda field: field.input != "dice")
        return self._form.next_number or next((field.name for field in dice_first), None)

    def _has_whole_name(self, digit: str) -> bool:
        field, text, units = self._current, self.editor.text, self._runner.units()
        if not (text and field.by_position and field.input in ("unit", "word", "point")):
            return False
        return self.editor.offered or (
            field.value in units and not units_meant(units, text + digit, list(units))
        )

    def _submit(self) -> None:
        if self._missing:
            self.go_to(self._missing[0])
        elif self._form.asks_for_dice and not self._has_seen_dice:
            self.go_to("dice")
        else:
            self._run()

    def _run(self) -> None:
        """Dice that were asked for here, and left blank, are the tracker's to roll."""
        opened, step = self._opened, self._opened.step
        self.closed = self._runner.run(self._form.line)
        left_blank = self.closed and self._has_seen_dice and self._form.asks_for_dice and opened.step > step
        if left_blank and isinstance(opened, OpenBattle) and opened.guide.waits_for_dice:
            self._runner.run("choose")
