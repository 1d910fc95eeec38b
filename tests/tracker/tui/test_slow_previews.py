from threading import Event

from tracker.tui.battle.inputs import background

from rules.play import game
from tests.screen import tracker


async def test_keys_work_while_a_preview_is_worked_out(warledger, hoth, monkeypatch):
    finish, preview = Event(), game.preview
    monkeypatch.setattr(game, "preview", lambda *given: finish.wait(30) and preview(*given))
    monkeypatch.setattr(background, "PATIENCE", 0)
    warledger("do", "hoth", "initiative first=empire")
    async with tracker(hoth) as screen:
        await screen.press("s", "9")
        assert "Working it out…" in screen.text
        await screen.press("escape", "x")
        assert "saved · step 2" in screen.text
        await screen.press("s", "9")
        finish.set()
        assert await screen.shows("fall")
