"""What every dialog shares: a titled frame over the screen, with its own key bar."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from tracker.tui.drawing.hints import Hint, fitting_hints
from tracker.tui.drawing.text import line
from tracker.tui.widgets.bars import Bar
from tracker.tui.widgets.errors import showing_errors


class Dialog(ModalScreen[None]):
    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        overflow: hidden;
        background: $background 50%;
        & > #frame {
            width: 100%;
            max-width: 112;
            height: auto;
            max-height: 100%;
            margin-top: 1;
            padding: 0 0 0 1;
            border: round $primary;
            border-title-color: $text-primary;
            border-title-style: bold;
            border-subtitle-color: $text-muted;
            background: $surface;
        }
        & > #keys { dock: bottom; }
        &.-at-the-foot { align: center bottom; background: transparent; }
        &.-at-the-foot > #frame { max-width: 100%; }
        &:ansi { background: transparent; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def __init__(self, title: str, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.frame, self._keys = Vertical(id="frame"), Bar("keys")
        self.frame.border_title = line(title) or None

    def compose(self) -> ComposeResult:
        with self.frame:
            yield from self.compose_body()
        yield self._keys

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        return [("esc", "Close")]

    def key_bar(self, width: int) -> Content:
        return fitting_hints(self.hints(), width)

    def show_keys(self) -> None:
        self._keys.show(self.key_bar(self.app.size.width))

    def close(self, then: Callable[[], object] | None = None) -> None:
        """Closes the dialog. The screen under it calls `then`, so that `then` may open another."""
        if not self.is_active:
            return
        self.dismiss()
        under = self.app.screen

        def carry_on(then: Callable[[], object]) -> None:
            with showing_errors(under):
                then()

        if then:
            under.call_later(carry_on, then)

    def action_close(self) -> None:
        self.close()

    def on_resize(self) -> None:
        self.show_keys()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:  # outside the frame
            event.prevent_default()
            self.action_close()
