"""Opens the app on the force builder."""

from contextlib import asynccontextmanager

from tests.screen import Screen
from tracker.core.library.drafts import ForceDraft
from tracker.tui.app import Warledger
from tracker.tui.builder.screen import BuilderScreen


@asynccontextmanager
async def builder(draft=None, size=(80, 24), **options):
    app = Warledger(first=BuilderScreen(draft or ForceDraft.blank(), **options))
    async with app.run_test(size=size) as pilot:
        screen = Screen(pilot)
        await screen.send()
        yield screen
