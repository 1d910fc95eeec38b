"""Drives the real app with Textual's Pilot, and reads what it shows."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from rules.seats.seat import HOST
from tracker.core.opening import open_save
from tracker.tui.app import Warledger


class Screen:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def ledger(self):
        return self.app.screen.opened._ledger

    @property
    def battle(self):
        return self.ledger.battle

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def canvas(self, name):
        screen = self.app.screen
        shown = [screen.status, screen.prompt, screen.keys, screen.popup, *screen.panes.visible]
        return next(canvas for canvas in shown if canvas.id == name)

    def pane(self, name):
        """What is on the screen where that canvas is."""
        return "\n".join(strip.text for strip in self.app.screen.render_lines(self.canvas(name).region))

    async def click(self, name, x, y):
        await self.pilot.click(offset=self.canvas(name).region.translate((x, y)).offset)

    def words(self, name):
        """A pane's text with its frame and line breaks taken out."""
        return " ".join(self.pane(name).translate(dict.fromkeys(map(ord, "│┃"))).split())

    async def press(self, *keys):
        """All at once, as keys typed ahead arrive."""
        for key in keys:
            character = key if len(key) == 1 else " " if key == "space" else None
            self.app.post_message(events.Key(_character_to_key(key) if len(key) == 1 else key, character))
        await self.pilot.pause()
        await self.pilot.pause()

    async def command(self, line):
        await self.press(":", *line, "enter")

    async def shows(self, text):
        for _ in range(200):
            if text in self.text:
                return True
            await asyncio.sleep(0.05)
        return False


@asynccontextmanager
async def tracker(save=None, replay_at=None, size=(80, 24), seat=HOST):
    async with Warledger(open_save(save, seat, watched=True) if save else None, replay_at).run_test(
        size=size, notifications=True
    ) as pilot:
        await pilot.pause()
        await pilot.pause()
        yield Screen(pilot)
