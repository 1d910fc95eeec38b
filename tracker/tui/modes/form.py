"""The one form: labelled fields, with a cursor on the field that is being edited."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from tracker.tui.drawing.editor import Editor
from tracker.tui.drawing.lines import Line, Span, clipped, length, toned
from tracker.tui.drawing.lists import Position, Scroll, list_row
from tracker.tui.modes.mode import Mode, choice_row

Key = TypeVar("Key")

FIELD_KEYS = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}
CHOICE_KEYS = {"left": -1, "right": 1}
FIELD_ITEM = "field:"  # starts the `item` of a field's spans
EMPTY = Span("·", "quiet")


class FieldStyle(NamedTuple):
    label: Span  # padded to the width of the labels' column
    placeholder: Span = EMPTY  # shown while the field is empty
    display: str = ""  # shown in place of the text and its editor, as a tick box is


class Form(Mode, Generic[Key]):
    """A form. A subclass lists the fields, keeps their text, and calls `go_to` once it can answer for them."""

    field: Key  # under the cursor
    editor: Editor  # of that field

    def __init__(self) -> None:
        self.scroll = Scroll()

    @property
    def fields(self) -> Sequence[Key]:
        raise NotImplementedError

    def text(self, field: Key) -> str:
        raise NotImplementedError

    def store(self, text: str) -> None:
        """Keeps the text of the field under the cursor, after each edit."""

    def style(self, field: Key) -> FieldStyle:
        raise NotImplementedError

    def choices(self, field: Key) -> Sequence[str]:
        return ()

    def typing_replaces(self, field: Key) -> bool:
        """Whether the first key typed on reaching the field replaces its text, or adds to it."""
        return True

    @property
    def at(self) -> int:
        return self.fields.index(self.field)

    def go_to(self, field: Key) -> None:
        self.field = field
        self.editor = Editor(self.text(field), offered=self.typing_replaces(field))

    def move(self, rows: int) -> None:
        self.go_to(self.fields[(self.at + rows) % len(self.fields)])

    def press(self, key: str, character: str | None) -> None:
        if key in FIELD_KEYS:
            self.move(FIELD_KEYS[key])
        else:
            self.editor.press(key, character)
            self.store(self.editor.text)

    def paste(self, text: str) -> None:
        self.editor.insert(text.strip())
        self.store(self.editor.text)

    def set_text(self, text: str, *, offered: bool = False) -> None:
        self.editor.set(text, offered=offered)
        self.store(text)

    def next_choice(self, current: str, direction: int, *, optional: bool = False) -> str:
        """The choice after `current`, or before it. An optional field passes through being empty."""
        choices = [*self.choices(self.field), ""] if optional else self.choices(self.field)
        at = choices.index(current) + direction if current in choices else min(direction, 0)
        return choices[at % len(choices)]

    def choice_hints(self, current: str, width: int, choices: Sequence[str] | None = None) -> Line:
        """The key bar's row of `choices`, which are the field's own if left out."""
        choices = self.choices(self.field) if choices is None else choices
        chosen = choices.index(current) if current in choices else -1
        return choice_row(choices, chosen, width, "←→") if choices else []

    def row(self, field: Key, width: int, *, editing: bool) -> Line:
        """The field's label and value."""
        label, placeholder, display = self.style(field)
        if editing and not display:
            return [label, *self.editor.spans(width - length([label]))]
        text = display or self.text(field)
        return [label, Span(text) if text else placeholder]

    def box(self, field: Key, name: str, width: int, *, wide: bool = False) -> Line:
        """The field's label, and its value in brackets, to stand beside others on a line."""
        editing = field == self.field
        label, *value = self.row(field, width - 3, editing=editing)
        least = width - length([label]) - 3 if wide else 1 if self.style(field).display else 3
        value = toned(clipped(value, min(max(length(value), least), width - length([label]) - 3)), "field")
        line = [Span("›" if editing else " ", "key"), label, Span("[", "faint"), *value, Span("]", "faint")]
        line = [replace(span, item=FIELD_ITEM + name) for span in line]
        return toned(line, "selected") if editing else line

    def rows(self, width: int, height: int, *, active: bool = True) -> tuple[list[Line], Position]:
        """The rows in view. Only an `active` form shows its cursor."""
        visible, hidden = self.scroll.window(self.fields, height, self.at)
        lines = []
        for field in visible:
            editing = active and field == self.field
            lines.append(list_row(self.row(field, width - 1, editing=editing), width, selected=editing))
        return lines, hidden
