"""A part of the screen that shows plain lines, and what the mouse can do to one."""

from typing import Literal, NamedTuple

from textual.geometry import Region

from tracker.tui.drawing.lines import Line, Span, length

Stage = Literal["down", "dragged", "up"]  # of the button


class Canvas:
    frame_rows = 0  # above its first line
    takes_drags = False  # if so, it is told of the button's every move, and of no clicks
    is_held = False  # whether it is being dragged

    def __init__(self, id: str) -> None:
        self.id = id
        self.region = Region()  # on the screen
        self.lines: list[Line] = []

    def show(self, lines: list[Line]) -> None:
        self.lines = lines

    def span_at(self, x: int, y: int) -> Span:
        line = self.lines[y] if y < len(self.lines) else []
        return next((span for count, span in enumerate(line, 1) if length(line[:count]) > x), Span(""))


class Click(NamedTuple):
    canvas: Canvas
    x: int
    y: int  # from its first line, inside any frame
    double: bool
    key: str  # of the hint that was clicked, if any
    item: str  # the unit or field that was clicked, if any


class Wheel(NamedTuple):
    canvas: Canvas
    rows: int

    @property
    def key(self) -> str:
        return "down" if self.rows > 0 else "up"


class Drag(NamedTuple):
    stage: Stage
    x: int  # from the corner of the canvas on which the button went down
    y: int
    secondary: bool  # with the right button, or with Ctrl
