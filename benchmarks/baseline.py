"""The yardstick: a tracker's screen from Textual's stock widgets, with no rules and no save.

Its one argument is the number of units. Enter changes a table cell and adds a log line.
"""

import sys
from itertools import count

from textual.app import App, ComposeResult
from textual.widgets import DataTable, Footer, Input, RichLog, Static


class StockTracker(App[None]):
    CSS = "DataTable { height: 1fr; } RichLog { height: 8; }"
    AUTO_FOCUS = "Input"

    def __init__(self, units: int) -> None:
        super().__init__()
        self._units = units
        self._table = DataTable[str]()
        self._lines = RichLog()
        self._steps = count(1)

    def compose(self) -> ComposeResult:
        yield from (Static("Round 1"), self._table, self._lines, Input(), Footer())

    def on_mount(self) -> None:
        for heading in ("Unit", "Figures", "State", "Step"):
            self._table.add_column(heading, key=heading)
        for number in range(self._units):
            self._table.add_row(f"Squad {number}", "10/10", "ready", "0", key=f"unit {number}")

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        step = next(self._steps)
        self._table.update_cell("unit 0", "Step", str(step))
        self._lines.write(f"#{step} {submitted.value}")
        submitted.input.clear()


if __name__ == "__main__":
    StockTracker(int(sys.argv[1])).run()
