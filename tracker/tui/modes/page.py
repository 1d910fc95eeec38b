"""A page to read: help, a rule, a unit's card, a chart, or one step in full."""

from collections.abc import Callable, Sequence

from rules.state.display import Row
from tracker.tui.drawing.lines import Line, lay_out
from tracker.tui.drawing.lists import FAR, Scroll
from tracker.tui.modes.mode import STARTS_TYPING, Mode, Popup, fitting_hints

Drawing = Callable[[int, int], list[Line]]  # given a width and a height
Tab = tuple[str, Sequence[Row] | Drawing]
_CLOSING = ("q", "?", "v")


class Page(Mode):
    def __init__(self, *tabs: Tab) -> None:
        self._tabs = tabs
        self._tab = 0
        self._scroll = Scroll()
        self._height = 1
        self._copied = False

    def gives_way(self, key: str, character: str | None, action: str | None) -> bool:
        return action in STARTS_TYPING

    def press(self, key: str, character: str | None) -> None:
        page = self._height - 1
        moves = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -page, "pagedown": page, "space": page}
        moves |= {"home": -FAR, "end": FAR}
        turns = {"right": 1, "l": 1, "tab": 1, "left": -1, "h": -1, "shift+tab": -1}
        self._copied = character == "y" and bool(self._text)
        if key in moves:
            self._scroll.top += moves[key]
        elif key in turns:
            self._tab, self._scroll.top = (self._tab + turns[key]) % len(self._tabs), 0
        elif key == "enter" or character in _CLOSING:
            self.closed = True
        elif self._copied:
            self.to_copy = self._text

    @property
    def _text(self) -> str:
        """The text of the tab on show, unless that is a drawing."""
        content = self._tabs[self._tab][1]
        return "" if callable(content) else "\n".join(f"{row.label} {row.text}".strip() for row in content)

    def hints(self, width: int) -> Line:
        following = self._tabs[(self._tab + 1) % len(self._tabs)][0]
        hints = [("tab", following)] if len(self._tabs) > 1 else []
        if not callable(self._tabs[self._tab][1]):
            hints.append(("y", "Copied" if self._copied else "Copy"))
        return fitting_hints([*hints, ("↑↓", "Scroll"), ("esc", "Close")], width)

    def popup(self, width: int, height: int) -> Popup:
        self._height, (title, content) = height, self._tabs[self._tab]
        titles = [f"[{each}]" if place == self._tab else each for place, (each, _) in enumerate(self._tabs)]
        if len(titles) > 1:
            title = max(title, "  ".join(titles), key=lambda text: len(text) if len(text) <= width - 3 else 0)
        lines = content(width, height) if callable(content) else lay_out(content, width)
        return Popup(title, *self._scroll.window(lines, height))


class Confirmation(Page):
    """A page that calls `confirm` if the user presses `key`."""

    def __init__(
        self, title: str, rows: Sequence[Row], key: str, label: str, confirm: Callable[[], object]
    ) -> None:
        super().__init__((title, rows))
        self._key, self._label, self._confirm = key, label, confirm

    def gives_way(self, key: str, character: str | None, action: str | None) -> bool:
        return False

    def press(self, key: str, character: str | None) -> None:
        """Ignores text, which may have been typed ahead."""
        if self._key in (key, character):
            self.closed = True
            self._confirm()
        elif character not in _CLOSING:
            super().press(key, character)

    def hints(self, width: int) -> Line:
        return fitting_hints([(self._key, self._label), ("↑↓", "Scroll"), ("esc", "Back")], width)


class Interruption(Confirmation):
    """Takes the place of a prompt that closed while it was in use, so that the keys still to come do nothing."""

    def __init__(self, text: str) -> None:
        super().__init__("Too late", [Row("", text, "warn")], "enter", "Go on", lambda: None)
