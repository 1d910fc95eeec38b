"""A screen of canvases with one key queue: a status bar, its panes, a prompt, a key bar, and a popup over them."""

from pathlib import Path
from typing import TypeVar

from textual import events
from textual.geometry import Region, Size
from textual.message import Message

from rules.seats.seat import Seat
from tracker.tui.drawing.canvas import Canvas, Click
from tracker.tui.drawing.lines import Line, toned
from tracker.tui.drawing.pane import Pane
from tracker.tui.drawing.surface import Surface
from tracker.tui.drawing.tiling import Tiled
from tracker.tui.modes.mode import Mode, Popup, error_popup

Result = TypeVar("Result")

_PAGE_WIDTH = 127
_POPUP_FRAME = (3, 2)


class ShowCampaign(Message):
    """Asks the app for a campaign's screen, which a battle's screen can't import."""

    def __init__(self, path: Path, seat: Seat) -> None:
        super().__init__()
        self.path, self.seat = path, seat


class DrawnScreen(Surface[Result]):
    has_prompt = True
    has_palette = False  # of its own, in place of Textual's
    panes: Tiled  # set by each screen

    def __init__(self) -> None:
        super().__init__()
        self.status, self.prompt, self.keys = map(Canvas, ("status", "prompt", "keys"))
        self.popup = Pane("popup")
        self.popup.heavy, self.popup.indent = True, 1

    def press(self, key: str, character: str | None) -> None:
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        pass

    def click(self, click: Click) -> None:
        if click.key:
            self.press(click.key, click.key if len(click.key) == 1 else None)
        else:
            self.point_at(click)

    def point_at(self, click: Click) -> None:
        """Handles a click on anything but a key's hint."""

    def may_quit(self) -> bool:
        return True

    def leave(self, result: Result | None = None) -> None:
        """Goes back to the screen before, or quits if there is none."""
        if self.app.screen_stack[0] is self:
            self.app.exit()
        elif self.is_active:
            self.dismiss(result)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        if not self.is_active:  # typed ahead, after the key that opened or closed a screen
            self.app.screen.post_message(events.Key(event.key, event.character))
            return
        # Escape and a letter, close together, arrive so.
        if event.key.startswith("alt+") and event.is_printable:
            self.press("escape", None)
            self.press(event.character or "", event.character)
            return
        self.press(event.key, event.character if event.is_printable else None)

    def on_paste(self, event: events.Paste) -> None:
        self.paste(event.text)
        self.draw()

    def on_resize(self) -> None:
        self.draw()

    @property
    def _bars(self) -> list[Canvas]:
        return [self.status, self.prompt, self.keys] if self.has_prompt else [self.status, self.keys]

    @property
    def room(self) -> Size:
        """The size that is left for the panes, between the bars."""
        width, height = self.app.size
        return Size(width, max(height - len(self._bars), 0))

    @property
    def popup_room(self) -> Size:
        return Size(max(self.room.width - _POPUP_FRAME[0], 1), max(self.room.height - _POPUP_FRAME[1], 1))

    def strip_of(self, mode: Mode | None, height: int) -> Popup | None:
        """The mode's strip, if it has one, made at least as tall as the pane that it covers."""
        (width, most), rows = self.popup_room, height - _POPUP_FRAME[1]
        strip = mode.strip(width, rows, most) if mode else None
        return strip and strip._replace(lines=[*strip.lines, *([] for _ in range(rows - len(strip.lines)))])

    def draw_bars(self, status: Line, prompt: Line, keys: Line) -> None:
        width, height = self.app.size
        self.status.region = Region(0, 0, width, 1)
        self.prompt.region = Region(0, max(height - 2, 0), width, 1)
        self.keys.region = Region(0, max(height - 1, 0), width, 1)
        self.status.show([toned(status, "bar")])
        self.prompt.show([prompt])
        self.keys.show([keys])

    def finish_drawing(
        self, mode: Mode | None, notice: tuple[str, str] | None, strip: Popup | None = None
    ) -> None:
        """Paints the bars and the panes, with any popup over them.

        `notice` is a title and a text, and is shown in place of the mode's popup or strip.
        """
        width, height = self.popup_room
        width = width if strip and not notice else min(width, _PAGE_WIDTH)
        popup = (
            error_popup(*notice, width, height) if notice else strip or (mode and mode.popup(width, height))
        )
        canvases = [*self._bars, *self.panes.visible]
        if popup:
            rows = len(popup.lines) + _POPUP_FRAME[1]
            top = max(self.room.height + 1 - rows, 0)
            self.popup.region = Region(0, top, width + _POPUP_FRAME[0], rows)
            self.popup.show(popup.lines, popup.position, title=popup.title, subtitle=popup.subtitle)
            canvases.insert(0, self.popup)
        self.paint(canvases)
        if mode and mode.to_copy:
            self.app.copy_to_clipboard(mode.to_copy)
            mode.to_copy = ""
