"""A Textual screen that paints canvases itself, and tells the mouse which one it is over.

With a widget for each pane, Textual's layout and messages took a third of the time from Enter to paint.
"""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from operator import attrgetter
from typing import TypeVar

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from tracker.tui.drawing.canvas import Canvas, Click, Drag, Stage, Wheel
from tracker.tui.drawing.lines import Line
from tracker.tui.drawing.tones import BACKGROUNDS, COLOURED, Painter

Result = TypeVar("Result")
_Row = list[tuple[int, int, Line]]  # left to right: each canvas's first column, its width and its line

_RIGHT_BUTTON = 3


class Surface(Screen[Result]):
    COMPONENT_CLASSES = {*COLOURED, *BACKGROUNDS}  # noqa: RUF012 - Textual's own convention
    ALLOW_SELECT = False
    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self._canvases: Sequence[Canvas] = ()
        self._painted: list[_Row] = []
        self._strips: dict[int, Strip] = {}  # by row, for those that are up to date
        self._pressed: Canvas | None = None  # where the button last went down
        self._painter = Painter(self)

    def click(self, click: Click) -> None:
        pass

    def wheel(self, wheel: Wheel) -> None:
        pass

    def drag(self, drag: Drag) -> None:
        pass

    def paint(self, canvases: Iterable[Canvas]) -> None:
        """Repaints the rows that have changed. The first canvas, if it is at the left edge, may cover others."""
        width, height = self.app.size
        self._canvases = sorted(canvases, key=attrgetter("region.x"))
        rows: list[_Row] = [[] for _ in range(height)]
        for canvas in self._canvases:
            x, y, columns, lines = canvas.region
            for row, line in zip(rows[y : y + lines], canvas.lines, strict=False):
                row.append((x, columns, line))
        changed = [y for y, (old, new) in enumerate(zip_longest(self._painted, rows)) if old != new]
        self._painted = rows
        for y in changed:
            self._strips.pop(y, None)
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        width = self.outer_size.width
        for y in crop.line_range:
            if y not in self._strips or self._strips[y].cell_length != width:
                self._strips[y] = self._new_strip(self._painted[y] if y < len(self._painted) else [], width)
        return [self._strips[y].crop(*crop.column_span) for y in crop.line_range]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._painter = Painter(self)
        self._strips.clear()
        self.refresh()

    def _new_strip(self, row: _Row, width: int) -> Strip:
        segments_of = self._painter.segments
        segments: list[Segment] = []
        end = 0
        for x, columns, line in row:
            if x > end:
                segments += segments_of((), x - end)
            if x >= end:
                segments += segments_of(tuple(line), columns)
            elif x + columns > end:  # partly covered
                segments += Strip(segments_of(tuple(line), columns), columns).crop(end - x)
            end = max(end, x + columns)
        return Strip(segments, end).adjust_cell_length(width, self._painter.style(""))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self._canvas_under(event)
        for canvas in self._canvases:
            canvas.is_held = canvas is self._pressed and canvas.takes_drags
        if self._pressed and self._pressed.is_held:
            self.drag(_drag("down", self._pressed, event))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._pressed and self._pressed.is_held:
            self.drag(_drag("dragged", self._pressed, event))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self._pressed and self._pressed.is_held:
            self._pressed.is_held = False
            self.drag(_drag("up", self._pressed, event))

    def on_click(self, event: events.Click) -> None:
        canvas = self._canvas_under(event)
        if canvas and canvas is self._pressed and not canvas.takes_drags:
            x, y = event.screen_offset - canvas.region.offset
            span = canvas.span_at(x, y)
            self.click(Click(canvas, x, y - canvas.frame_rows, event.chain == 2, span.click, span.item))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        if canvas := self._canvas_under(event):
            self.wheel(Wheel(canvas, 1))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        if canvas := self._canvas_under(event):
            self.wheel(Wheel(canvas, -1))

    def _canvas_under(self, event: events.MouseEvent) -> Canvas | None:
        return next(
            (each for each in self._canvases if each.region.contains_point(event.screen_offset)), None
        )


def _drag(stage: Stage, canvas: Canvas, event: events.MouseEvent) -> Drag:
    x, y = event.screen_offset - canvas.region.offset
    return Drag(stage, x, y, secondary=event.button == _RIGHT_BUTTON or event.ctrl)
