"""The rows of the new-battle form. Each is a label beside a text field, a select or a tick box."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widgets import Checkbox, Input, Select, Static

from tracker.tui.drawing.hints import Hint, next_choice
from tracker.tui.drawing.text import BLANK, line
from tracker.tui.keyboard import typed
from tracker.tui.paths import completed
from tracker.tui.widgets.fields import TextField, TickBox

TICKED, UNTICKED = "true", "false"


@dataclass
class Field:
    """What one row shows, and what becomes of its value."""

    key: Hashable
    label: str
    value: str
    store: Callable[[str], object]
    about: str
    title: str = ""  # of `about`, if not the label
    kind: Literal["text", "path", "choice", "tick", "force"] = "text"
    choices: Mapping[str, str] = field(default_factory=dict)  # each value's title
    note: Content | None = None  # after the value
    placeholder: str = ""
    heading: str = ""  # above it, if it starts a group
    starts: bool = False  # whether Enter here starts the battle
    fold: Callable[[], None] | None = None  # shows or hides the rows under it


class FieldRow(Horizontal):
    DEFAULT_CSS = """
    FieldRow {
        height: auto;
        .label, .note, #label { text-wrap: nowrap; text-overflow: ellipsis; }
        & > .label { width: 26; max-width: 50%; padding-right: 1; }
        & > .note { width: auto; max-width: 45%; }
        & > TextField, & > Select { width: 1fr; max-width: 56; }
        & > TickBox { background: transparent; }
        & > TickBox > .toggle--button { background: $foreground 15%; }
        & > Select > SelectCurrent { background: transparent; }
        & > Select:focus > SelectCurrent { background: $selected; }
        &.-force > .label { width: 2; padding: 0; }
        &.-force > TickBox { width: 1fr; text-overflow: ellipsis; }
        &.-headed {
            border-top: solid $foreground 20%;
            border-title-color: $text-primary;
            border-title-style: bold;
        }
    }
    """
    control: TextField | TickBox | Select[str]

    @dataclass
    class Edited(Message):
        """Asks the screen to make a change, and then to show the whole form afresh."""

        change: Callable[[], object]

    def __init__(self, shown: Field) -> None:
        super().__init__(classes=f"-{shown.kind}")
        self.field, self._is_current = shown, False
        self._label, self._note = Static(BLANK, classes="label"), Static(BLANK, classes="note")

    def compose(self) -> ComposeResult:
        yield self._label
        yield self.control
        if self.field.note is not None:
            yield self._note

    def show(self, shown: Field, *, is_current: bool) -> None:
        self.field, self._is_current = shown, is_current
        name = "" if shown.kind == "force" else shown.label
        label = line(("› " if is_current else "  ", "key"), (name, "strong" if is_current else ""))
        for static, text in (
            (self._label, label),
            (self._note, shown.note.pad_left(1) if shown.note else BLANK),
        ):
            if text != static.content:
                static.update(text, layout=static is self._note)
        if shown.heading != (self.border_title or ""):
            self.set_class(bool(shown.heading), "-headed")
            self.border_title = shown.heading or None

    def hints(self) -> list[Hint]:
        return []

    def edit(self, value: str) -> None:
        if value != self.field.value:
            self.post_message(self.Edited(lambda: self.field.store(value)))

    def on_click(self, event: events.Click) -> None:
        if event.widget in (self, self._label, self._note):
            event.prevent_default()
            self.control.focus()
            if self.field.fold:
                self.post_message(self.Edited(self.field.fold))


class TextRow(FieldRow):
    """A line to type on. Left and right go through its choices if it has any, and Tab completes a path."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "choose(-1)", priority=True),
        Binding("right", "choose(1)", priority=True),
        Binding("tab", "complete"),
    ]
    control: TextField

    def __init__(self, shown: Field) -> None:
        super().__init__(shown)
        self.control = TextField(shown.value, offered=True, placeholder=shown.placeholder)

    @property
    def path(self) -> str:
        return self.control.value.strip() if self.field.kind == "path" else ""

    def show(self, shown: Field, *, is_current: bool) -> None:
        # A path is the row's own until Enter takes it, and so is the text that is being typed.
        if shown.kind != "path" and not (is_current and self._is_current):
            self.control.set(shown.value, offered=True)
        super().show(shown, is_current=is_current)

    def hints(self) -> list[Hint]:
        if self.path:
            return [("enter", "Take"), ("tab", "Complete")]
        return [("←→", "Another")] if self.field.choices else []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.field.choices if action == "choose" else self.path)

    def action_choose(self, direction: int) -> None:
        choice = next_choice(list(self.field.choices), self.control.value, direction, optional=True)
        self.control.set(choice, offered=True)
        self.edit(choice)

    def action_complete(self) -> None:
        self.control.set(completed(self.control.value))
        self.post_message(Input.Changed(self.control, self.control.value))

    def on_input_changed(self, event: Input.Changed) -> None:
        if self.field.kind != "path":
            event.stop()
            if self._is_current or self.control.has_focus:
                self.edit(event.value)


class Chooser(Select[str], inherit_bindings=False):
    """A Select that leaves up, down and Enter to the form."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "show_overlay")]


class ChoiceRow(FieldRow):
    """A select. Left and right go through its choices, and a letter goes to the next that starts with it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("left", "choose(-1)"), Binding("right", "choose(1)")]
    control: Select[str]

    def __init__(self, shown: Field) -> None:
        super().__init__(shown)
        self.control = Chooser(
            _options(shown), value=shown.value, allow_blank=False, type_to_search=False, compact=True
        )

    def show(self, shown: Field, *, is_current: bool) -> None:
        with self.control.prevent(Select.Changed):
            if shown.choices != self.field.choices:
                self.control.set_options(_options(shown))
                self.control.mutate_reactive(Select.value)  # type: ignore[misc]  # its title may be new
            if self.control.is_mounted:  # or it would never show the value
                self.control.value = shown.value
        super().show(shown, is_current=is_current)

    def hints(self) -> list[Hint]:
        return [("←→", "Another"), ("space", "List")] if len(self.field.choices) > 1 else []

    def action_choose(self, direction: int) -> None:
        self.edit(next_choice(list(self.field.choices), self.field.value, direction))

    def on_key(self, event: events.Key) -> None:
        if letter := typed(event).strip().casefold():
            choices = self.field.choices
            values = list(choices)
            at = values.index(self.field.value)
            onward = [*values[at + 1 :], *values[:at]]
            by_value = (each for each in onward if each.casefold().startswith(letter))
            by_title = (each for each in onward if choices[each].casefold().startswith(letter))
            self.edit(next(by_value, next(by_title, self.field.value)))

    def on_select_changed(self, event: Select.Changed) -> None:
        self.edit(str(self.control.value))


def _options(shown: Field) -> list[tuple[Content, str]]:
    return [(line(title), value) for value, title in shown.choices.items()]


class TickRow(FieldRow):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("x,left,right", "toggle_tick"),
        Binding("t,y", f"tick('{TICKED}')"),
        Binding("f,n", f"tick('{UNTICKED}')"),
    ]
    control: TickBox

    def __init__(self, shown: Field) -> None:
        super().__init__(shown)
        self.control = TickBox(shown.label if shown.kind == "force" else "", ticked=shown.value == TICKED)

    def show(self, shown: Field, *, is_current: bool) -> None:
        self.control.set(ticked=shown.value == TICKED)
        super().show(shown, is_current=is_current)

    def hints(self) -> list[Hint]:
        return [("space", "Tick")]

    def action_toggle_tick(self) -> None:
        self.control.toggle()

    def action_tick(self, value: str) -> None:
        if self.field.kind == "tick":
            self.edit(value)

    def on_checkbox_changed(self, event: Checkbox.Changed) -> None:
        self.edit(TICKED if event.value else UNTICKED)


def row_for(shown: Field) -> FieldRow:
    kinds = {"choice": ChoiceRow, "tick": TickRow, "force": TickRow}
    return kinds.get(shown.kind, TextRow)(shown)
