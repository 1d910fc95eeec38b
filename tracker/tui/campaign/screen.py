"""The campaign screen: hands keys and clicks to its controller, and draws the result."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from rules.state.errors import WarledgerError
from rules.state.force import Force
from tracker.core.campaign import OpenCampaign
from tracker.tui import keys
from tracker.tui.battle.notices import notice_of
from tracker.tui.battle.screen import BattleScreen
from tracker.tui.battle.tiles import foot_rows
from tracker.tui.campaign.board import CampaignBoard
from tracker.tui.campaign.controller import CampaignController
from tracker.tui.drawing.canvas import Click, Wheel
from tracker.tui.drawing.lines import Line, Span, spread
from tracker.tui.drawing.pane import Pane
from tracker.tui.modes.mode import fitting_hints
from tracker.tui.screen import DrawnScreen

_POLL_SECONDS, _POLLS_TO_A_LOOK = 0.25, 12  # its battles' files are looked at less often than its own
_FOR_AN_ARMY = {"form_refill": "Refill", "form_promote": "Promote", "shop": "Buy", "form_merge": "Merge"}
_FOR_THE_CLUB = {"pair": "Pair", "form_fight": "Fight", "form_result": "Result", "form_pay": "Pay"}


class CampaignScreen(DrawnScreen[None]):
    def __init__(self, opened: OpenCampaign, rebound: Mapping[str, tuple[str, ...]]) -> None:
        super().__init__()
        self.opened, self._rebound = opened, rebound
        self.panes = self.board = CampaignBoard(opened)
        self.controller = CampaignController(opened, self.board, rebound)
        self._polls = 0

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self._poll)
        with self._redrawing():
            if self.opened.damage:
                raise self.opened.damage

    def on_unmount(self) -> None:
        self.opened.close()

    def come_back(self, _: object = None) -> None:
        """Takes over again from a battle's screen. If a battle has ended, it shows what that changes."""
        with self._redrawing():
            self.opened.refresh()
            self.board.look_again()
            if (thing := self.board.view.next_thing) and thing.action == "collect":
                self.controller.offer_collecting()

    def press(self, key: str, character: str | None) -> None:
        with self._redrawing():
            action = self.controller.press(key, character)
            path, self.controller.to_open = self.controller.to_open, None
            if path:
                self.app.push_screen(
                    BattleScreen(self.opened.open_battle(path), self._rebound, None), self.come_back
                )
            elif action == "build":
                self._build()
            elif action == "quit":
                self.leave()

    def paste(self, text: str) -> None:
        with self._redrawing():
            if self.controller.mode:
                self.controller.mode.paste(text)

    def point_at(self, click: Click) -> None:
        mode = self.controller.mode
        with self._redrawing():
            if mode:
                mode.pick(click.item)
            elif isinstance(click.canvas, Pane) and click.canvas in self.board.order:
                self.board.current = click.canvas
                click.canvas.point_at(click.y)
        if click.double and not mode:
            self.press("enter", None)

    def wheel(self, wheel: Wheel) -> None:
        if self.controller.mode:
            self.press(wheel.key, None)
        elif isinstance(wheel.canvas, Pane):
            with self._redrawing():
                wheel.canvas.move(wheel.rows)

    def draw(self) -> None:
        with self._redrawing():
            pass

    def _build(self) -> None:
        from tracker.tui.builder.screen import BuilderScreen

        def buy(force: Force | None) -> None:
            with self._redrawing():
                if force:
                    self.controller.buy(force)

        draft = self.opened.draft_for(self.controller.buyer)
        self.app.push_screen(BuilderScreen(draft, remote=self.opened.seat.remote), buy)

    def _poll(self) -> None:
        self._polls += 1
        if not self.is_active:
            return
        controller, fixtures = self.controller, self.board.view.fixtures.values()
        is_time = self._polls % _POLLS_TO_A_LOOK == 0 and not all(each.has_result for each in fixtures)
        has_news = controller.runner.has_news() or (controller.mode and controller.mode.has_news())
        if is_time or has_news or self.opened.has_changed():
            with self._redrawing():
                self.opened.refresh()
                if is_time:
                    self.board.look_again()

    @contextmanager
    def _redrawing(self) -> Iterator[None]:
        controller = self.controller
        try:
            yield
            if self.board.revision != self.opened.revision:
                self.board.look_again()
        except WarledgerError as error:
            controller.notice = notice_of(self.opened.refused(error), self.opened.seen)
        mode, notice, width = controller.mode, controller.notice, self.room.width
        strip = self.strip_of(mode, foot_rows(self.room))
        self.board.follow()
        self.board.draw(self.room, len(strip.lines) + 2 if strip else 0)
        hints = (
            mode.hints(width)
            if mode and not (notice and notice.way_out)
            else fitting_hints(self._hints(), width)
        )
        self.draw_bars(self._status(width), mode.prompt(width) if mode else self._prompt(), hints)
        self.finish_drawing(mode, notice and notice[:2], strip)

    def _status(self, width: int) -> Line:
        opened, view = self.opened, self.board.view
        state = "DAMAGED, read-only" if opened.damage else "saved" if opened.is_saved else "NOT SAVED"
        left = [Span(f" {view.name}", "label strong"), Span(f" · Night {view.night}", "strong")]
        right = [Span(f" {state} · step {view.step} ", "quiet" if state == "saved" else "bad strong")]
        if unread := opened.unread():
            right.insert(0, Span(f" {len(unread)} unread ", "warn reverse strong"))
        return spread(left, right, width)

    def _prompt(self) -> Line:
        controller, key = self.controller, self.controller.keymap.key("due")
        if controller.message:
            return [Span(f" {controller.message}", "warn")]
        thing = self.board.view.next_thing
        return [Span(f" {key} ", "key", key), Span(thing.text, "strong", key)] if thing else []

    def _hints(self) -> list[tuple[str, str]]:
        keymap, notice = self.controller.keymap, self.controller.notice
        if notice and notice.way_out:
            return [(keymap.key("overrule"), "Overrule"), ("esc", "Accept")]
        own = _FOR_AN_ARMY if self.board.current is self.board.army else {"select": "Open", **_FOR_THE_CLUB}
        if self.board.current is self.board.log_pane:
            own = {"select": "Open", **keys.AMENDING}
        labels = {"next_pane": "Pane", **own, "undo": "Undo", "quit": "Leave", "help": "Help"}
        return [(key, label) for action, label in labels.items() if (key := keymap.key(action))]
