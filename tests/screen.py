"""Drives the real app with Textual's Pilot, and reads what it shows."""

import asyncio
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events

from rules.seats.seat import HOST
from tracker.core.opening import open_save
from tracker.tui.app import Warledger
from tracker.tui.keyboard import key_named
from tracker.tui.widgets.errors import main_screen
from tracker.tui.widgets.work import PREVIEWS

_CLICK = (events.MouseDown, events.MouseUp)


def _is_dirty(screen):
    # Under a dialog, each of Textual's repaints asks for another, so that would never settle.
    needs = (screen._layout_required, screen._scroll_required, screen._repaint_required and screen.is_active)
    return any(needs) or bool(screen._dirty_widgets or screen._callbacks)


class Screen:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def main(self):
        """The screen that is in view, under any dialogs."""
        return main_screen(self.app)

    @property
    def ledger(self):
        return self.main.opened._ledger

    @property
    def battle(self):
        return self.ledger.battle

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    def widget(self, name):
        """The widget with that id. "popup" is whatever dialog or panel is open, and "prompt" the row over the keys."""
        selector = {"popup": "#frame, Panel", "prompt": "#guide"}.get(name, f"#{name}")
        return next(each for screen in (self.app.screen, self.main) for each in screen.query(selector))

    def pane(self, name):
        """What is on the screen where that widget is."""
        x, y, width, height = self.widget(name).region
        return "\n".join(strip.crop(x, x + width).text for strip in self.strips[y : y + height])

    def words(self, name):
        """A pane's text with its frame, scrollbar and line breaks taken out."""
        return " ".join(self.pane(name).translate(dict.fromkeys(map(ord, "│┃▁▂▃▄▅▆▇"))).split())

    def find(self, text):
        """The column and row at which the text first shows."""
        rows = self.text.splitlines()
        y = next(y for y, row in enumerate(rows) if text in row)
        return cell_len(rows[y].partition(text)[0]), y

    async def mouse(self, kind, x, y, button=1):
        await self.send(kind(None, x, y, 0, 0, button, False, False, False, x, y))

    async def click_at(self, x, y, times=1):
        for _ in range(times):
            await self.send(*(kind(None, x, y, 0, 0, 1, False, False, False, x, y) for kind in _CLICK))

    async def click(self, name, x, y):
        await self.click_at(*self.widget(name).region.translate((x, y)).offset)

    async def drag(self, start, end):
        for kind, at in ((events.MouseDown, start), (events.MouseMove, end), (events.MouseUp, end)):
            await self.mouse(kind, *at)

    async def press(self, *keys):
        """All at once, as keys typed ahead arrive."""
        await self.send(*map(key_named, keys))

    async def paste(self, text):
        await self.send(events.Paste(text))

    async def send(self, *inputs):
        """Returns once they have had their effect, and the previews have come, and all that is painted."""
        for each in inputs:
            self.app.keyboard.add(each)
        while await self.catch_up():
            if any(worker.group == PREVIEWS for worker in self.app.workers):
                await asyncio.sleep(0.001)
            elif not self.paint():
                return

    async def catch_up(self):
        """Waits until no widget has anything left to do. Returns False if the app has ended."""
        app = self.app
        app.keyboard.put_first([])
        while app.is_running and not (app._exit or app._exception):
            if app.keyboard._is_idle.is_set():
                return True
            await asyncio.sleep(0)
        return False

    def paint(self):
        """Paints at once, where Textual would wait for the next frame. Returns True if there was any need."""
        waiting = [screen for screen in self.app.screen_stack[-3:] if screen.is_current and _is_dirty(screen)]
        for screen in waiting:
            screen._on_timer_update()
        return bool(waiting)

    async def command(self, line):
        await self.press(":", *line, "enter")

    async def shows(self, text):
        for _ in range(200):
            while await self.catch_up() and self.paint():
                pass
            if text in self.text:
                return True
            await asyncio.sleep(0.05)
        return False


@asynccontextmanager
async def tracker(save=None, replay_at=None, size=(80, 24), seat=HOST):
    async with Warledger(open_save(save, seat, watched=True) if save else None, replay_at).run_test(
        size=size, notifications=True
    ) as pilot:
        screen = Screen(pilot)
        await screen.send()
        yield screen
