"""Gives the screens their keys and clicks one at a time, so that what is typed ahead goes where it was meant.

Textual sends each key to whatever has the focus as the key arrives, but moves the focus some time after the
key that asks for that. Over a slow link, `:next` would then remove a casualty by its `x`.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from typing import Protocol, cast

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.keys import _character_to_key
from textual.widget import Widget

Input = events.InputEvent | events.Paste

_CONTROL_KEYS = {"\n": "enter", "\r": "enter", "\t": "tab", "\x1b": "escape", "\x7f": "backspace"}


class Keyboard:
    def __init__(self, app: App[None], deliver: Callable[[Input], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._waiting = deque[Input]()
        self._has_input, self._is_idle = asyncio.Event(), asyncio.Event()
        self._needs_paint = False

    def add(self, event: Input) -> None:
        """Queues what the terminal has sent."""
        last = self._waiting[-1] if self._waiting else None
        if isinstance(event, events.MouseMove) and isinstance(last, events.MouseMove):
            self._waiting.pop()
        self._waiting.append(event)
        self._wake()

    def put_first(self, keys: Iterable[Input]) -> None:
        """Queues keys ahead of any that are waiting, as a paste or a click on a key's hint does."""
        self._waiting.extendleft(reversed(list(keys)))
        self._wake()

    def pass_on(self, event: events.Key) -> None:
        """Sends the key again, to whatever has the focus once the widget that got it has given way."""
        event.stop()
        event.prevent_default()
        self.put_first([events.Key(event.key, event.character)])

    def wait_for_paint(self) -> None:
        """Holds the next key until the screen is laid out, for when what it does depends on a pane's size."""
        self._needs_paint = True

    async def caught_up(self) -> None:
        """Returns once every key so far has had its effect."""
        await self._is_idle.wait()

    async def run(self) -> None:
        while True:
            await self._settle()
            if not self._waiting:
                self._has_input.clear()
                self._is_idle.set()
                await self._has_input.wait()
                if self._is_busy() or not self._waiting:  # another player's step may be opening a question
                    continue
            # A key stops rising at whatever made it, and must reach the app for any binding to work.
            await self._deliver(self._waiting.popleft().set_sender(self._app))

    def _wake(self) -> None:
        self._is_idle.clear()
        self._has_input.set()

    async def _settle(self) -> None:
        """Waits until no widget has anything left to do."""
        app = self._app
        quiet_passes = 0
        while quiet_passes < 2:  # in the first, a widget may be in the middle of a message
            await asyncio.sleep(0)  # as the app closes, nothing below waits, and it could never finish
            # A key travels from the focused widget up to the app, and so does whatever it sets off.
            for node in (app.focused or app.screen).ancestors_with_self:
                await _catch_up(node)
            if self._needs_paint:
                self._needs_paint = False
                await _catch_up(app.screen, after_paint=True)
            quiet_passes = 0 if self._is_busy() else quiet_passes + 1

    def _is_busy(self) -> bool:
        app = self._app
        widgets = (
            widget
            for screen in app.screen_stack[-2:]
            for widget in screen.walk_children(Widget, with_self=True)
        )
        return bool(app.message_queue_size) or any(
            widget.message_queue_size or not widget.is_mounted for widget in widgets
        )


async def _catch_up(node: DOMNode, *, after_paint: bool = False) -> None:
    """Waits until the node has dealt with the messages that it has now, or has been removed."""
    done = asyncio.Event()
    is_sent = node.call_after_refresh(done.set) if after_paint else node.call_later(done.set)
    while is_sent and node.is_running and not done.is_set():
        await asyncio.sleep(0)


class _HasKeyboard(Protocol):
    keyboard: Keyboard


def keyboard_of(node: DOMNode) -> Keyboard:
    return cast(_HasKeyboard, node.app).keyboard


def keys_of(text: str) -> list[events.Key]:
    """The keys that would type the text."""
    return [key_named(_CONTROL_KEYS.get(character, character)) for character in text.replace("\r\n", "\n")]


def key_named(name: str) -> events.Key:
    """The key with that name, as in "x", "space" or "ctrl+p"."""
    character = " " if name == "space" else name if len(name) == 1 else None
    return events.Key(_character_to_key(character) if character else name, character)


def typed(event: events.Key) -> str:
    """The character that the key prints, if any."""
    return event.character if event.character and event.is_printable else ""
