"""The pane that shows the selected unit's card."""

from collections.abc import Sequence

from rules.state.display import Row
from tracker.tui.widgets.lines import TextView


class CardPane(TextView):
    DEFAULT_CSS = "CardPane { padding-left: 1; }"
    DEFAULT_CLASSES = "pane"

    def __init__(self, key: str) -> None:
        """`key` opens the whole card."""
        super().__init__(id="card")
        self._title, self._key = "", key

    def show_card(self, title: str, rows: Sequence[Row]) -> None:
        if title != self._title:
            self._title, self.scroll_y = title, 0
        self.show(rows)

    def prepare(self, width: int, height: int) -> int:
        count = super().prepare(width, height)
        self.set_titles(self._title, f"{self._key} shows all" if count > height and self._key else "")
        return count
