"""Units that come on in a later round."""

from collections.abc import Iterable

from rules.state.battle import ARRIVES, RESERVE, Battle, Unit
from rules.state.draft import Draft
from rules.state.events import StateSet
from rules.state.options import ROUNDS
from rules.state.wording import phrase


def reserves(battle: Battle) -> list[Unit]:
    return [unit for unit in battle.units.values() if RESERVE in unit.states and unit.is_left]


def warn_of_latecomers(draft: Draft, units: Iterable[Unit]) -> None:
    """Logs each of these reserves that would arrive after the battle's last round."""
    last = ROUNDS.of(draft.battle)
    for unit in units:
        if 0 < last < (arrives := unit.counters.get(ARRIVES, 0)):
            text = phrase(
                "{} will never arrive: <it> <is> due in round {}, and round {} is the last",
                unit,
                arrives,
                last,
            )
            draft.log(text, tone="warn")


def bring_on_reserves(draft: Draft) -> None:
    for unit in reserves(draft.battle):
        if unit.counters.get(ARRIVES, 0) <= draft.battle.turn.round:
            draft.emit(StateSet(unit.id, RESERVE, False))
            draft.log(phrase("{} <arrives> from reserve", unit), tone="strong")
