"""Points, for games whose profiles have a `cost`. A unit may have one of its own too."""

from collections.abc import Sequence
from typing import Any, cast

from rules.state.battle import Battle, Figure, Unit, UnitSheet
from rules.state.force import UnitEntry


class Priced(UnitSheet, frozen=True, kw_only=True):
    cost: int = 0


class PricedEntry(UnitEntry, frozen=True, kw_only=True):
    cost: int = 0


def points_by_cost(battle: Battle, unit: Unit, figures: Sequence[Figure]) -> int:
    """The points of these figures: each one's `cost`, and their share of any cost of the unit as a whole."""
    sheet, size = battle.sheets.get(unit.id), max(len(unit.figures), len(figures), 1)
    share = sheet.cost * len(figures) // size if isinstance(sheet, Priced) else 0
    return share + sum(cast(Any, battle.profiles[figure.profile]).cost for figure in figures)
