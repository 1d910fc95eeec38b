"""The form for a force, a profile or a unit. Every key changes the draft at once."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widgets import Input

from rules.forces.flat_fields import FlatField
from tracker.core.library.drafts import FIGURES, NAME, NEW_STATISTIC, RULES, Item
from tracker.core.library.workbench import Workbench
from tracker.tui.drawing.hints import choice_row, next_choice
from tracker.tui.drawing.text import line, padded
from tracker.tui.widgets.fields import TextField
from tracker.tui.widgets.form import Form, FormRow


class _Editor(TextField):
    """A field that leaves to the screen any paste that is an army to import."""

    def __init__(self, passes: Callable[[str], object], is_army: Callable[[str], bool]) -> None:
        super().__init__(passes=passes)
        self._is_army = is_army

    def on_paste(self, event: events.Paste) -> None:
        if self._is_army(event.text):
            event.prevent_default()


class ItemForm(Form):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("plus", "count(1)"),
        Binding("minus", "count(-1)"),
        Binding("escape", "finish"),
    ]

    class Finished(Message):
        """The user has left the form."""

    def __init__(self, bench: Workbench, is_army: Callable[[str], bool]) -> None:
        super().__init__(_Editor(lambda character: character in "+-" and self._is_count, is_army), "blanks")
        self._bench, self.item = bench, bench.draft.top
        self._fields: list[FlatField] = []

    @property
    def _field(self) -> FlatField:
        return self._fields[self.at]

    @property
    def _is_count(self) -> bool:
        return self._field.path[0] == FIGURES

    def show(self, item: Item) -> None:
        draft = self._bench.draft
        if item is not self.item:
            self.scroll_home(animate=False, immediate=True)
        self.item = item
        fixed = RULES if self._bench.is_for_battle else None
        self._fields = [field for field in draft.fields_of(item) if field.path != fixed]
        title = line(f"{item.kind.title()}: {draft.title(item)}")
        if title.markup != self.border_title:
            self.border_title = title
        self.show_rows([self._row(field) for field in self._fields])

    def open(self, item: Item, row: int = 0) -> None:
        self.add_class("-current")
        self.show(item)
        self.go_to(row)

    def close(self) -> None:
        self.remove_class("-current")

    def advice(self, width: int) -> Content:
        """A line about the field under the cursor."""
        choices, text = self._field.choices, self._typed(self._field)
        if choices:
            text = text.rpartition(",")[2].strip()
            row = choice_row(choices, choices.index(text) if text in choices else -1, width, "←→")
            return padded(row[1:], width)
        if self._field is NEW_STATISTIC:
            return line(("Its name, as nerve or weapon 1 range", "quiet"))
        if self._is_count:
            return line(("How many; + and - count", "quiet"))
        return line(("Separate them with commas" if self._field.separator else "", "quiet"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "choose" or bool(self._field.choices)

    def action_choose(self, direction: int) -> None:
        field, text = self._field, self._typed(self._field)
        start, comma, last = text.rpartition(",") if field.separator else ("", "", text)
        choice = next_choice(field.choices, last.strip(), direction, optional=not field.required)
        self.editor.set(start + comma + choice, offered=not field.separator)
        self._store()

    def action_count(self, by: int) -> None:
        text = self.editor.value
        count = int(text) if text.isdecimal() and len(text) < 9 else 0
        self.editor.set(str(max(count + by, 0)), offered=True)
        self._store()

    def action_finish(self) -> None:
        self.post_message(self.Finished())

    def on_input_changed(self) -> None:
        if self.is_open:
            self._store()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """Enter goes to the next field that is likely to be wanted, and closes the form after the last."""
        draft = self._bench.draft
        if self._field is NEW_STATISTIC and event.value.strip():
            path = draft.add_statistic(event.value)
            self.post_message(self.Changed())
            self.show(self.item)
            self.go_to(next((at for at, each in enumerate(self._fields) if each.path == path), self.at))
        elif self._field.path == NAME and (counts := draft.counts(self.item)):
            counted = {(FIGURES, serial) for serial in counts}
            self.go_to(next(at for at, each in enumerate(self._fields) if each.path in counted))
        elif self._field == self._fields[-1]:
            self.action_finish()
        else:
            self.action_move(1)

    def _store(self) -> None:
        field = self._field
        self._bench.draft.fill_in(self.item, field, self.editor.value)
        self.show(self.item)
        if self._field.path != field.path:  # emptying a field has shortened the form
            self.go_to(self.at)
        self.post_message(self.Changed())

    def _row(self, field: FlatField) -> FormRow:
        label = line((self._bench.draft.label(field), "label strong" if field.required else "label"))
        text, placeholder = self._typed(field), "needed" if field.required else field.default
        empty = (placeholder or "·", "warn" if field.required else "quiet")
        return FormRow(label, line(text or empty), text, placeholder)

    def _typed(self, field: FlatField) -> str:
        return self.item.values.get(field.path, "")
