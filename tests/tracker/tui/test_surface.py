"""Painting canvases on one screen, and telling the mouse which one it is over."""

from contextlib import asynccontextmanager

from textual import events
from textual.geometry import Region

from tests.screen import Screen
from tracker.tui.app import Warledger
from tracker.tui.drawing.canvas import Canvas, Click, Drag, Wheel
from tracker.tui.drawing.lines import Span
from tracker.tui.drawing.surface import Surface


class Recording(Surface):
    def __init__(self):
        super().__init__()
        self.heard = []
        self.click = self.wheel = self.drag = self.heard.append


def canvas(region, *lines):
    made = Canvas("any")
    made.region = Region(*region)
    made.show([[Span(line)] if isinstance(line, str) else line for line in lines])
    return made


@asynccontextmanager
async def painted(*canvases, size=(12, 2)):
    async with Warledger(first=Recording()).run_test(size=size, notifications=True) as pilot:
        pilot.app.screen.paint(canvases)
        await pilot.pause()
        yield Screen(pilot)


async def mouse(screen, *steps, button=1):
    for kind, x, y in steps:
        screen.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))
        await screen.press()


def styles(screen):
    return [
        segment.style
        for segment in screen.app.screen.render_lines(Region(0, 0, 12, 1))[0]
        for _ in segment.text
    ]


async def test_lines_are_padded_or_cut_to_their_canvas_and_gaps_are_blank():
    async with painted(canvas((7, 0, 4, 2), "abcdef", "g"), canvas((0, 0, 5, 1), "hi", "unseen")) as screen:
        assert screen.text.splitlines() == ["hi     abc… ", "       g    "]


async def test_the_first_canvas_covers_others_even_through_a_wide_letter():
    panes = canvas((0, 0, 4, 2), "left", "left"), canvas((4, 0, 8, 2), "一二三四", "一二三四")
    async with painted(canvas((0, 1, 7, 1), "popup.."), *panes) as screen:
        assert screen.text.splitlines() == ["left一二三四", "popup.. 三四"]
        screen.app.screen.paint(panes)
        assert screen.text.splitlines() == ["left一二三四", "left一二三四"]


async def test_only_the_rows_that_changed_are_sent_again(monkeypatch):
    pane, sent = canvas((0, 0, 12, 6), *"abcdef"), []
    async with painted(pane, size=(12, 6)) as screen:
        monkeypatch.setattr(screen.app, "_display", lambda _, update: sent.extend(update.spans))
        pane.show([[Span(letter)] for letter in "aBCdeF"])
        screen.app.screen.paint([pane])
        await screen.press()
        assert sent == [(1, 0, 12), (2, 0, 12), (5, 0, 12)]
        assert screen.text.split() == list("aBCdeF")


async def test_control_characters_never_reach_the_terminal():
    async with painted(canvas((0, 0, 12, 1), "a\x1b[2Jb\nc")) as screen:
        assert screen.text.splitlines()[0] == "a�[2Jb c    "


async def test_a_blank_keeps_its_own_background_and_takes_no_underline():
    tones = ("reverse", "underline", "field", "good")
    line = [span for tone in tones for span in (Span("x", tone), Span(" "))]
    async with painted(canvas((0, 0, 12, 1), line)) as screen:
        blanks, paper = styles(screen)[1:8:2], styles(screen)[-1].bgcolor
        assert [(each.bgcolor, each.reverse, each.underline) for each in blanks] == [(paper, None, None)] * 4
        assert styles(screen)[4].bgcolor != paper


async def test_a_change_of_theme_repaints_what_has_not_changed():
    async with painted(canvas((0, 0, 12, 1), "text")) as screen:
        assert sum(styles(screen)[0].bgcolor.triplet) < 100
        screen.app.theme = "textual-light"
        await screen.press()
        assert sum(styles(screen)[0].bgcolor.triplet) > 600


async def test_clicks_and_the_wheel_go_to_the_canvas_in_front():
    popup, pane = (
        canvas((0, 1, 6, 1), ""),
        canvas((4, 0, 8, 2), "", [Span("abc"), Span("d", "", "k", "unit")]),
    )
    async with painted(popup, pane) as screen:
        await screen.pilot.click(offset=(5, 1))
        await screen.pilot.click(offset=(7, 1))
        await mouse(screen, (events.MouseScrollUp, 5, 0), (events.MouseScrollDown, 0, 0))
        assert screen.app.screen.heard == [
            Click(popup, 5, 0, False, "", ""),
            Click(pane, 3, 1, False, "k", "unit"),
            Wheel(pane, -1),
        ]


async def test_a_drag_stays_with_its_canvas_and_clicks_nothing_where_it_ends():
    units, table = canvas((0, 0, 4, 2)), canvas((4, 0, 8, 2))
    table.takes_drags = True
    async with painted(units, table) as screen:
        await mouse(screen, (events.MouseDown, 6, 0), (events.MouseMove, 1, 1), button=3)
        assert table.is_held
        await mouse(screen, (events.MouseUp, 1, 1), (events.MouseMove, 6, 1), button=3)
        assert not table.is_held
        assert screen.app.screen.heard == [
            Drag("down", 2, 0, True),
            Drag("dragged", -3, 1, True),
            Drag("up", -3, 1, True),
        ]


async def test_a_click_on_a_notification_does_not_reach_the_pane_behind_it():
    async with painted(canvas((0, 0, 80, 24)), size=(80, 24)) as screen:
        screen.app.notify("A warning")
        assert await screen.shows("A warning")
        x, y = screen.app.screen.query_one("Toast").region.offset
        await mouse(screen, (events.MouseDown, x + 2, y + 1), (events.MouseUp, x + 2, y + 1))
        assert "A warning" not in screen.text
        assert screen.app.screen.heard == []
