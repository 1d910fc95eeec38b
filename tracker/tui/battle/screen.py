"""The battle screen: hands keys and clicks to live play or to replay, and draws the result."""

import asyncio
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from textual.timer import Timer

from rules.seats.seat import HOST, SPECTATOR
from rules.state.display import Row
from rules.state.errors import NotUnderstood, WarledgerError
from rules.state.force import Force
from rules.state.phrases import listed
from saves.disk.locks import lock_of
from tracker.core.battle import OpenBattle
from tracker.core.opening import as_battle, open_save
from tracker.core.printing.safe import printable
from tracker.core.views.words import numbered
from tracker.tui.battle.board import Board
from tracker.tui.battle.controller import Controller
from tracker.tui.battle.inputs.map_cursor import MapCursor
from tracker.tui.battle.mouse import Mouse
from tracker.tui.battle.play import Play
from tracker.tui.battle.replay import Replay
from tracker.tui.battle.tiles import foot_rows
from tracker.tui.battle.top_bar import top_bar
from tracker.tui.drawing.canvas import Click, Drag, Wheel
from tracker.tui.drawing.lines import Span
from tracker.tui.drawing.pane import Pane
from tracker.tui.drawing.tiling import NARROW
from tracker.tui.drawing.tones import has_backgrounds
from tracker.tui.modes.mode import Popup, fitting_hints
from tracker.tui.modes.page import Confirmation
from tracker.tui.screen import DrawnScreen, ShowCampaign

_POLL_SECONDS = 0.05
_RECAP_AFTER_SECONDS = 24 * 60 * 60


class BattleScreen(DrawnScreen[None]):
    has_palette = True

    def __init__(
        self, opened: OpenBattle, rebound: Mapping[str, tuple[str, ...]], replay_at: int | None
    ) -> None:
        super().__init__()
        self.opened = opened
        self.panes = self.board = Board(opened)
        self._play = Play(opened, self.board, rebound)
        self.controller: Controller = self._play
        if replay_at is not None:
            self.controller = Replay(self._play, replay_at, can_resume=False)
        self._next_poll: asyncio.TimerHandle | None = None
        self._mouse = Mouse(self.board.map)
        self._autoplay: Timer | None = None

    def on_mount(self) -> None:
        self._poll()
        if self.opened.seat.id != SPECTATOR:
            # The lock's library is slow to load: neither the first frame nor the first step should wait for it.
            self.set_timer(_POLL_SECONDS * 4, partial(lock_of, self.opened.path.absolute()))
        with self._redrawing():
            self.controller.battle_changed()
            if self.controller is self._play:
                self._play.start()
            if self.opened.damage:
                self.controller.show_error(self.opened.damage)
            elif self.controller is self._play and not self.controller.mode and self._needs_recap():
                self.controller.act("recap")

    def _needs_recap(self) -> bool:
        """A scenario opens on its briefing, and a battle that has been left for long on where it stands."""
        if self.opened.view.scenario and not self.opened.step:
            return True
        idle_seconds = time.time() - self.opened.last_written / 1000
        return idle_seconds > _RECAP_AFTER_SECONDS and not self.opened.view.over

    def on_unmount(self) -> None:
        if self._next_poll:
            self._next_poll.cancel()
        self.controller.forget_luck()
        self._play.forget_luck()
        self._play.keep_place()
        self._play.server.stop()
        self.opened.close()

    def paste(self, text: str) -> None:
        with self._redrawing():
            if self.controller.mode:
                self.controller.mode.paste(text)

    def draw(self) -> None:
        with self._redrawing():
            pass

    def point_at(self, click: Click) -> None:
        controller, canvas = self.controller, click.canvas
        with self._redrawing():
            controller.notice = None
            if controller.mode and click.item:
                controller.mode.pick(click.item)
            elif controller.mode and canvas is self.popup:
                controller.mode.point_at(click.y)
            elif isinstance(controller, Replay) and canvas is self.prompt:
                controller.point_at(click.x, canvas.region.width)
            elif isinstance(canvas, Pane) and not controller.mode:
                self.board.point_at(canvas, click.y, click.item)
        acts = click.item or canvas in (self.board.units, self.board.log_pane)
        if click.double and acts and not controller.mode:
            self.perform("jump" if isinstance(controller, Replay) else "select")

    def drag(self, drag: Drag) -> None:
        with self._redrawing():
            self._mouse.handle(self.controller, drag)

    def wheel(self, wheel: Wheel) -> None:
        if wheel.canvas is self.popup and self.controller.mode:
            self.press(wheel.key, None)
        elif isinstance(wheel.canvas, Pane):
            with self._redrawing():
                wheel.canvas.move(wheel.rows)

    def perform(self, action: str) -> None:
        """Carries out an action that was chosen from the palette or by a double click."""
        with self._redrawing():
            self.controller.mode = self.controller.notice = None
            if self.controller.act(action):
                self._play.battle_changed()
            else:
                self._screen_action(action)

    def press(self, key: str, character: str | None) -> None:
        with self._redrawing():
            if action := self.controller.press(key, character):
                self._screen_action(action)
            if isinstance(self.controller, Replay) and (path := self.controller.branched):
                self.controller.branched = None
                branch = as_battle(open_save(path, watched=True), "branched")
                self.app.push_screen(BattleScreen(branch, self._play.rebound, None))

    def _screen_action(self, action: str) -> None:
        if action == "replay":
            missed = self._play.take_missed()
            step = self.opened.step - missed if missed else self.board.log_pane.step
            self.controller = replay = Replay(self._play, step, can_resume=True)
            replay.playing = bool(missed)
        elif action == "resume":
            self.controller.forget_luck()
            self.controller = self._play
            self.board.log_pane.cursor = None
        elif action == "build":
            from tracker.tui.builder.screen import BuilderScreen

            builder = BuilderScreen(self._play.reinforcements())
            self.app.push_screen(builder, self._send_in)
        elif action == "copy":
            step = self.board.log_pane.step
            texts = numbered(step, self.opened.log_step(step).full_texts)
            self.app.copy_to_clipboard("\n".join(map(printable, texts)))
            self.controller.message = f"Copied step {step}."
        elif action == "campaign":
            self._open_campaign()
        elif action == "palette":
            self.app.action_command_palette()
        elif action == "quit" and self.may_quit():
            self.leave()

    def _open_campaign(self) -> None:
        path = None if self.opened.seat.remote else self.opened.campaign_file()
        if path is None:
            lost = "is neither beside this battle nor in the data folder"
            raise NotUnderstood(
                f"Its campaign {'opens from the lobby' if self.opened.seat.remote else lost}."
            )
        if self.may_quit():
            self.post_message(ShowCampaign(path, HOST if self._play.seating.is_shared else self.opened.seat))

    def may_quit(self) -> bool:
        """Asks first if that would lose the battle or disconnect players. Quitting a second time confirms it."""
        guests = self._play.server.own_guests
        only_copy = self.opened.is_missing and not self.opened.seat.remote
        if not (guests or only_copy) or isinstance(self.controller.mode, Confirmation):
            return True
        title = "Players are connected"
        text = f"Leaving stops this tracker's server, and disconnects {listed(guests)}. Every step is saved."
        if only_copy:
            title, text = "Not saved", "The save has been deleted or moved, and has not been written again."
        key, rows = self.controller.keymap.key("quit") or "enter", [Row("", text, "warn")]
        self.controller.mode = Confirmation(title, rows, key, "Leave", self.leave)
        self.draw()
        return False

    def _send_in(self, force: Force | None) -> None:
        with self._redrawing():
            if force:
                self._play.send_in(force)

    def _poll(self) -> None:
        """Watches for other programs' changes. A Textual timer's messages would cost an idle tracker far more."""
        is_due = (
            self.controller is self._play and not self._play.is_reading and self._play.opponent.is_ready()
        )
        if is_due or self.opened.has_changed() or self._play.has_news() or self.controller.has_news():
            self.call_later(self._catch_up)
        self._play.keep_place()
        self._next_poll = asyncio.get_running_loop().call_later(_POLL_SECONDS, self._poll)

    def _catch_up(self) -> None:
        with self._redrawing():
            self._play.show_arrivals()
            revision = self.opened.revision
            try:
                self.opened.refresh()
                if self.controller is self._play and not self._play.is_reading:
                    self._play.opponent.take_step()
            finally:
                # A player who is replaying is still called to his turn.
                for controller in {self.controller, self._play} if self.opened.revision != revision else ():
                    controller.battle_changed()

    def _tick(self) -> None:
        self._autoplay = None
        with self._redrawing():
            if isinstance(self.controller, Replay) and self.controller.playing:
                self.controller.tick()

    @contextmanager
    def _redrawing(self) -> Iterator[None]:
        """Redraws after the block. Any read can find the save unreadable, which is shown as a notice."""
        try:
            yield
        except WarledgerError as error:
            self.controller.show_error(error)
        strip = None
        try:
            strip = self.strip_of(self.controller.mode, foot_rows(self.room))
            self._draw_panes(strip)
        except WarledgerError as error:
            if not self.controller.notice:
                self.controller.show_error(error)
        self.finish_drawing(
            self.controller.mode, self.controller.notice and self.controller.notice[:2], strip
        )
        if self._play.ring:
            self._play.ring = False
            self.app.bell()
        if isinstance(self.controller, Replay) and self.controller.playing and not self._autoplay:
            self._autoplay = self.set_timer(self.controller.seconds_a_step, self._tick)

    def _unread_mark(self) -> list[Span]:
        unread, key = len(self.opened.unread()), self.controller.keymap.key("chat")
        return [Span(f" {unread} unread {key} ", "warn reverse strong", key), Span(" ")] if unread else []

    def _draw_panes(self, strip: Popup | None) -> None:
        controller, mode, width = self.controller, self.controller.mode, self.room.width
        shown = controller.shown_step()
        self.board.units.follow(shown.battle)
        overlay = mode.overlay() if isinstance(mode, MapCursor) else None
        form_rows = len(strip.lines) + 2 if strip else 0
        card_key = controller.keymap.key("card")
        self.board.draw(shown, self.room, card_key, overlay, form_rows, coloured=has_backgrounds(self))
        refused = controller.notice and controller.notice.way_out
        hints = controller.hints()
        if width < NARROW and not refused:
            hints[:0] = controller.hints_for({"next_pane": "Pane"})
        self.draw_bars(
            top_bar(shown.battle, [*self._unread_mark(), controller.status()], width),
            mode.prompt(width) if mode else controller.prompt(width),
            mode.hints(width) if mode and not refused else fitting_hints(hints, width),
        )
