"""Tones: the names by which a span asks for a colour or a weight."""

from functools import cache, lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.screen import Screen

from tracker.tui.drawing.lines import Line, clipped
from tracker.views.colours import SIDE_COLOURS
from tracker.views.safe import printable

# These take their colours from the screen's component classes of the same names, in style.tcss.
COLOURED = ("plain", "good", "bad", "warn", "quiet", "label", "key", "edge", "faint")
BACKGROUNDS = ("selected", "bar", "field", "table", "cover", "difficult", "blocking")

_SIDES = {f"side{number}": colour for number, colour in enumerate(SIDE_COLOURS)}
_TINTS = {f"tint{number}": colour for number, colour in enumerate(SIDE_COLOURS)}
_TINT_STRENGTH = 0.22
_TEXT, _TONE = attrgetter("text"), attrgetter("tone")
_ATTRIBUTES = {
    "ink": Style(color="#000000", bgcolor="#ffffff"),  # in any theme, for a camera
    "dim": Style(dim=True),
    "strong": Style(bold=True),
    "reverse": Style(reverse=True),
    "underline": Style(underline=True),
}


class Painter:
    """Turns toned lines into Rich's segments, in the screen's theme. A change of theme needs a new one."""

    def __init__(self, screen: Screen[Any]) -> None:
        self._screen = screen
        self.segments = lru_cache(maxsize=512)(
            self._segments
        )  # a pane that scrolls shows the same lines again
        self.style = cache(self._style)
        self._component = cache(screen.get_component_rich_style)

    def _segments(self, line: Line, width: int) -> list[Segment]:
        text = "".join([span.text for span in line])
        if cell_len(text) != width or printable(text) != text:
            line = clipped([span._replace(text=printable(span.text)) for span in line], width)
        runs = groupby(line, _TONE)
        return [Segment("".join(map(_TEXT, spans)), self.style(tones)) for tones, spans in runs]

    def _style(self, tones: str) -> Style:
        sample = [Segment(" ", Style.chain(self._component("plain"), *map(self._tone_style, tones.split())))]
        for line_filter in self._screen.get_line_filters():  # NO_COLOR is one
            sample = line_filter.apply(sample, self._screen.background_colors[1])
        return sample[0].style or Style()

    def _tone_style(self, tone: str) -> Style:
        screen, dark = self._screen, self._screen.app.current_theme.dark
        if tone in _ATTRIBUTES:
            return _ATTRIBUTES[tone]
        if tone in _SIDES:
            return Style(color=_SIDES[tone].on_dark if dark else _SIDES[tone].on_light)
        if tone in _TINTS:
            colour = Color.parse(_TINTS[tone].on_dark if dark else _TINTS[tone].on_light)
            tint = screen.background_colors[1].blend(colour, _TINT_STRENGTH)
            return Style(bgcolor=tint.rich_color if has_backgrounds(screen) else None)
        ink = self._component(tone)
        return Style(bgcolor=ink.bgcolor) if tone in BACKGROUNDS else Style(color=ink.color, bold=ink.bold)


def has_backgrounds(screen: Screen[Any]) -> bool:
    """Not with NO_COLOR, nor in the terminal's own colours, which can't be thinned."""
    return not screen.app.native_ansi_color
