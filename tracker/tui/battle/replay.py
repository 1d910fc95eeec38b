"""Replay: the same panes, read-only, at any step."""

import re
from pathlib import Path

from rules.state.errors import NotUnderstood
from rules.state.phrases import in_points, quoted
from saves.disk.paths import free_path
from saves.library.folders import save_path
from tracker.tui import keys
from tracker.tui.battle.controller import Controller
from tracker.tui.battle.notices import Notice
from tracker.tui.battle.panes.shown_step import ShownStep
from tracker.tui.drawing.lines import Line, Span
from tracker.tui.drawing.lists import clamp
from tracker.tui.modes.line_input import TextQuestion

_SPEEDS = (0.5, 1, 2, 5, 10)  # steps a second
_LABEL = 22  # cells to the left of the position bar
_CHANCE = 10  # and to its right, on a map
_REVIEWED_UNASKED = 2000  # steps; reviewing more would slow the replay, so that waits for its key


class Replay(Controller):
    def __init__(self, live: Controller, step: int, *, can_resume: bool) -> None:
        super().__init__(live.opened, live.board, live.rebound)
        barred = {"resume": not can_resume, "branch": self.opened.seat.remote}
        actions = [action for action in keys.REPLAY if not barred.get(action.name)]
        self.keymap = keys.Keymap((*actions, *keys.COMMON), self.rebound)
        self._browsing = keys.Keymap(keys.COMMON, self.rebound)
        self._live = live
        self.branched: Path | None = None  # the screen opens it, and clears this
        self.playing = False
        self._speed = 1
        self.go_to(step)

    @property
    def seconds_a_step(self) -> float:
        return 1 / _SPEEDS[self._speed]

    def go_to(self, step: int) -> None:
        step = clamp(step, 0, self.opened.step)
        self._shown = ShownStep(self.opened.view_at(step), self.opened.log_step(step), replaying=True)
        self.board.log_pane.cursor = None
        self.board.units.follow(self._shown.battle)
        if step and (units := [unit for line in self._shown.step.lines[:1] for unit in line.units]):
            self.board.units.select(followed.id if (followed := self.board.log_pane.unit) else units[0])

    def tick(self) -> None:
        following = self.board.log_pane.steps(self._shown.battle.step + 1, 1)
        self.go_to(next(following, self.opened.step))
        self.playing = next(following, None) is not None

    def shown_step(self) -> ShownStep:
        return self._shown

    def battle_changed(self) -> None:
        self.go_to(self._shown.battle.step)

    def status(self) -> Span:
        damaged = "DAMAGED · " if self.opened.damage else ""
        return Span(f"{damaged}REPLAY · step {self._shown.battle.step}", "warn strong")

    def prompt(self, width: int) -> Line:
        if self.message:
            return [Span(f" {self.message}", "warn")]
        step, last = self._shown.battle.step, self.opened.step
        state = f"▶ {_SPEEDS[self._speed]}/s" if self.playing else "‖"
        cells = self._cells(width)
        track = ["─"] * cells
        index = self.opened.log_index
        if index.round_of(last) <= cells // 3:
            for round_ in range(2, index.round_of(last) + 1):
                track[(index.round_start(round_) or 0) * (cells - 1) // last] = "┼"
        at = step * (cells - 1) // max(last, 1)
        behind = "".join(track[:at]).replace("─", "━").replace("┼", "╋")
        bar = [Span(behind, "label"), Span("●", "key"), Span("".join(track[at + 1 :]), "quiet")]
        if self._shows_luck and (graph := self.luck.graph(cells, last)):
            bar = [*graph[:at], bar[1], *graph[at + 1 :]]
        chance = [Span(" "), *self.luck.chance(self._shown.battle.round)] if self._has_chances else []
        return [Span(f" {state} {step}/{last}".ljust(_LABEL), "strong"), *bar, *chance]

    @property
    def _has_chances(self) -> bool:
        return self.opened.view.map is not None and self._shows_luck

    @property
    def _shows_luck(self) -> bool:
        return self._luck is not None or self.opened.step <= _REVIEWED_UNASKED

    def _cells(self, width: int) -> int:
        return max(width - _LABEL - 1 - _CHANCE * self._has_chances, 2)

    def point_at(self, x: int, width: int) -> None:
        """Handles a click on the position bar."""
        if x >= _LABEL:
            self.go_to(round((x - _LABEL) * self.opened.step / max(self._cells(width) - 1, 1)))

    def hints(self) -> list[tuple[str, str]]:
        arrows = {"left": "←", "right": "→", "up": "↑", "down": "↓"}

        def pair(back: str, on: str) -> str:
            return "".join(arrows.get(key, key) for key in (self.keymap.key(back), self.keymap.key(on)))

        in_log = self.board.current is self.board.log_pane
        second = (self.keymap.key("jump"), "Jump") if in_log else (pair("round_back", "round_on"), "Round")
        rest = self.bar_hints(autoplay="Pause" if self.playing else "Play")
        leave = [] if "resume" in self.keymap.actions else [(self.keymap.key("quit"), "Quit")]
        on_map = self.map_hints() if self.board.current is self.board.map else []
        luck = [
            (pair("turning_point_back", "turning_point_on"), "Turning points"),
            *self.hints_for({"review": "Luck"}),
        ]
        return [
            (pair("step_back", "step_on"), "Step"),
            second,
            *on_map,
            *rest[:-1],
            *luck,
            *leave,
            *rest[-1:],
        ]

    def keymaps(self) -> list[keys.Keymap]:
        return [*self._live.keymaps(), self.keymap]

    def action_for(self, key: str, character: str | None) -> str | None:
        # The arrows step through the battle even on the map, where hjkl still pan.
        action = super().action_for(key, character) if character else self.keymap.action(key, None)
        board = self.board
        in_log = action in ("round_back", "round_on") and board.current in (board.queue, board.log_pane)
        narrowed = board.units.filter or board.log_pane.search or board.log_pane.unit or board.zoomed
        if in_log or (key == "escape" and narrowed):
            return self._browsing.action(key, character) or action
        return action

    def act(self, action: str, notice: Notice | None = None) -> bool:
        step, log = self._shown.battle.step, self.board.log_pane
        targets = {
            "step_back": next(log.steps(step - 1, -1), 0),
            "step_on": next(log.steps(step + 1, 1), step),
            "round_back": self.opened.log_index.round_edge(step, -1),
            "round_on": self.opened.log_index.round_edge(step, 1),
            "first_step": 0,
            "last_step": self.opened.step,
            "jump": self.board.log_pane.step,
        }
        if action == "jump" and targets[action] == step:
            return super().act("open_step")
        if action in targets:
            self.playing = False
            self.go_to(targets[action])
        elif action in ("turning_point_back", "turning_point_on"):
            self._to_turning_point(1 if action == "turning_point_on" else -1)
        elif action == "autoplay":
            self.playing = not self.playing
            if self.playing and step == self.opened.step:
                self.go_to(0)
        elif action in ("faster", "slower"):
            self._speed = clamp(self._speed + (1 if action == "faster" else -1), 0, len(_SPEEDS) - 1)
        elif action == "go_to":
            self.mode = TextQuestion("Go to", "a step, or a round as r3", self._go_to_typed)
        elif action == "branch":
            name = free_path(save_path(f"{self.opened.name}-from-{step}")).stem
            hint = f"the name of a new save that goes on from step {step}"
            self.mode = TextQuestion("Branch as", hint, self._branch, name)
        elif action in ("previous_note", "next_note"):
            log.to_note(1 if action == "next_note" else -1)
            self.go_to(log.step)
        else:
            return super().act(action)
        return True

    def _to_turning_point(self, direction: int) -> None:
        point = self.luck.next_turning_point(self._shown.battle.step, direction)
        if point is None:
            self.message = (
                "There is no other turning point that way."
                if self.luck.review
                else "The turning points are not known yet."
            )
            return
        self.playing = False
        self.go_to(point.step)
        lucky = self.opened.view.sides[point.side].title
        self.message = f"Turning point: {in_points(point.points, signed=True)} of luck for {lucky}."

    def _branch(self, name: str) -> None:
        path = save_path(name.strip())
        self.opened.branch(self._shown.battle.step, path)
        self.branched = path

    def _go_to_typed(self, text: str) -> None:
        match = re.fullmatch(r"(r|round)?[\s#]*(\d{1,9})", text.strip().casefold())
        if not match:
            raise NotUnderstood(f"{quoted(text)} is neither a step, such as 41, nor a round, such as r3.")
        number = int(match[2])
        self.go_to(self.opened.find_step(None, number) if match[1] else self.opened.find_step(number, None))
