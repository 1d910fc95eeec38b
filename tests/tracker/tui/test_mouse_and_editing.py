"""What Textual's own widgets give: selecting text, dragging a scrollbar, and a whole line editor."""

import pytest
from textual import events

from tests.screen import tracker
from tracker.core.starting.examples import make_demo


@pytest.mark.parametrize("key", ["ctrl+c", "y"])
async def test_text_is_selected_by_a_drag_and_copied(hoth, warledger, key):
    warledger("do", hoth, "note the ford is deep")
    async with tracker(hoth) as screen:
        x, y = screen.find("ford is")
        await screen.drag((x, y), (x + 6, y))
        await screen.press(key)
        assert screen.app.clipboard == "ford is"
        assert screen.app.is_running


async def test_the_logs_scrollbar_drags_to_the_start_of_the_battle():
    async with tracker(make_demo("swm-mass"), size=(120, 40)) as screen:
        bar = screen.widget("log").vertical_scrollbar.region
        await screen.mouse(events.MouseDown, bar.x, bar.bottom - 1)
        await screen.mouse(events.MouseMove, bar.x, bar.y - 2)
        await screen.mouse(events.MouseUp, bar.x, bar.y - 2)
        assert await screen.shows("#1 ")


async def test_the_wheel_scrolls_the_units_and_leaves_the_selection():
    async with tracker(make_demo("swm-mass")) as screen:
        selected = screen.main.board.units.selected
        for _ in range(8):
            await screen.mouse(events.MouseScrollUp, 10, 5)
        assert "EMPIRE" in screen.pane("units")
        assert screen.main.board.units.selected == selected


@pytest.mark.parametrize(
    ("keys", "note"),
    [
        (["ctrl+w"], "one two"),
        (["ctrl+left", "ctrl+left", "ctrl+k"], "one"),
        (["ctrl+shift+left", "x"], "one two x"),
        (["shift+left", "shift+left", "ctrl+x", "home", "ctrl+v"], "eeone two thr"),
        (["home", "delete", "end", "backspace"], "ne two thre"),
    ],
)
async def test_a_field_has_the_usual_editing_keys(hoth, keys, note):
    async with tracker(hoth) as screen:
        await screen.press("N", *"one two three", *keys, "enter")
        assert screen.ledger.entry(1).lines[0].text == f"Note: {note}"


async def test_a_click_fills_in_a_target_and_another_ticks_a_box(hoth, warledger):
    warledger("do", hoth, "initiative first=empire")
    async with tracker(hoth) as screen:
        await screen.press("s")
        await screen.click_at(*screen.find("Gold  "))
        x, y = screen.find("Moved")
        await screen.click_at(x + 7, y)
        assert ": shoot alpha gold moved" in screen.text


async def test_a_double_click_on_a_unit_is_enter(hoth, warledger):
    warledger("do", hoth, "initiative first=empire")
    async with tracker(hoth) as screen:
        await screen.click_at(*screen.find("Beta"), times=2)
        assert screen.battle.units["beta"].activated


async def test_a_click_closes_a_notice_and_still_selects(hoth):
    async with tracker(hoth) as screen:
        await screen.press("u")
        await screen.click_at(*screen.find("Gold"))
        assert screen.app.screen is screen.main
        assert screen.main.board.units.selected.id == "gold"
