"""The turn: squadrons move one at a time, all fire at once, and then the hurt ones test morale."""

from collections.abc import Mapping

from rules.games.starfighter import damage, fire, morale
from rules.games.starfighter.actions import salvos
from rules.games.starfighter.skill_tests import roll_test
from rules.games.starfighter.this_round import COMBAT, MORALE_PHASE, MOVE, round_of
from rules.state.battle import FLEEING, Battle, Unit
from rules.state.draft import Draft
from rules.state.events import INITIATIVE
from rules.state.wording import cite, phrase
from rules.turns.orders import Alternating, TurnOrder
from rules.turns.rounds import Phase, Rounds, Stage

_PHASES = {
    MOVE: Phase(Alternating(1), "alternate", "alternate", "must move", verbs=("move",)),
    COMBAT: Phase(
        TurnOrder(), "fire", "alternate", "may fire", "End combat: the damage takes effect", verbs=("fire",)
    ),
    MORALE_PHASE: Phase(TurnOrder(), "alternate", "alternate", "may rally or flee", verbs=("rally", "flee")),
}


class DogfightRounds(Rounds):
    tests_come_first = False

    def phases(self, battle: Battle) -> Mapping[str, Phase]:
        return _PHASES

    def awaited(self, battle: Battle) -> list[Unit]:
        if battle.turn.phase == MOVE:
            return super().awaited(battle)
        units = [unit for unit in battle.in_play() if not unit.hidden]
        if battle.turn.phase == COMBAT:
            return [unit for unit in units if _may_fire(battle, unit)]
        broken = [unit for unit in units if morale.BROKEN in unit.states and morale.can_rally(battle, unit)]
        return broken + [unit for unit in units if must_flee(battle, unit)]

    def roll_initiative(self, draft: Draft, side: str, sides_left: int) -> tuple[int, str]:
        score = roll_test(draft, side, INITIATIVE, morale.best_command(draft.battle, side), keep=sides_left)
        return score.total, str(score)

    def after_command(self, draft: Draft) -> None:
        damage.drop_corrected(draft)
        morale.keep_track(draft)
        super().after_command(draft)

    def enter(self, draft: Draft, stage: Stage) -> None:
        if draft.battle.turn.phase == COMBAT:
            damage.take_effect(draft)
        super().enter(draft, stage)

    def begin_next_round(self, draft: Draft) -> None:
        running = [unit for unit in draft.battle.in_play() if must_flee(draft.battle, unit)]
        super().begin_next_round(draft)
        for unit in running:
            draft.log(phrase("{} <runs> for the edge", unit) + cite("rally"), tone="bad")

    def end_battle(self, draft: Draft) -> None:
        damage.take_effect(draft)


def must_flee(battle: Battle, unit: Unit) -> bool:
    """Whether the squadron has yet to run in this morale phase. An ended activation counts as its run."""
    able = not unit.activated or unit.id in battle.turn.active
    return battle.turn.phase == MORALE_PHASE and able and FLEEING in unit.states and not round_of(unit).fled


def _may_fire(battle: Battle, unit: Unit) -> bool:
    """Whether the squadron has a salvo left. An activation with no `fire` counts as firing on the table."""
    if fire.why_cannot_fire(battle, unit):
        return False
    return not unit.activated or bool(round_of(unit).salvos and any(salvos(battle, unit)))
