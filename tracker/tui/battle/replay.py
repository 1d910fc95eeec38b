"""Replay: the same panes, read-only, at any step."""

import re
from collections.abc import Mapping

from textual import events
from textual.content import Content
from textual.geometry import clamp
from textual.timer import Timer

from rules.state.errors import NotUnderstood
from rules.state.phrases import in_points, quoted
from saves.disk.paths import free_path
from saves.library.folders import save_path
from tracker.core.battle import OpenBattle
from tracker.tui import keys
from tracker.tui.battle.panes.shown_step import ShownStep
from tracker.tui.battle.screen import BattleScreen
from tracker.tui.dialogs.question import Question
from tracker.tui.drawing.hints import Hint
from tracker.tui.drawing.text import BLANK, line
from tracker.tui.drawing.tones import Span
from tracker.tui.keyboard import typed
from tracker.tui.screen import OpenSaveAt
from tracker.tui.widgets.errors import showing_errors

_SPEEDS = (0.5, 1, 2, 5, 10)  # steps a second
_LABEL = 22  # cells to the left of the position bar
_CHANCE = 10  # and to its right, on a map
_REVIEWED_UNASKED = 2000  # steps; reviewing more would slow the replay, so that waits for its key
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


class ReplayScreen(BattleScreen):
    def __init__(
        self,
        opened: OpenBattle,
        rebound: Mapping[str, tuple[str, ...]],
        step: int,
        live: BattleScreen | None = None,
        *,
        playing: bool = False,
    ) -> None:
        """`live` is the screen that it opens over, if there is one. That screen then owns the save."""
        barred = {"resume": not live, "branch": opened.seat.remote}
        actions = [action for action in keys.REPLAY if not barred.get(action.name)]
        self._step = _shown_at(opened, step)
        super().__init__(opened, rebound, keys.Keymap((*actions, *keys.COMMON), rebound), self._step)
        self.owns_save, self._live, self._playing = not live, live, playing
        self._browsing = keys.Keymap(keys.COMMON, rebound)
        self._speed, self._revision = 1, opened.revision
        self._timer: Timer | None = None
        if live:
            self.board.take_over(live.board)
        self.go_to(step)

    @property
    def shown(self) -> ShownStep:
        return self._step

    def go_to(self, step: int) -> None:
        self._step, followed = _shown_at(self.opened, step), self.log_pane.unit
        self.log_pane.cursor, self.log_pane.shown_step = None, self._number
        self.board.units.follow(self._step)
        if self._number and (
            units := [unit for logged in self._step.step.lines[:1] for unit in logged.units]
        ):
            self.board.units.select(followed.id if followed else units[0])

    def follow_save(self) -> None:
        if self._revision != self.opened.revision:
            self._revision = self.opened.revision
            self.go_to(self._number)
        if self._playing and not self._timer:
            self._timer = self.set_timer(1 / _SPEEDS[self._speed], self._play_on)

    def may_quit(self) -> bool:
        return self._live.may_quit() if self._live else True

    def state(self) -> Span:
        damaged = "DAMAGED · " if self.opened.damage else ""
        return Span(f"{damaged}REPLAY · step {self._number}", "warn strong")

    def guide_line(self, width: int) -> Content:
        """The position bar."""
        if self.message:
            return line((f" {self.message}", "warn"))
        step, last, cells, index = self._number, self.opened.step, self._cells, self.opened.log_index
        track = ["─"] * cells
        if index.round_of(last) <= cells // 3:
            for round_ in range(2, index.round_of(last) + 1):
                track[(index.round_start(round_) or 0) * (cells - 1) // last] = "┼"
        at = step * (cells - 1) // max(last, 1)
        behind = "".join(track[:at]).replace("─", "━").replace("┼", "╋")
        bar = [Span(behind, "label"), Span("●", "key"), Span("".join(track[at + 1 :]), "quiet")]
        if self._shows_luck and (graph := self.luck.graph(cells, last)):
            bar = [*graph[:at], bar[1], *graph[at + 1 :]]
        chance = self.luck.chance(self._step.battle.round) if self._has_chances else BLANK
        state = f"▶ {_SPEEDS[self._speed]}/s" if self._playing else "‖"
        return line((f" {state} {step}/{last}".ljust(_LABEL), "strong"), *bar, " ", chance)

    def own_hints(self) -> list[Hint]:
        def pair(back: str, on: str) -> str:
            return "".join(_ARROWS.get(key, key) for key in (self.keymap.key(back), self.keymap.key(on)))

        in_log, on_map = self.board.current is self.log_pane, self.board.current is self.board.map
        labels = {"autoplay": "Pause" if self._playing else "Play", "first_step": "Start", "go_to": "Go to"}
        return [
            (pair("step_back", "step_on"), "Step"),
            (self.keymap.key("jump"), "Jump") if in_log else (pair("round_back", "round_on"), "Round"),
            *(self.map_hints() if on_map else []),
            *self.hints_for(labels | {"branch": "Branch", "resume": "Live"}),
            (pair("turning_point_back", "turning_point_on"), "Turning points"),
            *self.hints_for({"review": "Luck"} | ({} if self._live else {"quit": "Quit"}) | {"help": "Help"}),
        ]

    def keymaps(self) -> list[keys.Keymap]:
        return [*(self._live.keymaps() if self._live else [self.map_keys]), self.keymap]

    def action_for(self, event: events.Key) -> str | None:
        # The arrows step through the battle even on the map, where hjkl still pan.
        action = super().action_for(event) if typed(event) else self.keymap.action(event.key, None)
        board = self.board
        in_list = action in ("round_back", "round_on") and board.current in (board.queue, board.log_pane)
        if in_list or (event.key == "escape" and board.is_narrowed):
            return self._browsing.action(event.key, typed(event)) or action
        return action

    def on_click(self, event: events.Click) -> None:
        if event.widget and event.widget.id == "guide" and event.screen_x >= _LABEL:
            self.update_soon()
            with showing_errors(self):
                self._stop_at(round((event.screen_x - _LABEL) * self.opened.step / max(self._cells - 1, 1)))

    def action_step_back(self) -> None:
        self._stop_at(next(self.log_pane.steps(self._number - 1, -1), 0))

    def action_step_on(self) -> None:
        self._stop_at(next(self.log_pane.steps(self._number + 1, 1), self._number))

    def action_round_back(self) -> None:
        self._stop_at(self.opened.log_index.round_edge(self._number, -1))

    def action_round_on(self) -> None:
        self._stop_at(self.opened.log_index.round_edge(self._number, 1))

    def action_first_step(self) -> None:
        self._stop_at(0)

    def action_last_step(self) -> None:
        self._stop_at(self.opened.step)

    def action_jump(self) -> None:
        if self.log_pane.step == self._number:
            self.open_step()
        else:
            self._stop_at(self.log_pane.step)

    def action_next_note(self, direction: int = 1) -> None:
        self.log_pane.to_note(direction)
        self.go_to(self.log_pane.step)

    def action_turning_point_on(self, direction: int = 1) -> None:
        if point := self.luck.next_turning_point(self._number, direction):
            self._stop_at(point.step)
            lucky = self.opened.view.sides[point.side].title
            self.message = f"Turning point: {in_points(point.points, signed=True)} of luck for {lucky}."
        elif self.luck.review:
            self.message = "There is no other turning point that way."
        else:
            self.message = "The turning points are not known yet."

    def action_turning_point_back(self) -> None:
        self.action_turning_point_on(-1)

    def action_autoplay(self) -> None:
        self._playing = not self._playing
        if self._playing and self._number == self.opened.step:
            self.go_to(0)

    def action_faster(self) -> None:
        self._speed = min(self._speed + 1, len(_SPEEDS) - 1)

    def action_slower(self) -> None:
        self._speed = max(self._speed - 1, 0)

    def action_go_to(self) -> None:
        self.app.push_screen(Question("Go to", "A step, or a round as r3", self._go_to_typed))

    def action_branch(self) -> None:
        name = free_path(save_path(f"{self.opened.name}-from-{self._number}")).stem
        advice = f"The name of a new save that goes on from step {self._number}"
        self.app.push_screen(Question("Branch as", advice, self._branch, name))

    def action_resume(self) -> None:
        self.leave()

    def action_quit(self) -> None:
        if self._live:
            self.leave()
            self._live.call_later(self._live.action_quit)
        else:
            super().action_quit()

    @property
    def _number(self) -> int:
        return self._step.battle.step

    @property
    def _shows_luck(self) -> bool:
        return self.has_review or self.opened.step <= _REVIEWED_UNASKED

    @property
    def _has_chances(self) -> bool:
        return self.opened.view.map is not None and self._shows_luck

    @property
    def _cells(self) -> int:
        return max(self.app.size.width - _LABEL - 1 - _CHANCE * self._has_chances, 2)

    def _stop_at(self, step: int) -> None:
        self._playing = False
        self.go_to(step)

    def _play_on(self) -> None:
        self._timer = None
        self.update_soon()
        with showing_errors(self):
            if self._playing:
                following = self.log_pane.steps(self._number + 1, 1)
                self.go_to(next(following, self.opened.step))
                self._playing = next(following, None) is not None

    def _branch(self, name: str) -> None:
        path = save_path(name.strip())
        self.opened.branch(self._number, path)
        self.post_message(OpenSaveAt(path))

    def _go_to_typed(self, text: str) -> None:
        match = re.fullmatch(r"(r|round)?[\s#]*(\d{1,9})", text.strip().casefold())
        if not match:
            raise NotUnderstood(f"{quoted(text)} is neither a step, such as 41, nor a round, such as r3.")
        number = int(match[2])
        self.go_to(self.opened.find_step(None, number) if match[1] else self.opened.find_step(number, None))
        self.update_soon()


def _shown_at(opened: OpenBattle, step: int) -> ShownStep:
    step = clamp(step, 0, opened.step)
    return ShownStep(opened.view_at(step), opened.log_step(step), replaying=True)
