"""Rolls a declared attack: all its dice for one roll, then all for the next, and then the damage."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.games.house.amounts import Amount
from rules.games.house.attack_odds import Hurt, after_hit, damage_of, is_critical
from rules.games.house.attack_plan import Batch, Engagement, Step
from rules.state.dice import faces
from rules.state.draft import Draft
from rules.state.events import Die
from rules.state.wording import phrase


class RolledAttack(NamedTuple):
    hurt: Hurt
    dice: int
    passed: dict[str, int]  # by the name of each roll
    hits: int  # the dice that went on from the first
    details: list[str]


def roll_attack(
    draft: Draft,
    engagement: Engagement,
    batches: Sequence[Batch],
    hit_points: Sequence[int],
    hits: Sequence[int] | None,
) -> RolledAttack:
    sides = {"attacker": engagement.unit.side, "target": engagement.target.side}
    details: list[str] = []
    counts = hits or [
        sum(_totals(draft, sides["attacker"], each, "attacks", each.dice, each.weapons, details))
        for each in batches
    ]
    pools = [[False] * count for count in counts]  # whether each die that is left is a critical
    passed: dict[str, int] = {}
    first_hits = 0
    for place in range(max((len(each.steps) for each in batches), default=0)):
        for number, batch in enumerate(batches):
            if place >= len(batch.steps):
                continue
            step, pool = batch.steps[place], pools[number]
            if step.is_rolled and (place or hits is None):
                shown = _roll(draft, sides[step.roll.by], batch, step, len(pool), details)
                each = zip(pool, shown, strict=True)
                pool = [
                    was or (not place and is_critical(batch, face))
                    for was, face in each
                    if step.goes_on(face)
                ]
                passed[step.roll.name] = passed.get(step.roll.name, 0) + sum(map(step.passes, shown))
            first_hits += 0 if place else len(pool)
            pools[number] = pool * step.becomes
    hurt = (0, 0)
    for batch, pool in zip(batches, pools, strict=True):
        rolled = _totals(draft, sides["attacker"], batch, "damage", batch.damage, len(pool), details)
        for total, critical in zip(rolled, pool, strict=True):
            hurt = after_hit(hit_points, hurt, damage_of(batch, total, critical=critical))
    return RolledAttack(hurt, sum(counts), passed, first_hits, details)


def _roll(draft: Draft, side: str, batch: Batch, step: Step, count: int, details: list[str]) -> list[int]:
    """The faces that stand, after any rerolls, which follow straight on."""
    succeeds = (step.lowest, step.highest) if step.lowest <= step.highest else None

    def thrown(dice: int) -> list[Die]:
        return draft.roll(dice, step.roll.die, side=side, purpose=step.roll.name, succeeds=succeeds)

    first = thrown(count)
    again = thrown(sum(step.is_rerolled(die.face) for die in first))
    if first:
        details.append(
            phrase("{}, {}: {}", batch.name, step.words, faces(first))
            + (phrase("; rerolled to {}", faces(again)) if again else "")
        )
        details += [f"  {', '.join(map(str, step.modifiers))}"] if step.modifiers else []
    rerolled = iter(again)
    return [next(rerolled).face if step.is_rerolled(die.face) else die.face for die in first]


def _totals(
    draft: Draft, side: str, batch: Batch, purpose: str, amount: Amount, times: int, details: list[str]
) -> list[int]:
    results, dice = roll_amount(draft, side, purpose, amount, times)
    if dice:
        details.append(phrase("{}, {} {}: {}", batch.name, purpose, amount, faces(dice)))
    return results


def roll_amount(
    draft: Draft, side: str, purpose: str, amount: Amount, times: int
) -> tuple[list[int], list[Die]]:
    """Rolls an amount so many times. Returns each result, and all the dice."""
    thrown = [draft.roll(each.dice * times, each.sides, side=side, purpose=purpose) for each in amount.rolls]
    results = []
    for time in range(times):
        own = (
            dice[time * each.dice : (time + 1) * each.dice]
            for each, dice in zip(amount.rolls, thrown, strict=True)
        )
        results.append(amount.result([sum(die.face for die in dice) for dice in own]))
    return results, [die for dice in thrown for die in dice]


def most_rolled(batches: Sequence[Batch], hits: Sequence[int] | None) -> int:
    """The most dice that an attack could take, however they fall."""
    total = 0
    for number, batch in enumerate(batches):
        pool = hits[number] if hits else batch.dice.most * batch.weapons
        total += sum(amount.dice for _, amount in batch.counters) + (
            0 if hits else batch.dice.dice * batch.weapons
        )
        for place, step in enumerate(batch.steps):
            if step.is_rolled and (place or not hits):
                total += pool * (2 if step.reroll else 1)
            pool *= step.becomes
        total += pool * batch.damage.dice
    return total
