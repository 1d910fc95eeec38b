"""A save opened for play: every command is judged against the true state, and is on disk before it counts."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random, SystemRandom
from typing import TYPE_CHECKING, NamedTuple, cast

from msgspec.structs import replace

from rules.language.command import ParsedLine
from rules.language.parse import check_text, find_command, head
from rules.parts.commands.choice import Choose
from rules.parts.commands.lookup import Lookup
from rules.parts.commands.players import Accept, Propose, Say
from rules.parts.commands.undo import Rewind
from rules.play.consent import steps_to_undo
from rules.play.decide import Preview
from rules.seats.rights import is_against_the_computer, require_right_to_rewind
from rules.seats.seat import HOST, Seat
from rules.state import limits
from rules.state.dice import Roller
from rules.state.display import Row
from rules.state.errors import Impossible, NotUnderstood
from rules.state.events import Event, Logged, OptionValue, Rolled, WaitingSet
from rules.state.force import Force
from rules.state.options import COMPUTER, computer_levels
from rules.state.phrases import counted
from rules.state.snapshot import snapshot
from saves.disk.files import write_new
from saves.disk.locks import locked
from saves.history import CONSENT_VERBS, History, would_undo
from saves.journal.records import Kind, Step, framed, new_battle_id, new_record
from saves.library.forces import load_force
from saves.rollers import roller_of
from saves.starting import write_start

if TYPE_CHECKING:
    from rules.play.scenario_setup import ScenarioFile
    from saves.campaign import CarryOver

STEPS_PER_CHECKPOINT = 150
_CAMPAIGN_STEPS = 20  # to a checkpoint, as one of a campaign's may take in a whole night
WHY = "Why: "
_DONE = {"undo": "Undid", "redo": "Redid"}


class SavedStep(NamedTuple):
    """A command that is on disk: the step now in force, and what to tell the user."""

    step: int
    lines: list[Logged]


def create(
    path: Path,
    forces: Sequence[Force],
    options: Mapping[str, OptionValue],
    *,
    seed: int | None = None,
    overruled: bool = False,
    after: "CarryOver | None" = None,
    scenario: "ScenarioFile | None" = None,
) -> None:
    from rules.play.setup import set_up  # no part of opening a save

    draft = set_up(
        forces, options, overruled=overruled, after=after.aftermath if after else None, scenario=scenario
    )
    write_start(path, draft, seed, after.battles if after else ())


def branch(history: History, step: int, path: Path) -> None:
    """Copies the battle up to a step. The copy has an id of its own, so the original's invitations don't open it."""
    history.require_battle("branched")
    first, *rest = history.records_to(step)
    start = replace(history.start, battle=new_battle_id())
    first = new_record("start", first.id, first.parent, first.actor, first.round, start)
    write_new(path, framed(first, *rest))


def _explained(events: tuple[Event, ...], why: str) -> tuple[Event, ...]:
    """With the computer's reason among the details of the first line."""
    first = next((event for event in events if isinstance(event, Logged)), None)
    if not (why and first):
        return events
    return tuple(
        replace(first, details=(WHY + why, *first.details)) if each is first else each for each in events
    )


class Ledger(History):
    def __init__(self, path: Path, seat: Seat = HOST) -> None:
        super().__init__(path, seat)
        self.built: dict[str, Force] = {}  # forces with no file, by the name that `reinforce` is given
        self.check_seat: Callable[[], None] = lambda: None  # raises if the seat has been taken away

    def run(self, line: str, *, on_screen: bool = False) -> SavedStep | list[Row]:
        """Carries out one line; `help`, `rule` and `say` return a page instead.

        From a screen, a command waits at a player's choice, and one that depends on what the user last
        saw is refused if another program has moved the battle since.
        """
        check_text(line)
        self.check_seat()
        verb = head(line)[0]
        if verb and issubclass(find_command(self.game.context, verb), Lookup):
            return cast(Lookup, self.parse(line).command).page(self.game.context)
        with locked(self.path):
            seen = self.timeline.id_of(self.step)
            self._catch_up()
            if self.damage:
                raise self.damage
            parsed = self.parse(line)
            if on_screen and parsed.command.needs_fresh_screen and self.timeline.id_of(self.step) != seen:
                reason = f"Someone else has just moved the battle to step {self.step}"
                raise Impossible("undo", reason, f"look at it, and `{verb}` again if you still mean to")
            if isinstance(parsed.command, Say):
                return self._say(parsed)
            if isinstance(parsed.command, Rewind):
                return self._rewind(
                    parsed.command.verb, *self._rewound(parsed.command, _DONE[parsed.command.verb])
                )
            if self.is_campaign:
                return self._take_in_campaign(parsed)
            return self._take(parsed, asking=on_screen)

    def run_for(self, seat: Seat, line: str, why: str, after: int) -> SavedStep | None:
        """For the computer, from its own seat. It does nothing if the last record is no longer that one."""
        own = self.seat
        with locked(self.path):
            self._catch_up()
            if self.damage or self.timeline.next_id != after:
                return None
            self.seat, self._game = seat, None
            try:
                self._take(self.parse(line), asking=True, why=why)
            finally:
                self.seat, self._game = own, None
        return SavedStep(self.step, self.entry(self.step).lines)

    def _take_in_campaign(self, parsed: ParsedLine) -> SavedStep | list[Row]:
        from saves import fixtures

        parsed = fixtures.with_files(self, parsed, making=True)
        if fixtures.has_nothing_to_collect(parsed):
            return [Row("", "No battle has ended since the last `collect`.")]
        return self._take(parsed, asking=False)

    def parse(self, line: str) -> ParsedLine:
        self.game.open_force = self._force
        return self.game.parse(line)

    def preview(self, line: str) -> Preview:
        return self.previewing(line)()

    def previewing(self, line: str) -> Callable[[], Preview]:
        """The work of a preview, which needs no more of the save and so may be done in another thread."""
        parsed = self.parse(line)
        if isinstance(parsed.command, Rewind):
            return partial(Preview, None, self._rewound(parsed.command, f"Would {parsed.command.verb}")[1])
        if self.is_campaign:
            from saves import fixtures

            parsed = fixtures.with_files(self, parsed, making=False)
        if isinstance(parsed.command, Accept) and steps_to_undo(self._truth):
            return partial(Preview, None, would_undo(self.to_be_undone(self.step)))
        return partial(self.game.preview, parsed)

    def _force(self, name: str) -> Force:
        if self.seat.remote and name not in self.built:
            raise NotUnderstood("Files can't be read from here.")
        return self.built.get(name) or load_force(name)

    def _take(self, parsed: ParsedLine, *, asking: bool, why: str = "") -> SavedStep:
        extends = isinstance(parsed.command, Choose) and self.last_step_waits()
        step = self.step if extends else self.step + 1
        decision = self.game.decide(parsed, self._roller(step), asking=asking)
        battle, events = decision.battle, _explained(decision.events, why)
        if decision.agreed_undo:
            target = self._proposed_target(self.step)
            return self._rewind(
                "undo", target, [Logged(f"By agreement, the battle goes back to step {target}")]
            )
        if isinstance(parsed.command, Propose) and (count := steps_to_undo(battle)):
            events = self._with_steps_named(events, count)
        last = self.timeline.checkpoint(step)
        due = (
            step - (last[0] if last else 0) >= (_CAMPAIGN_STEPS if battle.season else STEPS_PER_CHECKPOINT)
            and not battle.waiting
        )
        self._append(
            "answer" if extends else "step",
            self.step,
            battle.turn.round,
            Step(parsed.command.verb if extends else decision.verb, events),
            snapshot(battle) if due else None,
        )
        if self.step == step and not self.damage:
            self._now, self._visited = battle, (step, self.timeline.id_of(step), battle)
        return SavedStep(step, self.entry(step).lines)

    def _say(self, parsed: ParsedLine) -> list[Row]:
        self.game.preview(parsed)
        if len(self.timeline.chat) >= limits.CHAT_MESSAGES:
            raise NotUnderstood(f"The chat has reached the limit of {limits.CHAT_MESSAGES:,} messages.")
        text = cast(Say, parsed.command).text
        self._append("chat", self.step, self._truth.turn.round, text)
        return [Row("", f"{self.seat.actor}: {text}")]

    def _rewind(self, verb: str, target: int, lines: list[Logged]) -> SavedStep:
        self._append("undo" if verb == "undo" else "redo", target, self.timeline.round_of(target), None)
        return SavedStep(target, lines)

    def _with_steps_named(self, events: tuple[Event, ...], count: int) -> tuple[Event, ...]:
        """A proposal's events, and a line for each step that it would undo. Each is as secret as its step."""
        steps = map(self._true_entry, range(self._before_moves(count, self.step) + 1, self.step + 1))
        return (*events, *would_undo([each for each in steps if each.verb not in CONSENT_VERBS]))

    def _rewound(self, command: Rewind, done: str) -> tuple[int, list[Logged]]:
        """Where an undo or redo leads, and the lines that say so."""
        undoing = command.direction < 0
        available = self.step if undoing else self.timeline.redoable
        if command.count > available:
            only = f"only {counted(available, 'step')}" if available else "nothing"
            raise Impossible("undo", f"There {'are' if available > 1 else 'is'} {only} to {command.verb}")
        target = self._before_own(command.count) if undoing else self._after_own(command.count)
        if not (self.is_against_the_computer and is_against_the_computer(self._truth_at(target), self.seat)):
            nearest = self.step if undoing else self.step + 1
            actors = {self._record(offset).actor for offset in self.timeline.offsets(nearest)}
            steps = abs(target - self.step)
            require_right_to_rewind(
                self._truth, self.seat, command.verb, steps, actors, rolled=self._has_rolled(nearest)
            )
        first, last = min(target, self.step) + 1, max(target, self.step)
        if first < last:
            return target, [Logged(f"{done} steps {first} to {last}")]
        line = next(iter(self.entry(first).lines), Logged("a step"))
        return target, [Logged(f"{done} step {first}: {line.text}", line.units)]

    @property
    def is_against_the_computer(self) -> bool:
        return is_against_the_computer(self._truth, self.seat)

    def _before_own(self, count: int) -> int:
        """The step before a person's last `count`. The computer's steps since are taken back with them."""
        if not self._has_computer_to_follow():
            return self.step - count
        own = (step for step in range(self.step, 0, -1) if not self._is_the_computers(step))
        return next(islice(own, count - 1, None), self.step - count + 1) - 1

    def _after_own(self, count: int) -> int:
        """The step after a person's next `count` undone ones, and after the computer's replies to them."""
        last = self.step + self.timeline.redoable
        if not self._has_computer_to_follow() or self._is_the_computers(self.step + 1):
            return self.step + count
        own = (step for step in range(self.step + 1, last + 1) if not self._is_the_computers(step))
        return next(islice(own, count, None), last + 1) - 1

    def _has_computer_to_follow(self) -> bool:
        """Whether the computer's steps go with this seat's. A stand-in's are the rival's own."""
        return bool(computer_levels(self._truth)) and (self.seat.is_referee or self.is_against_the_computer)

    def _is_the_computers(self, step: int) -> bool:
        return self._record(self.timeline.offsets(step)[0]).actor.endswith(f"/{COMPUTER.name}")

    def last_step_waits(self) -> bool:
        """Whether it is the one that asked a question. After a note, the answer is a step of its own."""
        events = self._true_entry(self.step).events
        return bool(self._truth.waiting) and any(isinstance(event, WaitingSet) for event in events)

    def _has_rolled(self, step: int) -> bool:
        """A step that is waiting for a choice keeps its dice with the question."""
        return any(
            isinstance(event, Rolled)
            or (isinstance(event, WaitingSet) and event.waiting and event.waiting.rolled)
            for event in self._true_entry(step).events
        )

    def _append(
        self, kind: Kind, parent: int, round_: int, body: object, checkpoint: bytes | None = None
    ) -> None:
        number = self.timeline.next_id
        records = [new_record(kind, number, self.timeline.id_of(parent), self.seat.actor, round_, body)]
        if checkpoint:
            records.append(new_record("checkpoint", number + 1, number, self.seat.actor, round_, checkpoint))
        self.journal.append(framed(*records))
        self._catch_up()

    def _roller(self, step: int) -> Roller:
        """With a seed, the dice depend on the step alone, and not on restarts, previews or undos."""
        waiting = self._truth.waiting
        answered = len(waiting.answers) + 1 if waiting else 0
        return self.roller(f"{step}/{answered}")

    def roller(self, key: str) -> Roller:
        """With a seed, each key has its own repeatable dice."""
        return roller_of(SystemRandom() if self.start.seed is None else Random(f"{self.start.seed}/{key}"))
