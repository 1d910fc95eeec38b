"""A Textual screen that paints canvases itself, and tells the mouse which one it is over.

With a widget for each pane, Textual's layout and messages took a third of the time from Enter to paint.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest
from operator import attrgetter
from typing import TypeVar

from textual import events
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from tracker.tui.drawing.canvas import Canvas, Click, Drag, Stage, Wheel
from tracker.tui.drawing.painter import Painter, Part
from tracker.tui.drawing.tones import BACKGROUNDS, COLOURED

Result = TypeVar("Result")

_RIGHT_BUTTON = 3


class Surface(Screen[Result]):
    COMPONENT_CLASSES = {*COLOURED, *BACKGROUNDS}  # noqa: RUF012 - Textual's own convention
    ALLOW_SELECT = False
    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self._canvases: Sequence[Canvas] = ()
        self._painted: list[tuple[Part, ...]] = []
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
        parts: list[list[Part]] = [[] for _ in range(height)]
        for canvas in self._canvases:
            x, y, columns, lines = canvas.region
            for row, line in zip(parts[y : y + lines], canvas.lines, strict=False):
                row.append((x, columns, tuple(line)))
        before, self._painted = self._painted, list(map(tuple, parts))
        changed = [old != new for old, new in zip_longest(before, self._painted)]
        if any(changed):
            self.refresh(*_bands(changed, width))

    def render_lines(self, crop: Region) -> list[Strip]:
        width = self.outer_size.width
        rows = (self._painted[y] if y < len(self._painted) else () for y in crop.line_range)
        strips = [self._painter.strip(row, width) for row in rows]
        return strips if crop.width == width else [strip.crop(*crop.column_span) for strip in strips]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._painter = Painter(self)
        self.refresh()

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
        at = event.screen_offset
        under = (canvas for canvas in self._canvases if canvas.region.contains_point(at))
        canvas = next(under, None)
        return canvas if canvas and self.get_widget_at(*at)[0] is self else None  # not through a notification


def _bands(changed: list[bool], width: int) -> Iterator[Region]:
    """A region for each run of changed rows."""
    top = 0
    for is_changed, run in groupby(changed):
        rows = len(list(run))
        if is_changed:
            yield Region(0, top, width, rows)
        top += rows


def _drag(stage: Stage, canvas: Canvas, event: events.MouseEvent) -> Drag:
    x, y = event.screen_offset - canvas.region.offset
    return Drag(stage, x, y, secondary=event.button == _RIGHT_BUTTON or event.ctrl)
