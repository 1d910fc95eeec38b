"""The `move` command."""

from typing import Annotated

from rules.engine.draft import Draft
from rules.language.command import Command, Slot
from rules.language.kinds import DISTANCE, Actor, flag
from rules.wotr_skirmish import turn


class Move(Command, frozen=True):
    """Move a formation."""

    verb = "move"
    key = "m"

    unit: Actor
    distance: Annotated[
        float | None,
        Slot(
            "key",
            DISTANCE._replace(label="D"),
            "How far its furthest model goes. Over half forbids shooting.",
        ),
    ] = None
    near_enemy: Annotated[bool, flag('It starts within 6" of an enemy, which halves its move.')] = False

    def decide(self, draft: Draft) -> None:
        formation = turn.act(draft, self.unit, turn.MOVE)
        unit, allowance = formation.unit, formation.move / (1 + self.near_enemy)
        text = f'{unit.name} moves up to {allowance:g}"'
        if self.distance is not None:
            if self.distance > allowance:
                draft.refuse("move-allowance", f'{unit.name} may move {allowance:g}", not {self.distance:g}"')
            text = f'{unit.name} moves {self.distance:g}"'
            if 2 * self.distance > formation.move:
                draft.note(unit.id, turn.MOVED_FAR)
                text += ", too far to shoot" * bool(formation.troops.weapon)
        draft.headline(
            text + ', keeping within 1" of each other [coherency]' * (len(formation.figures) > 1), unit.id
        )
