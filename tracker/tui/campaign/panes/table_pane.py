"""A framed DataTable that fits its width, and keeps its cursor on the same row as the rows change."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.content import Content
from textual.geometry import Size, clamp
from textual.message import Message
from textual.selection import Selection
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import DataTable

from tracker.tui.drawing.text import line, padded

Rows = Mapping[str, Sequence[Content]]  # each row's cells, by its key

_LEAST_STRETCH = 6  # cells


class Column(NamedTuple):
    label: str
    width: int = 0  # it widens to hold its cells
    is_number: bool = False
    stretches: bool = False  # to whatever width the others leave

    def fit(self, text: Content) -> Content:
        """The text at this column's width, after a space."""
        indent = max(self.width - text.cell_length, 0) if self.is_number else 0
        return padded(text.pad_left(indent + 1), self.width + 1)


@dataclass
class Cell:
    """Content for a DataTable, which draws only Rich's types, and those know nothing of the theme."""

    text: Content
    column: Column
    table: Widget

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        yield from self.column.fit(self.text).render_segments(self.table.visual_style)


class TablePane(DataTable[Cell], inherit_bindings=False):
    """A subclass gives the columns and the rows. The screen's keymap runs the actions below."""

    DEFAULT_CSS = """
    TablePane {
        overflow: hidden auto;
        scrollbar-gutter: stable;
        background: $background;
        &:focus { background-tint: transparent; }
        & > .datatable--header, &:ansi > .datatable--header, &:focus > .datatable--header {
            background: $background;
            background-tint: transparent;
            color: $text-muted;
            text-style: none;
        }
        & > .datatable--header-hover { background: $background; }
        & > .datatable--cursor { background: $table; text-style: bold; }
        &.-current > .datatable--cursor { background: $selected; text-style: bold; }
        &.-current:ansi > .datatable--cursor { text-style: bold underline; }
    }
    """
    ALLOW_SELECT: ClassVar[bool] = True
    FOCUS_ON_CLICK = False  # the screen decides, as a form that is open keeps the keys

    @dataclass
    class Clicked(Message):
        pane: "TablePane"
        key: str  # of the row, if it was on one
        is_double: bool

    def __init__(self, id: str) -> None:
        super().__init__(
            cursor_type="row",
            cursor_foreground_priority="renderable",
            cursor_background_priority="css",
            cell_padding=0,
            id=id,
            classes="pane",
        )
        self.selected = ""  # the key of the cursor's row
        self._keys: list[str] = []
        self._drawn_columns: list[Column] = []
        self._drawn_rows: Rows = {}

    def columns_and_rows(self, width: int) -> tuple[Sequence[Column], Rows]:
        raise NotImplementedError

    def list_rows(self, keys: Sequence[str]) -> None:
        """Lists these rows. If the selected one has gone, the cursor goes to the first."""
        self._keys = list(keys)
        if self.selected not in keys:
            self.selected = keys[0] if keys else ""
        self._redraw()

    def select(self, key: str) -> None:
        self.selected = key
        if key in self._drawn_rows:
            self.move_cursor(row=self.get_row_index(key))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._keys) + self.header_height

    def render_line(self, y: int) -> Strip:
        """Lets the mouse select text, which DataTable does not. The heading is line 0."""
        strip, number = super().render_line(y), y + self.scroll_offset.y if y else 0
        if span := self.text_selection and self.text_selection.get_span(number):
            start, end = (strip.cell_length if at < 0 else cell_len(strip.text[:at]) for at in span)
            mark = self.screen.get_component_rich_style("screen--selection", partial=True)
            marked = Strip(Segment.apply_style(strip.crop(start, end), post_style=mark))
            strip = Strip.join([strip.crop(0, start), marked, strip.crop(end)])
        return strip.apply_offsets(0, number)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        columns = self._drawn_columns
        rows = [[line(column.label) for column in columns], *self._drawn_rows.values()]
        lines = (line(*map(Column.fit, columns, texts)).plain.rstrip() for texts in rows)
        return selection.extract("\n".join(lines)), "\n"

    def action_up(self) -> None:
        self._move(-1)

    def action_down(self) -> None:
        self._move(1)

    def action_page_up(self) -> None:
        self._move(-max(self.size.height - 2, 1))

    def action_page_down(self) -> None:
        self._move(max(self.size.height - 2, 1))

    def action_top(self) -> None:
        self._move(-len(self._keys))

    def action_bottom(self) -> None:
        self._move(len(self._keys))

    def on_resize(self) -> None:
        self._redraw()
        self.select(self.selected)

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # DataTable would take any second click on a row for Enter
        if event.widget is self and not self.screen.selections:
            row = event.style.meta.get("row", -1)
            key = self._keys[row] if 0 <= row < len(self._keys) else ""
            self.post_message(self.Clicked(self, key, event.chain == 2))

    def _move(self, rows: int) -> None:
        if keys := self._keys:
            self.select(keys[clamp(keys.index(self.selected) + rows, 0, len(keys) - 1)])

    def _redraw(self) -> None:
        """Updates the cells that have changed, or refills the table if its columns or its order have."""
        width = self.size.width - 1  # less the scrollbar
        if width <= 0:
            return
        columns, rows = self.columns_and_rows(width)
        columns = _fitted(columns, rows, width)
        if columns != self._drawn_columns or list(rows) != list(self._drawn_rows):
            self._refill(columns, rows)
            return
        for key, texts in rows.items():
            for at, (text, before) in enumerate(zip(texts, self._drawn_rows[key], strict=True)):
                if not text.is_same(before):
                    self.update_cell(key, str(at), Cell(text, columns[at], self))
        self._drawn_rows = rows

    def _refill(self, columns: list[Column], rows: Rows) -> None:
        top = self.scroll_y
        self.clear(columns=True)
        for at, column in enumerate(columns):
            self.add_column(Text(column.fit(line(column.label)).plain), width=column.width + 1, key=str(at))
        for key, texts in rows.items():
            cells = (Cell(text, column, self) for text, column in zip(texts, columns, strict=True))
            self.add_row(*cells, key=key)
        self._drawn_columns, self._drawn_rows = columns, rows
        self.scroll_target_y = self.scroll_y = top
        self.select(self.selected)


def _fitted(columns: Sequence[Column], rows: Rows, width: int) -> list[Column]:
    """The columns at their widths, as DataTable has none that stretches. A space goes before each."""
    widths = [
        max(column.width, len(column.label), *(texts[at].cell_length for texts in rows.values()))
        for at, column in enumerate(columns)
    ]
    fixed = sum(each for each, column in zip(widths, columns, strict=True) if not column.stretches)
    stretch = max(width - fixed - len(columns), _LEAST_STRETCH)
    return [
        column._replace(width=stretch if column.stretches else each)
        for each, column in zip(widths, columns, strict=True)
    ]
