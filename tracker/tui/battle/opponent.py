"""Has the computer take its steps on a screen, at a pace that can be followed."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from rules.play.actions import waiting_on
from rules.state.battle import REFEREE, side_title
from rules.state.display import Row
from rules.state.options import computer_levels
from rules.state.phrases import listed
from tracker.core.plain import plain_lines
from tracker.core.truth.ledger import WHY, Ledger
from tracker.tui.drawing.lines import Line, Span
from tracker.tui.job import Job
from tracker.tui.keys import Keymap
from tracker.tui.modes.mode import fitting_hints, key_hints
from tracker.tui.modes.page import Confirmation, Page

if TYPE_CHECKING:  # the player is no part of starting up
    from rules.computer.opponent import ComputerStep

_STEPS_BACK = 40  # that it looks through for its reasons
_REASONS = 6


class Opponent:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._job: Job[ComputerStep | None] | None = None
        self._thought_at = -1  # the record after which it last began to think
        self._hurried_at = -1
        self._offered_a_table = False

    @property
    def is_held(self) -> bool:
        """Whether it has a step, and waits for a person to finish an activation."""
        if not computer_levels(self._ledger.battle) or self._hurried_at == self._ledger.save.timeline.next_id:
            return False
        from rules.computer import opponent

        battle = self._ledger.game.battle
        return opponent.may_have_a_step(battle) and opponent.person_is_acting(battle)

    def hurry(self) -> None:
        self._hurried_at, self._thought_at = self._ledger.save.timeline.next_id, -1

    def is_ready(self) -> bool:
        """Asked often. It starts to think if it may have a step, and says when that step is due."""
        ledger, now = self._ledger, self._ledger.save.timeline.next_id
        if self._job is None and (self._thought_at == now or not computer_levels(ledger.battle)):
            return False
        from rules.computer.opponent import may_have_a_step
        from tracker.core.truth import computer

        if self._thought_at != now:
            self._job, self._thought_at = None, now
            if may_have_a_step(ledger.game.battle) and not (self.is_held or ledger.save.damage):
                think = computer.thinking(ledger)
                self._job = Job(lambda: [think()])
        if not (self._job and self._job.finished):
            return False
        is_quiet = self._job.latest is None or self._job.latest.line.startswith(
            ("done", "choose", "activate")
        )
        return self._hurried_at == now or computer.seconds_idle(ledger) >= computer.PACE / (
            4 if is_quiet else 1
        )

    def take_step(self) -> None:
        if self.is_ready() and self._job:
            step, self._job = self._job.latest, None
            if step:
                from tracker.core.truth.computer import play_step

                play_step(self._ledger, step, after=self._thought_at - 1)

    def line(self, keymap: Keymap) -> Line:
        """For the prompt, while it is the computer's move."""
        battle = self._ledger.battle
        if not (computer_levels(battle) and battle.mapped):
            return []
        sides = listed(side_title(side) for side in waiting_on(battle) if side in computer_levels(battle))
        if not sides:
            return []
        if self.is_held:
            key = keymap.key("due")
            return [
                Span(" Finish acting, or"),
                Span(f" {key} ", "key", key),
                Span(f"Let {sides} move", "strong", key),
            ]
        return [
            Span(f" The computer is moving for {sides}.", "quiet"),
            *key_hints((keymap.key("why"), "Why")),
        ]

    def offer_a_table(self, run: Callable[[str], object]) -> Confirmation | None:
        """Once, if it has a side and no map to play on."""
        ledger, battle = self._ledger, self._ledger.battle
        if (
            self._offered_a_table
            or battle.mapped
            or battle.over
            or ledger.seat.remote
            or not computer_levels(battle)
        ):
            return None

        def lay_out() -> None:
            seat = ledger.seat.id
            ledger.sit_as(REFEREE)
            run("layout")
            ledger.sit_as(seat)

        self._offered_a_table = True
        text = "The computer plays on a map. A standard table has some terrain, and both sides deployed."
        return Confirmation("No map", [Row("", text)], "enter", "Lay one out", lay_out)

    def reasons(self) -> list[Row]:
        """Its latest steps, the last first, each with why it took it."""
        rows = []
        for step in range(self._ledger.step, max(self._ledger.step - _STEPS_BACK, 0), -1):
            lines = plain_lines(self._ledger.battle, self._ledger.entry(step))
            if whys := [
                each.removeprefix(WHY) for line in lines for each in line.details if each.startswith(WHY)
            ]:
                rows += [Row(f"#{step}", lines[0].text, "strong"), Row(" ", whys[0])]
        return rows[: 2 * _REASONS] or [Row("", "The computer has not moved lately.")]


class Hints(Page):
    """What the computer would do in your place. A hint's number plays it, and Enter the first."""

    def __init__(self, hints: Sequence[Row], run: Callable[[str], object]) -> None:
        self._lines = {str(number): each.label for number, each in enumerate(hints, 1) if each.label}
        self._run = run
        rows = []
        for number, each in enumerate(hints, 1):
            rows += [Row(str(number), each.label, "strong"), Row(" ", each.text)] if each.label else [each]
        super().__init__(("Hints", rows))

    def press(self, key: str, character: str | None) -> None:
        if line := self._lines.get("1" if key == "enter" else key):
            self.closed = True
            if "=?" in line:  # it needs a measurement
                self.line_to_edit = line.replace("=?", "=")
            else:
                self._run(line)
        else:
            super().press(key, character)

    def hints(self, width: int) -> Line:
        playing = [("enter", "Play the first")] if self._lines else []
        others = [(" ".join(list(self._lines)[1:]), "Another")] if len(self._lines) > 1 else []
        return fitting_hints([*playing, *others, ("esc", "Close")], width)
