"""A declared attack's exact odds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from rules.games.house.amounts import Amount
from rules.games.house.attack_plan import Batch, Step
from rules.state.odds import RollNeeded, after_repeats, after_roll, binomial
from rules.state.phrases import listed

Hurt = tuple[int, int]  # how many have fallen, and the damage on the next


def chance_to_pass(step: Step) -> float:
    faces = range(1, step.roll.die + 1)
    once = sum(map(step.passes, faces)) / len(faces)
    return once + once * sum(map(step.is_rerolled, faces)) / len(faces)


def chance_to_go_on(step: Step) -> float:
    if not step.is_rolled:
        return 1
    return 1 - chance_to_pass(step) if step.roll.by == "target" else chance_to_pass(step)


def rolls_needed(batches: Sequence[Batch], hits: Sequence[int] | None) -> tuple[RollNeeded, ...]:
    """Each roll that is still to be made, in order. Where weapons need different numbers, each is named."""
    rolls: list[RollNeeded] = []
    dice = list(hits or (round(batch.dice.mean * batch.weapons) for batch in batches))
    for place in range(max(len(batch.steps) for batch in batches)):
        alike: dict[tuple[str, int, str], list[tuple[str, int]]] = defaultdict(list)
        for number, batch in enumerate(batches):
            if place >= len(batch.steps):
                continue
            step = batch.steps[place]
            if step.is_rolled and (place or hits is None):
                alike[step.roll.name, step.roll.die, step.wanted].append((batch.name, dice[number]))
                dice[number] = 0  # how many go on is not known
            dice[number] *= step.becomes
        for (name, sides, wanted), own in alike.items():
            names, counts = zip(*own, strict=True)
            label = f"{name}: {listed(dict.fromkeys(names), most=3)}" if len(alike) > 1 else name
            rolls.append(RollNeeded(sum(counts) if all(counts) else 0, sides, wanted, label))
    return tuple(rolls)


def is_critical(batch: Batch, face: int) -> bool:
    """Whether a face that goes on from the first roll is a critical. A die that turns into several is never one."""
    first = batch.steps[0]
    is_plain = (
        first.is_rolled and first.roll.by == "attacker" and all(each.becomes == 1 for each in batch.steps)
    )
    return is_plain and 0 < batch.critical <= face


def damage_of(batch: Batch, rolled: int, *, critical: bool) -> int:
    return max(rolled * (2 if critical else 1) - batch.reduction, 0)


def outcomes(
    batches: Sequence[Batch], hit_points: Sequence[int], hits: Sequence[int] | None
) -> Mapping[Hurt, float]:
    """The chance of each state that the attack may leave the target in.

    `hit_points` are in the order that figures fall. `hits` are each batch's, if they came from the table.
    """
    states: Mapping[Hurt, float] = {(0, 0): 1.0}
    for place, batch in enumerate(batches):
        counts = _dice_passing(batch, None if hits is None else hits[place])
        states = after_repeats(states, counts, partial(_wounded, hit_points, _damages(batch, hits is None)))
    return states


def _sums(amount: Amount, times: int = 1) -> dict[int, float]:
    """The chance of each total, when each of so many rolls is at least 0."""
    once = amount.chances()
    if len(once) == 1:
        return {next(iter(once)) * times: 1.0}
    return after_repeats(
        {0: 1.0}, {times: 1.0}, lambda total: [(total + more, chance) for more, chance in once.items()]
    )


def _dice_passing(batch: Batch, hits: int | None) -> Mapping[int, float]:
    """How many dice come through every roll."""
    counts, chance = _sums(batch.dice, batch.weapons) if hits is None else {hits: 1.0}, 1.0
    for place, step in enumerate(batch.steps):
        chance *= chance_to_go_on(step) if place or hits is None else 1
        if step.becomes != 1:
            counts, chance = after_roll(counts, partial(_thinned, chance, step.becomes)), 1.0
    return after_roll(counts, partial(_thinned, chance, 1))


def _thinned(chance: float, times: int, dice: int) -> list[tuple[int, float]]:
    return [(left * times, likelihood) for left, likelihood in binomial(dice, chance).items()]


def _damages(batch: Batch, may_be_critical: bool) -> Mapping[int, float]:
    first, found = batch.steps[0], defaultdict[int, float](float)
    passing = range(max(first.lowest, 1), first.highest + 1) if may_be_critical else ()
    criticals = sum(is_critical(batch, face) for face in passing) / max(len(passing), 1)
    for rolled, chance in _sums(batch.damage).items():
        found[damage_of(batch, rolled, critical=False)] += chance * (1 - criticals)
        found[damage_of(batch, rolled, critical=True)] += chance * criticals
    return found


def _wounded(hit_points: Sequence[int], damages: Mapping[int, float], hurt: Hurt) -> list[tuple[Hurt, float]]:
    return [(after_hit(hit_points, hurt, damage), chance) for damage, chance in damages.items()]


def after_hit(hit_points: Sequence[int], hurt: Hurt, damage: int) -> Hurt:
    """The target's state after one more hit. Damage doesn't spill over to the next figure."""
    fallen, taken = hurt
    if fallen == len(hit_points):
        return hurt
    return (fallen + 1, 0) if taken + damage >= hit_points[fallen] else (fallen, taken + damage)
