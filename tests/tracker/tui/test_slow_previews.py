from threading import Event

from rules.play import game
from tests.screen import tracker
from tracker.tui.keyboard import keys_of


async def test_keys_work_while_a_preview_is_worked_out(warledger, hoth, monkeypatch):
    finish, preview = Event(), game.preview
    monkeypatch.setattr(game, "preview", lambda *given: finish.wait(30) and preview(*given))
    warledger("do", "hoth", "initiative first=empire")
    async with tracker(hoth) as screen:
        screen.app.keyboard.put_first(keys_of("s9"))
        assert await screen.shows("Working it out…")
        await screen.press("escape", "x")
        assert "saved · step 2" in screen.text
        screen.app.keyboard.put_first(keys_of("s9"))
        finish.set()
        assert await screen.shows("fall")
