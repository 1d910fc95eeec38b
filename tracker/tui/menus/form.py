"""A scrolling form, whose rows come and go as the answers change."""

from collections.abc import Hashable, Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widget import Widget

from tracker.tui.menus.rows import Field, FieldRow, row_for


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    DEFAULT_CSS = "Form { padding-right: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "move(-1)"),
        Binding("down,tab", "move(1)"),
        Binding("pageup", "page(-1)"),
        Binding("pagedown", "page(1)"),
    ]

    def __init__(self, fields: Sequence[Field], first: Hashable) -> None:
        """`first` is the key of the field that starts with the focus."""
        self._rows = {each.key: row_for(each) for each in fields}
        super().__init__(*self._rows.values(), id="form", classes="pane -current")
        self.current = self._rows[first]
        for row in self._rows.values():
            row.show(row.field, is_current=row is self.current)

    async def show(self, fields: Sequence[Field]) -> None:
        """Brings the rows up to date. Only those that are new are made, as mounting is slow."""
        before = self._rows
        self._rows = {each.key: before.get(each.key) or row_for(each) for each in fields}
        rows = list(self._rows.values())
        if self.current not in rows:
            self.go_to(rows[0])
        for row, each in zip(rows, fields, strict=True):
            row.show(each, is_current=row is self.current)
        if list(before) != list(self._rows):
            with self.app.batch_update():
                await self.remove_children([row for row in before.values() if row not in rows])
                await self.mount_all(row for key, row in self._rows.items() if key not in before)
                self.sort_children(key=list[Widget](rows).index)
            self.show_current()

    def go_to(self, row: FieldRow) -> None:
        before, self.current = self.current, row
        for each in (before, row):
            each.show(each.field, is_current=each is row)
        self.screen.set_focus(row.control, scroll_visible=False)
        self.show_current()

    def show_current(self) -> None:
        self.call_after_refresh(lambda: self.scroll_to_widget(self.current, animate=False, immediate=True))

    def action_move(self, step: int) -> None:
        """Textual's own order of focus goes by the layout, which a key typed ahead may come before."""
        rows = list(self._rows.values())
        self.go_to(rows[(rows.index(self.current) + step) % len(rows)])

    def action_page(self, direction: int) -> None:
        rows = list(self._rows.values())
        at = rows.index(self.current) + direction * self.size.height
        self.go_to(rows[min(max(at, 0), len(rows) - 1)])

    def on_mount(self) -> None:
        self.go_to(self.current)

    def on_resize(self) -> None:
        self.show_current()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        for row in self._rows.values():
            if row.control.has_focus and row is not self.current:
                self.go_to(row)
