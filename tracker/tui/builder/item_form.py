"""The form for a force, a profile or a unit. Every key changes the draft at once."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.widgets import Input, Static

from rules.forces.flat_fields import FlatField
from tracker.core.library.drafts import FIGURES, NAME, NEW_STATISTIC, RULES, Item
from tracker.tui.builder.workbench import Workbench
from tracker.tui.drawing.hints import choice_row, next_choice
from tracker.tui.drawing.text import BLANK, fit, line, padded, stacked
from tracker.tui.widgets.fields import TextField

_LABELS = {
    "hp": "Hit points",
    "cost": "Cost, in points",
    "budget": "Budget, in points",
    "base": "Base, in inches",
    "rules": "Rule set",
    "id": "Name in commands",
    "+ statistic": "+ Another statistic",
}


class _Editor(TextField):
    """A field that leaves to the screen any paste that is an army to import."""

    def __init__(self, passes: Callable[[str], object], is_army: Callable[[str], bool]) -> None:
        super().__init__(passes=passes)
        self._is_army = is_army

    def on_paste(self, event: events.Paste) -> None:
        if self._is_army(event.text):
            event.prevent_default()


class ItemForm(VerticalScroll, can_focus=False, inherit_bindings=False):
    """An item's values, with one text field that is laid over the row being edited, as in a spreadsheet.

    An item may have dozens of fields, and mounting a widget for each would slow every move in the outline.
    """

    DEFAULT_CSS = """
    ItemForm {
        scrollbar-gutter: stable;
        & > Static { text-wrap: nowrap; text-overflow: ellipsis; }
        & > TextField { position: absolute; display: none; }
        &.-current > TextField { display: block; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "move(-1)"),
        Binding("down,tab", "move(1)"),
        Binding("left", "choose(-1)", priority=True),
        Binding("right", "choose(1)", priority=True),
        Binding("plus", "count(1)"),
        Binding("minus", "count(-1)"),
        Binding("escape", "finish"),
    ]

    class Changed(Message):
        """A value has changed."""

    class Moved(Message):
        """The cursor has gone to another field."""

    class Finished(Message):
        """The user has left the form."""

    @dataclass
    class Clicked(Message):
        row: int

    def __init__(self, bench: Workbench, is_army: Callable[[str], bool]) -> None:
        super().__init__(id="blanks", classes="pane")
        self._bench, self.item = bench, bench.draft.top
        self._fields: list[FlatField] = []
        self._at = 0
        self._values, self._shown = Static(), BLANK
        self._editor = _Editor(lambda character: character in "+-" and self._is_count, is_army)

    def compose(self) -> ComposeResult:
        yield self._values
        yield self._editor

    @property
    def is_open(self) -> bool:
        return self.has_class("-current")

    @property
    def _field(self) -> FlatField:
        return self._fields[self._at]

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
        self._at = min(self._at, len(self._fields) - 1)
        title = line(f"{item.kind.title()}: {draft.title(item)}")
        if title.markup != self.border_title:
            self.border_title = title
        self._draw()

    def open(self, item: Item, row: int = 0) -> None:
        self.add_class("-current")
        self.show(item)
        self._editor.focus(scroll_visible=False)
        self._go_to(min(row, len(self._fields) - 1))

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

    def action_move(self, by: int) -> None:
        self._go_to((self._at + by) % len(self._fields))

    def action_choose(self, direction: int) -> None:
        field, text = self._field, self._typed(self._field)
        start, comma, last = text.rpartition(",") if field.separator else ("", "", text)
        choice = next_choice(field.choices, last.strip(), direction, optional=not field.required)
        self._editor.set(start + comma + choice, offered=not field.separator)
        self._store()

    def action_count(self, by: int) -> None:
        text = self._editor.value
        count = int(text) if text.isdecimal() and len(text) < 9 else 0
        self._editor.set(str(max(count + by, 0)), offered=True)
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
            self._go_to(next((at for at, each in enumerate(self._fields) if each.path == path), self._at))
        elif self._field.path == NAME and (counts := draft.counts(self.item)):
            counted = {(FIGURES, serial) for serial in counts}
            self._go_to(next(at for at, each in enumerate(self._fields) if each.path in counted))
        elif self._field == self._fields[-1]:
            self.action_finish()
        else:
            self.action_move(1)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._values and not self.screen.selections:
            self.post_message(self.Clicked(event.screen_y - self._values.region.y))

    def on_resize(self) -> None:
        self.show(self.item)
        self._scroll_to_cursor()

    def _go_to(self, at: int) -> None:
        self._at = at
        self._editor.set(self._typed(self._field), offered=True)
        self._draw()
        self.call_after_refresh(self._scroll_to_cursor)
        self.post_message(self.Moved())

    def _scroll_to_cursor(self) -> None:
        if self.is_open:
            self.scroll_to_region(Region(0, max(self._at - 1, 0), 1, 3), animate=False, immediate=True)

    def _store(self) -> None:
        """Puts the editor's text in the draft. A choice may be typed as any prefix that no other choice has."""
        field, text = self._field, self._editor.value
        fits = [each for each in field.choices if text.strip() and each.startswith(text.strip().casefold())]
        text = fits[0] if len(fits) == 1 else text
        if field is NEW_STATISTIC or (field.path == RULES and text not in field.choices):
            return
        if text:
            self.item.values[field.path] = text
        else:
            self.item.values.pop(field.path, None)
        self.show(self.item)
        if self._field.path != field.path:  # emptying a field has shortened the form
            self._go_to(self._at)
        self.post_message(self.Changed())

    def _draw(self) -> None:
        labels = [self._label(field) for field in self._fields]
        width = max(self.size.width - 1, 20)
        margin = min(max(map(cell_len, labels)), width * 3 // 5)
        text = stacked(self._row(at, fit(label, margin)) for at, label in enumerate(labels))
        if not text.is_same(self._shown):
            self._values.update(text, layout=text.plain.count("\n") != self._shown.plain.count("\n"))
            self._shown = text
        if self.is_open:
            self._editor.styles.offset = (margin + 3, self._at)
            self._editor.styles.width = width - margin - 3
            self._editor.placeholder = "needed" if self._field.required else self._field.default

    def _row(self, at: int, label: str) -> Content:
        field = self._fields[at]
        if self.is_open and at == self._at:
            return line(("›", "key"), (label, "strong"))
        empty = ("needed", "warn") if field.required else (field.default or "·", "quiet")
        return line(
            " ", (label, "label strong" if field.required else "label"), "  ", self._typed(field) or empty
        )

    def _typed(self, field: FlatField) -> str:
        return self.item.values.get(field.path, "")

    def _label(self, field: FlatField) -> str:
        draft = self._bench.draft
        if field.path[0] == FIGURES:
            return f"× {draft.title(draft.profile(str(field.path[1])))}"
        labels = _LABELS | draft.labels
        return labels.get(field.label) or field.label[0].upper() + field.label[1:]
