"""Makes an amendment, or previews one. Neither checks the right to amend."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.play.amending.change import Change, read_change
from rules.play.amending.dice import for_real, standing_in
from rules.play.amending.differences import differences
from rules.play.amending.past import PastStep, read_past
from rules.play.amending.replay import Obstacle, Replay, replay
from rules.play.amending.steps import RULE, Amended, Amendment, DiceNeeded, Rollers, Step
from rules.play.decide import preview
from rules.seats.sight import unseen, visible_battle, visible_lines
from rules.state.battle import Battle
from rules.state.errors import Impossible, NotUnderstood, Refusal, WarledgerError
from rules.state.events import Logged
from rules.state.phrases import listed

_MOST_EXPLAINED = 6  # of the steps that can no longer be done; the rest are only numbered


def amend(battle: Battle, steps: Sequence[Step], amendment: Amendment, rollers: Rollers) -> Amended:
    """Amends the first of `steps`, which run to the latest. `battle` is the true state before that step.

    Every refusal comes before the first new die is rolled. A step that only such a die makes illegal or
    impossible is overruled or dropped.
    """
    trial = _try_out(battle, steps, amendment)
    if trial.obstacles and not amendment.overruled:
        raise _refusal(trial, amendment.seat)
    run = trial.runs[0]
    if len(trial.runs) > 1:
        run = replay(trial.change, trial.past, amendment, for_real(rollers))
    for step, judged in run.retaken:
        if wanted := next((roll for roll in judged.hand.shortfalls if roll.is_the_tables), None):
            raise DiceNeeded(step.number, wanted.side, wanted.roll)
    if run.table_dice and len(trial.runs) == 1:
        raise NotUnderstood(f"Too many dice: {listed(map(str, run.table_dice))} would be left over.")
    return Amended(run.steps, run.battle, differences(trial.past[-1].after, run))


def preview_amendment(battle: Battle, steps: Sequence[Step], amendment: Amendment) -> list[Logged]:
    """What would end differently, as the amendment's seat may read it. No real die is rolled."""
    trial = _try_out(battle, steps, amendment)
    if not amendment.overruled and any(
        _may_read(each.step, amendment.seat, trial.hidden) for each in trial.obstacles
    ):
        raise _refusal(trial, amendment.seat)
    first, *others = (
        visible_lines(differences(trial.past[-1].after, run), amendment.seat, trial.hidden, one_step=False)
        for run in trial.runs
    )
    lines = [line for line in first if all(line in other for other in others)]
    if others:
        return [*lines, Logged("The rest depends on dice that have yet to be rolled", tone="warn")]
    return lines or [Logged("Nothing would end differently", tone="quiet")]


class _Trial(NamedTuple):
    past: Sequence[PastStep]
    change: Change
    runs: Sequence[Replay]  # one if no new die is needed; otherwise a lucky and an unlucky one
    hidden: frozenset[str]  # from the amendment's seat

    @property
    def obstacles(self) -> list[Obstacle]:
        """The steps that can't be done, whichever way new dice fall."""
        numbers = {each.step.number for each in self.runs[-1].obstacles}
        return [each for each in self.runs[0].obstacles if each.step.number in numbers]


def _try_out(battle: Battle, steps: Sequence[Step], amendment: Amendment) -> _Trial:
    past = read_past(battle, steps, amendment.step)
    hidden = unseen(past[-1].after, amendment.seat)
    if amendment.kind != "before" and not _may_read(past[0], amendment.seat, hidden):
        raise Impossible(RULE, f"Step {amendment.step} is hidden from you")
    change = read_change(past, amendment, hidden)
    try:
        runs = [replay(change, past, amendment, standing_in(lucky=True))]
        if any(each.judged.hand.shortfalls for each in runs[0].retaken):
            runs.append(replay(change, past, amendment, standing_in(lucky=False)))
    except WarledgerError:
        if not (hidden and change.parsed):
            raise
        preview(visible_battle(battle, hidden), change.parsed)  # refuses in words that the seat may read
        raise Impossible(RULE, "That can't be done just now") from None
    return _Trial(past, change, runs, hidden.union(*(unseen(run.battle, amendment.seat) for run in runs)))


def _may_read(step: PastStep, seat: str, hidden: frozenset[str]) -> bool:
    return bool(visible_lines([step.headline], seat, hidden))


def _refusal(trial: _Trial, seat: str) -> Refusal:
    seen = [each for each in trial.obstacles if _may_read(each.step, seat, trial.hidden)]
    way = "`overrule amend` keeps a step that only breaks a rule, and drops one that is impossible"
    if not seen:
        return Refusal(RULE, "A later step could no longer be done", way)
    numbers = listed((str(each.step.number) for each in seen), most=len(seen))
    opening = f"{'Step' if len(seen) == 1 else 'Steps'} {numbers} could no longer be done"
    reasons = [_explained(each, trial.hidden) for each in seen[:_MOST_EXPLAINED]]
    naming = (key for each in seen for key in each.step.headline.units)
    return Refusal(RULE, ". ".join([opening, *reasons]), way, naming)


def _explained(obstacle: Obstacle, hidden: frozenset[str]) -> str:
    step, error = obstacle.step, _as_seen(obstacle, hidden) if hidden else obstacle.error
    reason = error.reason if isinstance(error, Refusal) else str(error).removesuffix(".")
    what = f"`{step.order.line}`" if step.order.line and not hidden else f"`{step.records[0].verb}`"
    return (
        f"Step {step.number}, {what}, {'is impossible' if obstacle.is_dropped else 'breaks a rule'}: {reason}"
    )


def _as_seen(obstacle: Obstacle, hidden: frozenset[str]) -> WarledgerError:
    """The error that the step meets in a battle without the hidden units."""
    view = visible_battle(obstacle.battle, hidden)
    try:
        if obstacle.step.order.line:
            preview(view, obstacle.step.read(view))
    except Refusal as refusal:
        return refusal
    except (WarledgerError, KeyError):
        pass  # its words might quote a hidden unit's id
    return Impossible(RULE, "It does not fit the amended battle")
