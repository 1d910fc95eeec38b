"""What the menus share: one framed list with a cursor, under headings."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from textual.geometry import Region, Size

from rules.state.display import Row
from rules.state.errors import WarledgerError
from tracker.tui.drawing.canvas import Click, Wheel
from tracker.tui.drawing.lines import Line, Span, clipped, lay_out
from tracker.tui.drawing.lists import Scroll, clamp, list_row
from tracker.tui.drawing.pane import Pane, RowsPane
from tracker.tui.drawing.tiling import Tiled
from tracker.tui.modes.mode import Mode
from tracker.tui.screen import DrawnScreen

Result = TypeVar("Result")

_ABOUT_ROWS = 5
_SHORT_LIST_ROWS = 7
_SIDE_BY_SIDE = 130


class Entry(NamedTuple):
    line: Line
    heading: str = ""  # drawn above it, if it starts a group


class MenuScreen(DrawnScreen[Result]):
    has_prompt = False
    at: int  # the entry under the cursor

    def __init__(self) -> None:
        super().__init__()
        self.mode: Mode | None = None
        self.list = Pane("list")
        self._about = RowsPane("about")
        self.panes = Tiled(self._regions, self.list, self._about)
        self._problem = ""
        self._scroll = Scroll()
        self._rows: list[int | str] = []  # of the list: an entry's index, or a heading

    def entries(self) -> Sequence[Entry]:
        raise NotImplementedError

    def about(self) -> tuple[str, str]:
        """The title and description of the entry under the cursor."""
        raise NotImplementedError

    def picture(self, width: int, height: int) -> list[Line]:
        """A picture to draw above the description, if there is one."""
        return []

    @property
    def has_much_to_say(self) -> bool:
        """Whether the description needs more room than the list."""
        return False

    def bars(self, width: int) -> tuple[Line, Line]:
        """The status bar and the key bar."""
        raise NotImplementedError

    def act(self, key: str, character: str | None) -> None:
        raise NotImplementedError

    def move(self, rows: int, *, wrapping: bool = True) -> None:
        count = len(self.entries())
        self.at = (self.at + rows) % count if wrapping else clamp(self.at + rows, 0, count - 1)

    def press(self, key: str, character: str | None) -> None:
        had_problem, self._problem = bool(self._problem), ""
        steps = {"up": -1, "shift+tab": -1, "down": 1}
        pages = {"pageup": -1, "pagedown": 1}
        try:
            if self.mode:
                self.mode.handle(key, character)
            elif key in steps:
                self.move(steps[key])
            elif key in pages:
                self.move(pages[key] * self.list.inner.height, wrapping=False)
            elif not (had_problem and key == "escape"):
                self.act(key, character)
        except WarledgerError as error:
            self.show_error(error)
        if self.mode and self.mode.closed:
            self.mode = None
        self.draw()

    def show_error(self, error: WarledgerError) -> None:
        self._problem = " ".join(error.lines)

    def point_at(self, click: Click) -> None:
        row = self._scroll.at(self._rows, click.y)
        if click.canvas is self.list and not self.mode and isinstance(row, int):
            self.at = row
            self.press("enter" if click.double else "", None)

    def wheel(self, wheel: Wheel) -> None:
        if self.mode:
            self.press(wheel.key, None)
        else:
            self.move(wheel.rows, wrapping=False)
            self.draw()

    def draw(self) -> None:
        self.panes.retile(self.room)
        entries, (width, height) = self.entries(), self.list.inner
        self._rows = []
        for at, entry in enumerate(entries):
            self._rows += [entry.heading, at] if entry.heading else [at]
        visible, hidden = self._scroll.window(self._rows, height, self._rows.index(self.at))
        self.list.heavy = not self.mode
        self.list.show([self._line(row, entries, width) for row in visible], hidden)
        title, about = self.about()
        if picture := self.picture(*self._about.inner):
            text = lay_out([Row("", line) for line in about.splitlines()], self._about.inner.width)
            self._about.show([*picture, *text], title=title)
        else:
            self._about.draw(title, [Row("", line) for line in about.splitlines()])
        status, keys = self.bars(self.room.width)
        self.draw_bars(clipped(status, self.room.width), [], self.mode.hints(width) if self.mode else keys)
        self.finish_drawing(self.mode, ("Not done", self._problem) if self._problem else None)

    def _line(self, row: int | str, entries: Sequence[Entry], width: int) -> Line:
        if isinstance(row, str):
            return [Span(row.upper(), "label strong")]
        return list_row(entries[row].line, width, selected=row == self.at, marker="› ")

    def _regions(self, size: Size) -> dict[str, Region]:
        if size.width >= _SIDE_BY_SIDE:
            parts = size.region.split_vertical(70 if self.has_much_to_say else 86)
        else:
            parts = size.region.split_horizontal(_SHORT_LIST_ROWS if self.has_much_to_say else -_ABOUT_ROWS)
        return dict(zip(("list", "about"), parts, strict=True))
