"""A save as one seat may know it: the battle now and at any step, and the log."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from rules.computer.hint import commands_with_hint
from rules.language.command import Command
from rules.parts.commands.players import Accept, Decline, Propose
from rules.play.consent import steps_to_undo
from rules.play.game import Game
from rules.seats.seat import HOST, Seat, find_seat
from rules.seats.sight import (
    visible_lines,
    visible_losses,
    visible_payments,
    without_hidden_dice,
    without_hidden_forces,
)
from rules.state.battle import Battle
from rules.state.errors import Impossible, NotUnderstood
from rules.state.events import HpSet, Logged, TreasurySet
from saves.library.bookmarks import Bookmark
from saves.library.folders import is_in_data_folder
from saves.reader import Entry, Message, SaveReader

_MOST_UNREAD = 99  # that are counted
CONSENT_VERBS = (Propose.verb, Accept.verb, Decline.verb)
_MOST_NAMED = 20  # of the steps that an undo would take back


def would_undo(steps: Sequence[Entry]) -> list[Logged]:
    """A line for each of the steps, which keeps the units and the audience of its headline."""
    lines = [
        replace(line, text=f"Would undo: {line.text} (step {each.step})", tone="warn", details=())
        for each in steps[:_MOST_NAMED]
        for line in each.lines[:1]
    ]
    if rest := steps[_MOST_NAMED:]:
        lines.append(Logged(f"Would also undo everything from step {rest[0].step} on", tone="warn"))
    return lines


class History(SaveReader):
    def __init__(self, path: Path, seat: Seat = HOST) -> None:
        super().__init__(path)
        self.seat = seat
        self._game: Game | None = None
        self._bookmarks: dict[str, Bookmark] = {}

    @cached_property
    def commands(self) -> Mapping[str, type[Command]]:
        """A program may put more in their place."""
        return commands_with_hint(self._truth)

    def require_battle(self, done: str) -> None:
        if self.is_campaign:
            raise NotUnderstood(
                f"{self.name} is a campaign, and only a battle can be {done}; name one of its battles."
            )

    def sit_as(self, seat: str) -> None:
        self.seat, self._game = self.seat._replace(id=find_seat(self._truth, seat)), None

    @property
    def bookmark(self) -> Bookmark:
        if self.seat.actor not in self._bookmarks:
            # Reading a copy must not mark the original as read.
            is_copy = is_in_data_folder(self.path) and self.copy_of
            key = f"{self.start.battle} {self.name}" if is_copy else self.start.battle
            self._bookmarks[self.seat.actor] = Bookmark(key, self.seat.actor)
        return self._bookmarks[self.seat.actor]

    def unread(self) -> list[Message]:
        """The messages that others have sent since this seat last looked at the chat."""
        said = len(self.timeline.chat)
        new = self.chat(max(self.bookmark.seen.messages, said - _MOST_UNREAD)) if said else []
        return [message for message in new if message.actor != self.seat.actor]

    def read_chat(self) -> list[Message]:
        """All of it, which then counts as read."""
        if self.timeline.chat:
            self.bookmark.move(messages=len(self.timeline.chat))
        return self.chat()

    @property
    def game(self) -> Game:
        """The battle at the latest step, in memory."""
        if self._game is None or self._game.battle is not self._truth:
            self._game = Game(self._truth, self.seat)
        self._game.commands = self.commands
        return self._game

    @property
    def battle(self) -> Battle:
        return self.game.view

    @property
    def unseen(self) -> frozenset[str]:
        """The units that are hidden from the seat now."""
        return frozenset() if self.seat.is_referee else self.game.hidden

    @property
    def has_secrets(self) -> bool:
        """Whether any unit is hidden from anyone. It is for the host, who could look anyway."""
        return any(unit.hidden for unit in self._truth.units.values())

    def game_at(self, step: int) -> Game:
        """A unit that is hidden now is kept out of the past too."""
        return Game(self._truth_at(step), self.seat, self.unseen)

    def battle_at(self, step: int) -> Battle:
        return self.game_at(step).view

    def entry(self, step: int) -> Entry:
        """Of a step that the seat may not know of, there is nothing but the losses and payments that it can see."""
        entry = self._true_entry(step)
        if self.seat.is_referee:
            return entry
        lines = entry.lines if step else without_hidden_forces(entry.lines, entry.events, self.unseen)
        if lines := visible_lines(lines, self.seat.id, self.unseen, one_step=step > 0):
            events = without_hidden_dice(entry.events, self.unseen) if self.unseen else entry.events
            return entry._replace(lines=lines, events=events)
        does_harm = any(isinstance(event, HpSet) for event in entry.events)
        events, lines = visible_losses(entry.events, self.battle_at(step)) if does_harm else ((), [])
        if step and any(isinstance(event, TreasurySet) for event in entry.events):
            lines += visible_payments(self.battle_at(step - 1), self.battle_at(step))
        return entry._replace(lines=lines, events=events, verb="", actor="")

    def to_be_undone(self, step: int) -> list[Entry]:
        """The steps that would be taken back if the proposal that is open at this step were accepted."""
        steps = range(self._proposed_target(step) + 1, step + 1)
        return [each for each in map(self.entry, steps) if each.lines and each.verb not in CONSENT_VERBS]

    def _proposed_target(self, step: int) -> int:
        """The step that a proposed undo goes back to. It is counted from the proposal, so nothing since moves it."""
        count = steps_to_undo(self._truth_at(step))
        if not count:
            return step
        while step and self._true_entry(step).verb != Propose.verb:
            step -= 1
        return self._before_moves(count, step)

    def _before_moves(self, count: int, step: int) -> int:
        """The step before the last `count` up to this one, not counting those that made or answered proposals."""
        while step and (count or self._truth_at(step).proposal):
            if count and self._true_entry(step).verb not in CONSENT_VERBS:
                count -= 1
            step -= 1
        if count:
            raise Impossible("undo", "There are not so many steps to undo")
        return step

    def undone(self) -> list[Entry]:
        if not self.seat.is_referee:  # an undone step may name what was never meant to be seen
            raise Impossible("seats", "Only the referee sees the steps that were undone")
        return [self._read_entry(*each) for each in self.timeline.undone()]
