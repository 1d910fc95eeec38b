"""Where an undo or a redo leads, who may give it, and what a proposed undo would take back."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from rules.parts.commands.players import Accept, Concede, Decline, Propose
from rules.parts.commands.undo import Rewind
from rules.play.consent import steps_to_undo
from rules.seats.rights import is_against_the_computer, require_right_to_rewind
from rules.state.errors import Impossible
from rules.state.events import Logged, ProposalSet, Rolled, WaitingSet
from rules.state.options import COMPUTER, computer_levels
from rules.state.phrases import counted
from rules.state.wording import quoting
from saves.entries import Entry
from saves.save import Save
from tracker.core.truth.history import History

_CONSENT_VERBS = (Propose.verb, Accept.verb, Decline.verb)
_MOST_NAMED = 20  # of the steps that an undo would take back


def rewind_target(history: History, command: Rewind) -> int:
    """The step that an undo or a redo leads to. It is refused if the seat has no right to it."""
    save, seat, undoing = history.save, history.seat, command.direction < 0
    available = save.step if undoing else save.timeline.redoable
    if command.count > available:
        only = f"only {counted(available, 'step')}" if available else "nothing"
        raise Impossible("undo", f"There {'are' if available > 1 else 'is'} {only} to {command.verb}")
    is_solo = is_against_the_computer(save.battle, seat)
    target = save.step + command.direction * command.count
    if computer_levels(save.battle) and (seat.is_referee or is_solo):
        target = _before_persons(save, command.count) if undoing else _after_persons(save, command.count)
    if not (is_solo and is_against_the_computer(save.battle_at(target), seat)):
        nearest = save.step if undoing else save.step + 1
        actors = {save.record(offset).actor for offset in save.timeline.offsets(nearest)}
        rolled = _has_rolled(save.entry(nearest))
        if not seat.is_referee and _was_agreed(save.entry(nearest)):
            way = "you can `propose undo 1`" if undoing else ""
            raise Impossible(
                "seats", f"The sides agreed on that step, so one alone can't {command.verb} it", way
            )
        require_right_to_rewind(save.battle, seat, command.verb, command.count, actors, rolled=rolled)
    return target


def rewind_line(history: History, target: int, verb: str) -> Logged:
    """Says which steps lie between the latest and the target, after a verb such as "Undid"."""
    first, last = min(target, history.step) + 1, max(target, history.step)
    if first < last:
        return Logged(f"{verb} steps {first} to {last}")
    line = next(iter(history.entry(first).lines), Logged("a step"))
    return quoting(Logged(line.text, line.units, asides=line.asides), f"{verb} step {first}: ")


def proposal_step(save: Save, step: int) -> int:
    """The step that made the proposal which is open at this one."""
    while step and save.entry(step).verb != Propose.verb:
        step -= 1
    return step


def proposed_target(save: Save, step: int) -> int:
    """The step that the proposal open at this step would go back to. Nothing entered since it was made moves that."""
    count = steps_to_undo(save.battle_at(step))
    return _before_moves(save, count, proposal_step(save, step)) if count else step


def to_be_undone(history: History, step: int) -> list[Entry]:
    """The steps that the proposal open at this step would take back, as the seat may read them."""
    save = history.save
    steps = range(proposed_target(save, step) + 1, step + 1)
    entries = (history.entry(each) for each in steps if save.entry(each).verb not in _CONSENT_VERBS)
    return [
        each if each.lines else each._replace(lines=[Logged("A step that is hidden from you")])
        for each in entries
    ]


def lines_for_proposal(save: Save, count: int) -> list[Logged]:
    """The log's lines for a proposal to undo this many steps. Each is as secret as its step."""
    target = _before_moves(save, count, save.step)
    steps = map(save.entry, range(target + 1, save.step + 1))
    named = would_undo([each for each in steps if each.verb not in _CONSENT_VERBS])
    return [Logged(f"The battle would go back to step {target}", tone="warn"), *named]


def would_undo(steps: Sequence[Entry]) -> list[Logged]:
    """A line for each of the steps, which keeps the units and the audience of its headline."""
    lines = [
        quoting(
            replace(line, tone="warn", details=(), detail_units={}, why=""),
            "Would undo: ",
            f" (step {each.step})",
        )
        for each in steps[:_MOST_NAMED]
        for line in each.lines[:1]
    ]
    if rest := steps[_MOST_NAMED:]:
        lines.append(Logged(f"Would also undo everything from step {rest[0].step} on", tone="warn"))
    return lines


def _before_moves(save: Save, count: int, step: int) -> int:
    """The step before the last `count` up to this one, not counting those that made or answered proposals."""
    while step and (count or save.battle_at(step).proposal):
        if count and save.entry(step).verb not in _CONSENT_VERBS:
            count -= 1
        step -= 1
    if count:
        raise Impossible("undo", "There are not so many steps to undo")
    return step


def _before_persons(save: Save, count: int) -> int:
    """The step before people's last `count`. The computer's steps since are taken back with them."""
    persons = (step for step in range(save.step, 0, -1) if not _is_the_computers(save, step))
    return next(islice(persons, count - 1, None), save.step - count + 1) - 1


def _after_persons(save: Save, count: int) -> int:
    """The step after people's next `count` undone ones, and after the computer's replies to them."""
    if _is_the_computers(save, save.step + 1):
        return save.step + count
    last = save.step + save.timeline.redoable
    persons = (step for step in range(save.step + 1, last + 1) if not _is_the_computers(save, step))
    return next(islice(persons, count, None), last + 1) - 1


def _is_the_computers(save: Save, step: int) -> bool:
    return save.record(save.timeline.offsets(step)[0]).actor.endswith(f"/{COMPUTER.name}")


def _was_agreed(entry: Entry) -> bool:
    """Whether the step carried out a proposal."""
    return entry.verb not in (*_CONSENT_VERBS, Concede.verb) and ProposalSet(None) in entry.events


def _has_rolled(entry: Entry) -> bool:
    """A step that is waiting for a choice keeps its dice with the question."""
    return any(
        isinstance(event, Rolled)
        or (isinstance(event, WaitingSet) and event.waiting and event.waiting.rolled)
        for event in entry.events
    )
