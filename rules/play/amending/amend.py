"""Makes an amendment, or previews one."""

from collections import deque
from collections.abc import Sequence

from rules.language.parse import with_ids
from rules.play.amending.steps import RULE, Amended, Amendment, NewStep, Played, Rollers, Step
from rules.play.force_files import read_force
from rules.play.game import Game
from rules.seats.seat import Seat
from rules.state.apply import apply_all
from rules.state.battle import Battle
from rules.state.dice import AnyFace, Roller
from rules.state.draft import log_lines
from rules.state.errors import Refusal, WarledgerError
from rules.state.events import Logged, Order


def amend(battle: Battle, steps: Sequence[Step], amendment: Amendment, rollers: Rollers) -> Amended:
    """Amends the first of `steps`, which run to the latest. `battle` is the true state before that step."""
    numbered: list[tuple[int | None, Step]] = list(enumerate(steps, amendment.step))
    old = steps[0][0]
    if amendment.kind == "before":
        numbered.insert(0, (None, [Played(amendment.actor, "", (), Order(amendment.line))]))
    elif amendment.kind == "replace":
        order = Order(amendment.line, dice=old.order.dice if old.order else ())
        numbered[0] = (amendment.step, [old._replace(order=order)])
    else:
        del numbered[0]
    new, differences = [], []
    for number, step in numbered:
        records = []
        for record in step:
            try:
                records.append(_judge_again(battle, record, rollers(f"{number}")))
            except WarledgerError as error:
                raise Refusal(RULE, f"Step {number or amendment.step} could not be done: {error}") from None
            battle = apply_all(battle, records[-1].events)
        lines = log_lines(records[-1].events)
        new.append(NewStep(records, number, battle, lines != log_lines(step[-1].events)))
        differences += lines[:1] if new[-1].is_changed else []
    return Amended(new, battle, differences)


def preview_amendment(battle: Battle, steps: Sequence[Step], amendment: Amendment) -> list[Logged]:
    """What would end differently, as the amendment's seat may read it. No real die is rolled."""
    return amend(battle, steps, amendment, lambda key: AnyFace()).differences


def _judge_again(battle: Battle, record: Played, roller: Roller) -> Played:
    if not (order := record.order):
        return record
    game, faces = Game(battle, Seat(record.actor.partition("/")[0])), deque(order.dice)
    game.open_force = lambda name: read_force(order.force, name)
    parsed = game.parse(order.line)
    decision = game.decide(
        parsed, lambda sides: faces.popleft() if faces else roller(sides), asking=order.asking
    )
    kept = Order(with_ids(parsed), order.asking, order.dice, order.force)
    return Played(record.actor, parsed.command.verb, decision.events, kept)
