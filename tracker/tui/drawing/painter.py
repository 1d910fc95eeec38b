"""Turns toned lines into the strips that Textual sends to the terminal."""

from functools import cache, cached_property, partial
from typing import Any

from msgspec.structs import replace
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.screen import Screen
from textual.strip import Strip

from tracker.core.printing.safe import printable
from tracker.tui.drawing.lines import Line, clipped
from tracker.tui.drawing.tones import style_of

Part = tuple[int, int, Line]  # of a row of the screen: its first column, its width and its line


class Painter:
    """A painter keeps the styles of the screen's theme, so a change of theme needs a new one."""

    def __init__(self, screen: Screen[Any]) -> None:
        self._screen = screen
        self._look = cache(self._new_look)
        self._tone_style = cache(partial(style_of, screen=screen))

    def strip(self, row: tuple[Part, ...], width: int) -> Strip:
        """Paints a row, whose parts go from left to right. Where two overlap, the first is in front."""
        segments: list[Segment] = []
        end = 0
        for x, columns, line in row:
            if x > end:
                segments += self._segments((), x - end)
            if x >= end:
                segments += self._segments(line, columns)
            elif x + columns > end:
                segments += Strip(self._segments(line, columns), columns).crop(end - x)
            end = max(end, x + columns)
        if end < width:
            segments += self._segments((), width - end)
        return Strip(segments, max(end, width)).crop(0, width)

    def _segments(self, line: Line, width: int) -> list[Segment]:
        whole = "".join([span.text for span in line])
        if cell_len(whole) != width or printable(whole) != whole:
            line = clipped([replace(span, text=printable(span.text)) for span in line], width)
        # Each segment costs time, and some 40 bytes over SSH, so blanks join the one before where they can.
        texts: list[str] = []
        styles: list[Style] = []
        last_style = last_blank = None
        for span in line:
            text, (style, blank) = span.text, self._look(span.tone)
            if style is last_style or (blank == last_blank and text.isspace()):
                texts[-1] += text
            elif text:
                texts.append(text)
                styles.append(style)
                last_style, last_blank = style, blank
        return list(map(Segment, texts, styles))

    def _new_look(self, tones: str) -> tuple[Style, str]:
        """The style for some tones, and a name for how a blank looks in that style."""
        sample = [Segment(" ", Style.chain(self._plain, *map(self._tone_style, tones.split())))]
        for line_filter in self._screen.get_line_filters():  # NO_COLOR is one
            sample = line_filter.apply(sample, self._screen.background_colors[1])
        style = sample[0].style or Style()
        return style, str(style if style.reverse or style.underline else style.background_style)

    @cached_property
    def _plain(self) -> Style:
        return self._screen.get_component_rich_style("plain")
