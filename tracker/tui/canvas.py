"""A widget of plain lines that repaints only the rows that changed, with no new layout."""

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.cache import LRUCache
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tracker.tui.lines import Line, clipped, length
from tracker.views.safe import printable

# A tone's colour is the screen's component class of the same name, set in style.tcss.
COLOURED = ("plain", "good", "bad", "warn", "quiet", "label", "key")
BACKGROUNDS = ("selected", "bar")
_ATTRIBUTES = {"strong": Style(bold=True), "reverse": Style(reverse=True), "underline": Style(underline=True)}


class Canvas(Widget):
    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, canvas: "Canvas", x: int, y: int, key: str, double: bool) -> None:
            super().__init__()
            self.canvas, self.x, self.y, self.key, self.double = canvas, x, y, key, double

    class Wheeled(Message):
        def __init__(self, canvas: "Canvas", rows: int) -> None:
            super().__init__()
            self.canvas, self.rows = canvas, rows

    class Resized(Message):
        pass

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._lines: list[Line] = []
        self._tones: dict[str, Style] = {}
        self._strips = LRUCache[tuple[Line, int], Strip](256)
        self._captions = ("", "")

    def show(self, lines: list[Line]) -> None:
        old, self._lines = self._lines, lines
        width = self.size.width
        rows = range(max(len(old), len(lines)))
        if changed := [Region(0, y, width, 1) for y in rows if old[y : y + 1] != lines[y : y + 1]]:
            self.refresh(*changed)

    def caption(self, title: str, subtitle: str = "") -> None:
        if (title, subtitle) != self._captions:
            self._captions = (title, subtitle)
            self.border_title = Content(printable(title))
            self.border_subtitle = Content(printable(subtitle))

    def render_line(self, y: int) -> Strip:
        line = tuple(self._lines[y]) if y < len(self._lines) else ()
        key = (line, self.size.width)
        if key not in self._strips:  # a pane that scrolls shows the same lines in other rows
            safe = clipped([span._replace(text=printable(span.text)) for span in line], key[1])
            segments = [Segment(span.text, self._style(span.tone)) for span in safe if span.text]
            self._strips[key] = Strip(segments, key[1])
        return self._strips[key]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._tones.clear()
        self._strips.clear()

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def on_click(self, event: events.Click) -> None:
        x, y = event.offset - self.gutter.top_left
        line = self._lines[y] if 0 <= y < len(self._lines) else []
        key = next((span.click for count, span in enumerate(line, 1) if length(line[:count]) > x), "")
        self.post_message(self.Clicked(self, x, y, key, event.chain == 2))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Wheeled(self, 1))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Wheeled(self, -1))

    def _style(self, tones: str) -> Style:
        if tones not in self._tones:
            style = self.screen.get_component_rich_style("plain")
            for tone in tones.split():
                if tone in _ATTRIBUTES:
                    style += _ATTRIBUTES[tone]
                elif tone in BACKGROUNDS:
                    style += Style(bgcolor=self.screen.get_component_rich_style(tone).bgcolor)
                else:
                    style += self.screen.get_component_rich_style(tone)
            self._tones[tones] = style
        return self._tones[tones]
