"""Units that come on in a later round."""

from collections.abc import Iterable

from rules.state.battle import ARRIVES, RESERVE, Battle, Unit
from rules.state.draft import Draft
from rules.state.events import StateSet
from rules.state.options import ROUNDS


def reserves(battle: Battle) -> list[Unit]:
    return [unit for unit in battle.units.values() if RESERVE in unit.states and unit.is_left]


def warn_of_latecomers(draft: Draft, units: Iterable[Unit]) -> None:
    """Logs each of these reserves that would arrive after the battle's last round."""
    last = ROUNDS.of(draft.battle)
    for unit in units:
        if 0 < last < (arrives := unit.counters.get(ARRIVES, 0)):
            text = (
                f"{unit.name} will never arrive: it is due in round {arrives}, and round {last} is the last"
            )
            draft.log(text, unit.id, tone="warn")


def bring_on_reserves(draft: Draft) -> None:
    for unit in reserves(draft.battle):
        if unit.counters.get(ARRIVES, 0) <= draft.battle.turn.round:
            draft.emit(StateSet(unit.id, RESERVE, False))
            draft.log(f"{unit.name} arrives from reserve", unit.id, tone="strong")
