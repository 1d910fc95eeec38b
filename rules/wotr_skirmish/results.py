"""Recording damage and healing, in a game where only monsters carry wounds."""

from typing import Annotated

from rules.commands.results import Credit, Victim, candidates, record
from rules.engine.battle import Figure, Unit
from rules.engine.draft import Draft
from rules.engine.errors import Impossible
from rules.engine.events import CounterSet
from rules.engine.phrases import counted
from rules.language.command import Command, Slot
from rules.language.kinds import number
from rules.wotr_skirmish.profiles import WOUNDS, model_of


class Damage(Command, frozen=True):
    """Record hits on one model, or wound counters on a monster.

    A model falls if the hits reach its Resilience, and spare hits are lost.
    """

    verb = "damage"
    key = "d"

    unit: Victim
    amount: Annotated[int, Slot("word", number(1), "The hits, or the wound counters.")]
    by: Credit = None

    def decide(self, draft: Draft) -> None:
        unit, [figure, *_] = candidates(draft, self.unit)
        model = model_of(draft.battle, figure)
        if model.toughness:
            _set_wounds(draft, unit, figure, figure.counters[WOUNDS] + self.amount)
        else:
            record(draft, unit, {figure.id: int(self.amount >= model.resilience)}, self.by)


class Heal(Command, frozen=True):
    """Take wound counters off a monster."""

    verb = "heal"
    for_players = False
    key = "H"

    unit: Victim
    amount: Annotated[int, Slot("word", number(1), "How many counters.")]

    def decide(self, draft: Draft) -> None:
        unit, [figure, *_] = candidates(draft, self.unit)
        if not figure.counters.get(WOUNDS):
            raise Impossible("wounds", f"{unit.name} has no wound counters to heal")
        _set_wounds(draft, unit, figure, max(figure.counters[WOUNDS] - self.amount, 0))


def _set_wounds(draft: Draft, unit: Unit, figure: Figure, counters: int) -> None:
    draft.emit(CounterSet(figure.id, WOUNDS, counters))
    worse = counters > figure.counters[WOUNDS]
    draft.headline(
        f"{unit.name} has {counted(counters, 'wound counter')}", unit.id, tone="bad" if worse else "good"
    )
