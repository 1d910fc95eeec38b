"""The form for a force, a profile or a unit. Every key changes the draft at once."""

from collections.abc import Sequence

from rich.cells import cell_len

from rules.forces.flat_fields import FlatField
from tracker.core.library.drafts import FIGURES, NAME, NEW_STATISTIC, RULES, ForceDraft, Item
from tracker.tui.drawing.lines import Line, Span, fit
from tracker.tui.drawing.lists import Position, clamp
from tracker.tui.modes.form import CHOICE_KEYS, FieldStyle, Form
from tracker.tui.modes.mode import key_hints

_LABELS = {
    "hp": "Hit points",
    "cost": "Cost, in points",
    "budget": "Budget, in points",
    "base": "Base, in inches",
    "rules": "Rule set",
    "id": "Name in commands",
    "+ statistic": "+ Another statistic",
}


class ItemForm(Form[FlatField]):
    def __init__(self, draft: ForceDraft, item: Item, *, fixed_rules: bool = False) -> None:
        super().__init__()
        self._draft, self._item, self._fixed_rules = draft, item, fixed_rules
        self._label_width = 0
        self.go_to(self.fields[0])

    @property
    def fields(self) -> list[FlatField]:
        blanks = self._draft.fields_of(self._item)
        return [blank for blank in blanks if not (self._fixed_rules and blank.path == RULES)]

    def text(self, field: FlatField) -> str:
        return self._item.values.get(field.path, "")

    def choices(self, field: FlatField) -> Sequence[str]:
        return field.choices

    def store(self, text: str) -> None:
        """A choice may be typed as any prefix that no other choice has."""
        blank, at = self.field, self.at
        fits = [each for each in blank.choices if text.strip() and each.startswith(text.strip().casefold())]
        text = fits[0] if len(fits) == 1 else text
        if blank is NEW_STATISTIC or (blank.path == RULES and text not in blank.choices):
            return
        if text:
            self._item.values[blank.path] = text
        else:
            self._item.values.pop(blank.path, None)
        self.field = self.fields[min(at, len(self.fields) - 1)]  # emptying a field can shorten the form

    def press(self, key: str, character: str | None) -> None:
        blank, text = self.field, self.editor.text
        if key == "enter":
            self._go_on()
        elif key in CHOICE_KEYS and blank.choices:
            start, comma, last = text.rpartition(",") if blank.separator else ("", "", text)
            choice = self.next_choice(last.strip(), CHOICE_KEYS[key], optional=not blank.required)
            self.set_text(start + comma + choice, offered=not blank.separator)
        elif character in ("+", "-") and blank.path[0] == FIGURES:
            count = int(text) if text.isdecimal() and len(text) < 9 else 0
            self.set_text(str(max(count + (1 if character == "+" else -1), 0)), offered=True)
        else:
            super().press(key, character)

    def _go_on(self) -> None:
        """Enter goes to the next field that is likely to be wanted, and closes the form after the last."""
        if self.field is NEW_STATISTIC and self.editor.text.strip():
            path = self._draft.add_statistic(self.editor.text)
            self.go_to(next((each for each in self.fields if each.path == path), self.field))
        elif self.field.path == NAME and self._draft.counts(self._item):
            self.go_to(next(each for each in self.fields if each.path[0] == FIGURES and self.text(each)))
        elif self.field == self.fields[-1]:
            self.closed = True
        else:
            self.move(1)

    def point_at(self, y: int) -> None:
        self.go_to(self.fields[clamp(self.scroll.top + y, 0, len(self.fields) - 1)])

    def hints(self, width: int) -> Line:
        if choices := self.choice_hints(self.editor.text, width - 22):
            return [*key_hints(("enter", "Next"), ("esc", "Done")), *choices]
        advice = "Separate them with commas" if self.field.separator else ""
        if self.field is NEW_STATISTIC:
            advice = "Its name, as nerve or weapon 1 range"
        elif self.field.path[0] == FIGURES:
            advice = "How many; + and - count"
        return [*key_hints(("enter", "Next"), ("↑↓", "Field"), ("esc", "Done")), Span(f" {advice}", "quiet")]

    def rows(self, width: int, height: int, *, active: bool = True) -> tuple[list[Line], Position]:
        self._label_width = min(max(cell_len(self._label(blank)) for blank in self.fields), width * 3 // 5)
        return super().rows(width, height, active=active)

    def style(self, field: FlatField) -> FieldStyle:
        label = fit(self._label(field), self._label_width) + " "
        if field.required:
            return FieldStyle(Span(label, "strong"), Span("needed", "warn"))
        tone = "label" if field.path[0] == FIGURES else ""
        return FieldStyle(Span(label, tone), Span(field.default or "·", "quiet"))

    def _label(self, blank: FlatField) -> str:
        if blank.path[0] == FIGURES:
            return f"× {self._draft.title(self._draft.profile(str(blank.path[1])))}"
        labels = _LABELS | self._draft.labels
        return labels.get(blank.label) or blank.label[0].upper() + blank.label[1:]
