"""Force points: who has them, and spending them."""

from typing import Annotated

from rules.engine.battle import Battle, Figure, Unit
from rules.engine.draft import Draft
from rules.engine.errors import Impossible
from rules.engine.events import CounterSet
from rules.engine.phrases import counted
from rules.language.command import Command, Scene, Slot
from rules.language.kinds import FIGURE, number
from rules.swm_mass.cards import FORCE, card_of


def can_spend(battle: Battle, figure_id: str) -> bool:
    figure = battle.find(figure_id)[1]
    return figure.alive and figure.counters.get(FORCE, 0) > 0 and _spent_in(battle) not in figure.this_round


def require_force(draft: Draft, figure_id: str, points: int = 1) -> None:
    battle = draft.battle
    figure = battle.find(figure_id)[1]
    name, held = battle.name_of(figure), figure.counters.get(FORCE, 0)
    if held < points:
        draft.refuse("force", f"{name} has {counted(held, 'Force point')}, and this takes {points:,}")
    if _spent_in(battle) in figure.this_round:
        draft.refuse("force", f"{name} has already spent Force during this activation")


def spend(draft: Draft, figure_id: str, points: int = 1) -> int:
    """Returns the points left."""
    left = max(draft.battle.find(figure_id)[1].counters.get(FORCE, 0) - points, 0)
    draft.emit(CounterSet(figure_id, FORCE, left))
    if draft.battle.turn.active:
        draft.emit(CounterSet(figure_id, _spent_in(draft.battle), 1, this_round=True))
    return left


def renew(draft: Draft, unit: Unit, figures: list[Figure]) -> None:
    for figure in figures:
        card = card_of(draft.battle, figure)
        if card.has("force renewal"):
            points = figure.counters.get(FORCE, 0) + (card.rating("force renewal") or 1)
            draft.emit(CounterSet(figure.id, FORCE, points))
            draft.log(f"{card.name} renews Force, to {points}", unit.id, tone="quiet")


def _spent_in(battle: Battle) -> str:
    """The name of a figure's counter for the activation that is under way, whoever's it is."""
    return f"{FORCE} during {''.join(battle.turn.active[:1])}"


def _force_users(scene: Scene) -> list[str]:
    return [
        figure.id for unit in scene.battle.in_play() for figure in unit.living if figure.counters.get(FORCE)
    ]


FORCE_USER = FIGURE._replace(suggest=_force_users)


class Spend(Command, frozen=True):
    """Spend Force points on a power that the tracker doesn't apply."""

    verb = "spend"
    key = "S"

    figure: Annotated[str, Slot("word", FORCE_USER, "The figure that spends.")]
    points: Annotated[int, Slot("word", number(1), "How many; left out, one.")] = 1

    def decide(self, draft: Draft) -> None:
        unit, figure = draft.battle.find(self.figure)
        name = draft.battle.name_of(figure)
        if not figure.alive:
            raise Impossible("wounds", f"{name} ({figure.id}) has fallen")
        draft.unit_in_play(unit.id)
        require_force(draft, figure.id, self.points)
        left = spend(draft, figure.id, self.points)
        draft.headline(f"{name} spends {counted(self.points, 'Force point')}, leaving {left}", unit.id)
