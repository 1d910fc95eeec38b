"""A pane that lists things, with a cursor on one of them."""

from collections.abc import Callable, Sequence

from tracker.tui.drawing.lines import Line
from tracker.tui.drawing.lists import Scroll, clamp, list_row
from tracker.tui.drawing.pane import Pane


class ListPane(Pane):
    """A list whose items are known by their keys, so that the cursor stays on one as the list changes."""

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self.selected = ""
        self._keys: Sequence[str] = ()
        self._scroll = Scroll()

    def list(self, keys: Sequence[str]) -> None:
        self._keys = keys
        if self.selected not in keys:
            self.selected = next(iter(keys), "")

    def move(self, rows: int) -> None:
        if self._keys:
            self.selected = self._keys[clamp(self._keys.index(self.selected) + rows, 0, len(self._keys) - 1)]

    def point_at(self, y: int) -> None:
        self.selected = self._scroll.at(self._keys, y - 1) or self.selected

    def draw(self, title: str, heading: Line, line: Callable[[str], Line], foot: str | None = None) -> None:
        width, height = self.inner
        cursor = self._keys.index(self.selected) if self._keys else None
        visible, position = self._scroll.window(self._keys, max(height - 1, 0), cursor)
        rows = (
            list_row(line(key), width, selected=key == self.selected, highlight=self.heavy) for key in visible
        )
        self.show([heading, *rows], position, title=title, subtitle=foot)
