"""Has the computer take its steps in a save."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from rules.computer import opponent
from rules.computer.opponent import ComputerStep
from rules.parts.commands.computer import RULE
from rules.state.battle import Battle
from rules.state.errors import Impossible
from rules.state.options import REFEREED, computer_levels
from tracker.core.truth.ledger import Ledger, SavedStep

PACE = 0.9  # seconds between its steps, where people are watching
_PATIENCE = 60  # seconds that a server gives a person to finish an activation


def thinking(ledger: Ledger) -> Callable[[], ComputerStep | None]:
    """The work of choosing its step, which needs no more of the save and so may be done in another thread."""
    return partial(
        opponent.next_step, ledger.game.battle, ledger.roller(f"whims/{ledger.save.timeline.next_id}")
    )


def seconds_idle(ledger: Ledger) -> float:
    return abs(time.time() - ledger.save.timeline.time / 1000)


def take_step(ledger: Ledger) -> SavedStep | None:
    last = ledger.save.last_record
    step = thinking(ledger)()
    return play_step(ledger, step, after=last) if step else None


def play_step(ledger: Ledger, step: ComputerStep, after: int) -> SavedStep | None:
    """Takes the step from the computer's own seat, unless a record has been added since it was chosen."""
    if ledger.save.damage:
        return None
    with ledger.save.writing():
        if ledger.save.last_record != after:
            return None
        seated = Ledger(ledger.save, step.seat)
        seated.carry_out(seated.parse(step.line), asking=True, why=step.why)
    return SavedStep(ledger.step, ledger.entry(ledger.step).lines)


def take_step_in_time(ledger: Ledger) -> bool:
    """For a server. Returns whether to try again soon, even if nobody else moves."""
    battle = ledger.game.battle
    if not opponent.may_have_a_step(battle):
        return False
    if seconds_idle(ledger) < (_PATIENCE if opponent.person_is_acting(battle) else PACE):
        return True
    return take_step(ledger) is not None


def play_on(ledger: Ledger, rounds: int | None) -> Iterator[SavedStep]:
    """Until a person is waited on, the battle ends, or so many rounds have."""
    _require_a_side(ledger.game.battle)
    last = ledger.battle.turn.round + rounds if rounds else None
    while ledger.battle.turn.round != last and (saved := take_step(ledger)):
        # As with `do`, a person in a refereed battle is not stopped for a choice that has a default.
        while (waiting := ledger.battle.waiting) and _is_a_persons_choice(ledger.battle):
            ledger.run(f"choose {waiting.question.answers[0].word}")
            saved = SavedStep(ledger.step, ledger.entry(ledger.step).lines)
        if not ledger.battle.waiting or not opponent.may_have_a_step(ledger.game.battle):
            yield saved


def _is_a_persons_choice(battle: Battle) -> bool:
    chooser = battle.units[battle.waiting.question.unit].side if battle.waiting else None
    return REFEREED.of(battle) and chooser not in computer_levels(battle)


def _require_a_side(battle: Battle) -> None:
    if not computer_levels(battle):
        raise Impossible(RULE, "The computer plays no side in this battle", "`computer SIDE` gives it one")
    if not battle.mapped:
        raise Impossible(RULE, "The computer needs a map", "`layout` makes a standard one, and deploys on it")
