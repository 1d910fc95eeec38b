"""A framed list of things to open or do, under headings."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tracker.tui.drawing.text import BLANK, line

_GUTTER = 2  # cells, for the cursor's marker
_DETAIL_WIDTH = 13  # the least that is worth showing: a date, with its gap and a scrollbar


@dataclass
class MenuItem:
    title: str
    about: str
    run: Callable[[], object]
    shown: Content | None = None  # if more than the title
    details: Sequence[str] = ()  # columns that follow, as far as there is room
    key: str = ""  # the screen's key for it, shown before the title
    save: Path | None = None
    remove: Callable[[], None] | None = None


Groups = Mapping[str, Iterable[MenuItem]]  # by heading


class Menu(OptionList):
    DEFAULT_CSS = """
    Menu {
        height: 100%;
        padding: 0 1 0 0;
        &:focus { background-tint: transparent; }
        & > .option-list--option { padding: 0; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
    ]

    def __init__(self, title: str, id: str) -> None:
        super().__init__(id=id, classes="pane")
        self.border_title = title
        self.items: dict[int, MenuItem] = {}  # by their place among the options

    @property
    def chosen(self) -> MenuItem | None:
        return None if self.highlighted is None else self.items.get(self.highlighted)

    def fill(self, groups: Groups, *, keeping_place: bool, empty: Iterable[str] = ()) -> None:
        """Lists the items or, if there are none, shows the lines of `empty`."""
        before, at, top = self.chosen, self.highlighted or 0, self.scroll_y
        options: list[Option] = []
        items: dict[int, MenuItem] = {}
        for heading, group in groups.items():
            for place, item in enumerate(group):
                if not place:
                    options += [Option(BLANK, disabled=True)] if options else []
                    options += (
                        [Option(line((heading.upper(), "label strong")), disabled=True)] if heading else []
                    )
                items[len(options)] = item
                options.append(Option(self._line(item)))
        self.items, self.can_focus = items, bool(items)
        self.set_options(options or [Option(line((text, "quiet")), disabled=True) for text in empty])
        if keeping_place and before:
            self.scroll_y = top
            self.highlighted = min(
                items, key=lambda each: (items[each].title != before.title, abs(each - at)), default=None
            )
        else:
            self.action_first()

    def _line(self, item: MenuItem) -> Content:
        text = line((item.key and f"{item.key}  ", "key"), item.shown or item.title)
        for detail in item.details:
            if text.cell_length + _DETAIL_WIDTH <= self.size.width - _GUTTER:
                text = line(text, (f"  {detail}", "quiet"))
        return text.rstrip()

    def action_page_up(self) -> None:
        super().action_page_up()  # type: ignore[no-untyped-call]
        if self.highlighted is None:  # it came to the first heading
            self.action_first()

    def on_resize(self) -> None:
        for at, item in self.items.items():
            if item.details:
                self.replace_option_prompt_at_index(at, self._line(item))

    def scroll_to_highlight(self, top: bool = False) -> None:
        if self.highlighted == next(iter(self.items), None):
            self.scroll_y = 0  # or the first heading could never be brought back
        else:
            super().scroll_to_highlight(top)

    def _get_left_gutter_width(self) -> int:
        return _GUTTER

    def render_line(self, y: int) -> Strip:
        """Marks the cursor's line in the gutter, so that it shows without colour."""
        is_marked = self.has_focus and self.scroll_offset.y + y == self.highlighted
        style = self.get_visual_style(*["option-list--option-highlighted"] * is_marked)
        marker = line(("› " if is_marked else "  ", "key")).render_segments(style)
        return Strip.join([Strip(marker), super().render_line(y)])

    def on_click(self, event: events.Click) -> None:
        """A click moves the cursor, and only a double click opens."""
        event.prevent_default()
        if (at := event.style.meta.get("option")) in self.items:
            self.highlighted = at
            if event.chain == 2:
                self.action_select()

    def watch_has_focus(self, value: bool) -> None:
        super().watch_has_focus(value)
        self.set_class(value, "-current")
