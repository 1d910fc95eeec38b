"""The chat: the latest messages, over a line to write the next."""

from collections.abc import Mapping

from tracker.core.open_save import OpenSave
from tracker.tui.drawing.badges import Coloured, side_tone
from tracker.tui.drawing.lines import Line, Span, wrap
from tracker.tui.drawing.lists import FAR, Scroll
from tracker.tui.modes.line_input import LineInput
from tracker.tui.modes.mode import Popup, fitting_hints

_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class Chat(LineInput):
    """The chat. For a seat that has partners, Tab switches between talking to everyone and to its team."""

    label = "Say"

    def __init__(self, opened: OpenSave, sides: Mapping[str, Coloured]) -> None:
        super().__init__()
        self._has_partners = opened.has_partners
        # A reply to a whisper must not go to the enemy by a slip.
        self._address(to_team=self._has_partners and any(each.audience for each in opened.chat(1)))
        self._opened, self._sides, self._scroll = opened, sides, Scroll()
        self._shown: object = None  # the last message that is laid out, and the width
        self._lines: list[Line] = []

    def press(self, key: str, character: str | None) -> None:
        if key in _SCROLLS:
            self._scroll.top += _SCROLLS[key]
        elif key == "tab" and self._has_partners:
            self._address(to_team=not self._to_team)
        elif key != "enter":
            super().press(key, character)
        elif self.editor.text.strip():
            self._opened.run(f"{'whisper' if self._to_team else 'say'} {self.editor.text}")
            self.editor.set("")
        else:
            self.closed = True

    def hints(self, width: int) -> Line:
        switch = [("tab", "To everyone" if self._to_team else "To your team")] if self._has_partners else []
        return fitting_hints([("enter", "Send"), *switch, ("↑↓", "Scroll"), ("esc", "Close")], width)

    def strip(self, width: int, rows: int, most: int) -> Popup:
        if self._shown != (state := (self._opened.chat(1), width)):
            self._shown, self._lines, self._scroll.top = state, self._laid_out(width), FAR
        return Popup(
            "Chat", *self._scroll.window(self._lines or [[Span("Nothing has been said.", "quiet")]], rows)
        )

    def _address(self, *, to_team: bool) -> None:
        self._to_team = to_team
        if self._has_partners:
            self.label = "To your team" if to_team else "To everyone"

    def _laid_out(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for message in self._opened.read_chat():
            side, name = message.actor.partition("/")[0], len(message.actor)
            first, *rest = wrap(message.line, width - 2)
            tone = side_tone(self._sides[side]) if side in self._sides else ""
            lines.append([Span(first[:name], f"{tone} strong"), Span(first[name:])])
            lines += ([Span(f"  {text}")] for text in rest)
        return lines
