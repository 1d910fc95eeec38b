"""Shows who will take the field in a campaign's next battle, before its save is made."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import Footer, Static

from rules.engine.battle import Battle
from tracker.tui.drawing.lines import fit
from tracker.views.safe import printable
from tracker.views.words import muster_rows


class MusterScreen(Screen[bool]):
    DEFAULT_CLASSES = "menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "dismiss(True)", "Start this battle"),
        Binding("escape", "dismiss(False)", "Change something"),
    ]

    def __init__(self, battle: Battle) -> None:
        super().__init__()
        self._rows = muster_rows(battle)

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="page"):
            yield Static("These will take the field:", classes="hint")
            for label, text, _ in self._rows:
                line = f"  {fit(label, 24)} {text}" if label else text
                yield Static(printable(line), classes="" if label else "heading", markup=False)
        yield Footer()
