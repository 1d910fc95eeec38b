"""A mode has the keyboard until it closes. The screen asks it what to draw."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.tui.drawing.lines import Line, Span, length, wrap
from tracker.tui.drawing.lists import Position

# Actions that read text. A mode that reads none gives way to them, or it would take their text as its own keys.
STARTS_TYPING = ("line", "find_unit", "search", "chat", "palette")


class Popup(NamedTuple):
    """A panel over the foot of the panes."""

    title: str
    lines: list[Line]
    position: Position = Position()
    subtitle: str | None = None


class Mode:
    closed = False
    stays_open_on_refusal = False  # so that the user can change one thing and try again
    to_copy = ""  # the screen puts it on the clipboard, and clears it
    line_to_edit: str | None = None  # if set when it closes, the `:` line opens with this text

    def has_news(self) -> bool:
        """Whether work in the background has changed what it shows."""
        return False

    def gives_way(self, key: str, character: str | None, action: str | None) -> bool:
        """Whether the mode should close, and leave the key to take its usual `action`."""
        return action == "palette" and character is None

    def handle(self, key: str, character: str | None) -> None:
        if key == "escape":
            self.cancel()
        else:
            self.press(key, character)

    def press(self, key: str, character: str | None) -> None:
        """Handles a key. `character` is set when the key prints one. Escape never gets here: it closes the mode."""
        raise NotImplementedError

    def paste(self, text: str) -> None:
        pass

    def point_at(self, y: int) -> None:
        """Handles a click on this row of the popup."""

    def pick(self, item: str) -> None:
        """Handles a click on a unit or a field."""

    def cancel(self) -> None:
        self.closed = True

    def prompt(self, width: int) -> Line:
        return []

    def hints(self, width: int) -> Line:
        return key_hints(("esc", "Close"))

    def popup(self, width: int, height: int) -> Popup | None:
        return None

    def strip(self, width: int, rows: int, most: int) -> Popup | None:
        """A popup that takes the Log's place, which is `rows` high, and leaves the other panes in view."""
        return None


def error_popup(title: str, text: str, width: int, height: int) -> Popup:
    return Popup(title, [[Span(line, "bad")] for line in wrap(text, width, height)])


def key_hints(*hints: tuple[str, str]) -> list[Span]:
    spans = []
    for key, label in hints:
        click = "escape" if key == "esc" else key
        spans += [Span(f" {key}", "key", click), Span(f" {label} ", "", click)]
    return spans


def fitting_hints(hints: Sequence[tuple[str, str]], width: int) -> list[Span]:
    """Drops hints from the end until they fit, but keeps the last, which is for leaving or for help."""
    *shown, last = hints or [("", "")]
    while shown and sum(len(key) + len(label) + 3 for key, label in (*shown, last)) > width:
        shown.pop()
    return key_hints(*shown, last)


def choice_row(choices: Sequence[str], chosen: int, width: int, key: str) -> Line:
    """A row of as many choices as fit, the chosen one among them."""
    spans = [
        Span(f" {choice} ", "reverse" if index == chosen else "quiet") for index, choice in enumerate(choices)
    ]
    first = max(chosen - width, 0)
    while first < chosen and length(spans[first : chosen + 1]) > width - len(key) - 4:
        first += 1
    return [Span(f" {key} ", "key"), *spans[first : first + width]]
