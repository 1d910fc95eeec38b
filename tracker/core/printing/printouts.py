"""What the shell prints of a save, as one seat may know it. It has every rule's id, which a screen leaves out."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.play.decide import Preview
from rules.state.display import Row
from rules.state.errors import NotUnderstood
from saves.entries import Entry
from tracker.core.printing.data import Json, actions_data, battle_data, entry_data, message_data, preview_data
from tracker.core.truth.ledger import Ledger
from tracker.core.truth.undoing import to_be_undone
from tracker.core.views.log import StepView, step_view
from tracker.core.views.odds import preview_rows
from tracker.core.views.words import situation


class LogPart(NamedTuple):
    """The part of the log that is asked for. The default is all of it."""

    at: int | None = None  # the last step
    round: int | None = None
    since: int | None = None  # the step before the first
    undone: bool = False  # the steps that were undone, in place of those in force


class Printouts:
    """The documented JSON of a save, and the parts of the shell's text that a view doesn't hold."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def situation(self, step: int) -> list[str]:
        """Where the battle stands. Unlike a view, it names no unit that is still acting."""
        return situation(self._ledger.battle_at(step))

    def state_json(self, step: int) -> Json:
        ledger = self._ledger
        state = battle_data(ledger.name, step, ledger.battle_at(step), to_be_undone(ledger, step))
        return self._with_differences(state, step)

    def actions_json(self, step: int) -> Json:
        actions = actions_data(self._ledger.game_at(step), to_be_undone(self._ledger, step))
        return self._with_differences(actions, step)

    def preview_rows(self, line: str, *, plainly: bool = False) -> list[Row]:
        """What a line needs and may do. A refusal is raised, as it would be by running the line."""
        return preview_rows(self._preview(line), plainly=plainly)

    def preview_json(self, line: str) -> Json:
        return preview_data(self._preview(line))

    def log_steps(self, part: LogPart) -> Iterator[StepView]:
        return (step_view(self._ledger.battle, entry) for entry in self._entries(part))

    def log_json(self, part: LogPart) -> Json:
        """The log and the whole chat, which then counts as read."""
        return {
            "name": self._ledger.name,
            "setup": [line.text for line in self._ledger.entry(0).lines],
            "steps": [entry_data(entry) for entry in self._entries(part) if entry.step],
            "chat": list(map(message_data, self._ledger.read_chat())),
        }

    def steps_in(self, part: LogPart) -> range:
        """The numbers of the steps in force that the part covers."""
        ledger = self._ledger
        first, last = 0, ledger.find_step(part.at, None)
        if part.round is not None:
            first = ledger.find_step(None, part.round)
            last = (ledger.save.timeline.start_of(part.round + 1) or ledger.step + 1) - 1
        if part.since is not None:
            if part.since < 0:
                raise NotUnderstood(f"There is no step {part.since}; steps are counted from 0.")
            first = max(first, part.since + 1)
        return range(first, last + 1)

    def _with_differences(self, data: Json, step: int) -> Json:
        if isinstance(proposal := data.get("proposal"), dict):
            proposal["differences"] = self._ledger.proposed_differences(step)
        return data

    def _entries(self, part: LogPart) -> Iterator[Entry]:
        steps = self.steps_in(part)
        if part.undone:
            return (entry for entry in self._ledger.undone() if part.round in (None, entry.round))
        return (entry for entry in map(self._ledger.entry, steps) if entry.lines)

    def _preview(self, line: str) -> Preview:
        if self._ledger.save.damage:
            raise self._ledger.save.damage
        return self._ledger.preview(line)
