"""Moving: how far a unit may go, and what that costs it."""

from typing import Annotated

from rules.engine.battle import Figure
from rules.engine.draft import Draft
from rules.engine.phrases import tallied
from rules.language.command import Command, Slot
from rules.language.kinds import Actor, flag
from rules.swm_mass import actions, force_points
from rules.swm_mass.cards import Card, card_of
from rules.swm_mass.terrain import HEADCOUNT, headcount

FORCE_INCHES = 6
PRINTED_MASTER_SPEED = 6


class Move(Command, frozen=True):
    """Move a unit.

    Two single moves make a double.
    """

    verb = "move"
    key = "m"

    unit: Actor
    double: Annotated[bool, flag("Twice its speed, instead of attacking.")] = False
    force: Annotated[bool, flag('Each figure that can spends a Force point for 6" more.')] = False
    difficult: Annotated[int, Slot("key", HEADCOUNT, "Its figures that are in difficult ground.")] = 0

    def decide(self, draft: Draft) -> None:
        actor = actions.begin(draft, self.unit, "choose where it moves")
        unit, battle = actor.unit, draft.battle
        moves = actor.moves - unit.this_round.get(actions.STEPPED, 0) + 1 + self.double
        attackers = [card_of(battle, figure) for figure in actor.figures if actor.has_attacked(figure)]
        actions.require_unrooted(draft, unit)
        if moves > 2:
            draft.refuse(
                "one-action", f"{unit.name} has already moved, and a double move is the most it may make"
            )
        elif moves > 1 and not all(map(actions.charges, attackers)):
            draft.refuse("one-action", f"{unit.name} has attacked, and so has only a single move")
        draft.note(unit.id, actions.MOVES, moves)
        if unit.this_round.get(actions.STEPPED):
            draft.note(unit.id, actions.STEPPED, 0)
        hasty = _spend_force(draft, actor) if self.force else []
        cards = [card_of(battle, figure) for figure in actor.figures]
        inches = min(
            card.speed * (1 + self.double) + force_inches(card) * (figure in hasty)
            for figure, card in zip(actor.figures, cards, strict=True)
        )
        slowed = 2 * headcount(self.difficult, "difficult", unit.name, len(cards)) > len(cards)
        text = f'{unit.name} {"double-moves" if self.double else "moves"} up to {inches / (1 + slowed):g}"'
        text += " through difficult ground" * slowed
        text += f" ({tallied(map(battle.name_of, hasty))} spending Force)" if hasty else ""
        draft.headline(text + ', keeping within 1" of each other [coherency]' * (len(cards) > 1), unit.id)


def force_inches(card: Card) -> int:
    printed = (card.rating("master speed") or PRINTED_MASTER_SPEED) if card.has("master speed") else 0
    return FORCE_INCHES + printed


def _spend_force(draft: Draft, actor: actions.Actor) -> list[Figure]:
    spenders = [figure for figure in actor.figures if force_points.can_spend(draft.battle, figure.id)]
    if not spenders:
        spenders = [max(actor.figures, key=lambda figure: bool(figure.counters))]
        force_points.require_force(draft, spenders[0].id)
    for figure in spenders:
        force_points.spend(draft, figure.id)
    return spenders
