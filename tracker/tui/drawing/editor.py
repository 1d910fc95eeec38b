"""One line of text being typed.

Textual's Input needs the focus, which moves some time after the key that asks for it. Keys typed ahead,
as over a slow link, would meanwhile act as hot keys, and `:next` would remove a casualty by its `x`.
"""

import re

from rich.cells import cell_len

from tracker.core.printing.safe import printable
from tracker.tui.drawing.lines import Span
from tracker.tui.drawing.lists import clamp


class Editor:
    def __init__(self, text: str = "", *, offered: bool = False) -> None:
        self.text = text
        self.cursor = len(text)
        self.offered = offered  # a suggestion, which typing replaces

    def set(self, text: str, *, offered: bool = False) -> None:
        self.text, self.cursor, self.offered = text, len(text), offered

    def insert(self, text: str) -> None:
        if self.offered:
            self.set("")
        self._splice(self.cursor, self.cursor, printable(text))

    def press(self, key: str, character: str | None) -> None:
        if character:
            self.insert(character)
            return
        at, end = self.cursor, len(self.text)
        word = len(re.sub(r"\S*\s*$", "", self.text[:at], count=1))
        moves = {
            "left": at - 1,
            "right": at + 1,
            "home": 0,
            "ctrl+a": 0,
            "end": end,
            "ctrl+e": end,
            "ctrl+left": word,
        }
        cuts = {
            "backspace": (0 if self.offered else max(at - 1, 0), at),
            "delete": (at, at + 1),
            "ctrl+w": (word, at),
            "ctrl+u": (0, at),
            "ctrl+k": (at, end),
        }
        if key in moves:
            self.cursor = clamp(moves[key], 0, end)
        elif key in cuts:
            self._splice(*cuts[key], "")
        self.offered = False

    def spans(self, width: int) -> list[Span]:
        """The part of the text around the cursor that fits."""
        before = self.text[: self.cursor][-max(width, 1) :]
        under, after = self.text[self.cursor :][:1], self.text[self.cursor + 1 :]
        while before and cell_len(before) >= width:
            before = before[1:]
        tone = "underline" if self.offered else ""
        return [Span(before, tone), Span(under or " ", "reverse"), Span(after[:width])]

    def _splice(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.cursor = start + len(text)
