"""The data behind the report's slider: what each step changed."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.geometry.objectives import holders
from rules.state.battle import Battle, Figure, Unit
from rules.state.events import HpSet
from saves.entries import Entry
from tracker.core.safe import printable
from tracker.core.truth.history import History
from tracker.core.truth.statistics import Progress, entries
from tracker.core.words import strength
from tracker.reports import drawing


class UnitState(NamedTuple):
    name: str = ""
    left: int = 0
    full: int = 0  # 0 while it is not in the battle
    conditions: str = ""
    marker: drawing.UnitMarker | None = None


def replay_steps(history: History, progress: Progress) -> Iterator[list[object]]:
    """For each step: its number and round, the units that it changed, who acted, who was hit, and any new ground.

    Units are given by their places in the list of the battle's units.
    """
    places = {key: place for place, key in enumerate(history.battle.units)}
    ground: object = None
    shown: dict[str, UnitState] = {}
    before: dict[str, Unit] = {}
    for entry in entries(history, history.step, progress):
        if entry.lines or not entry.step:
            battle = history.battle_at(entry.step)
            units = {key: unit for key, unit in battle.units.items() if key in places}
            touched = dict.fromkeys(before.keys() - units.keys(), UnitState())
            for unit in (unit for key, unit in units.items() if unit is not before.get(key)):
                touched |= _states(battle, unit)
            changes = [[places[key], *state] for key, state in touched.items() if state != shown.get(key)]
            shown, before = shown | touched, units
            acting = [places[key] for line in entry.lines[:1] for key in line.units[:1] if key in places]
            hit = sorted(places[key] for key in _units_hit(battle, entry) if key in places)
            step = [entry.step, entry.round, changes, acting, hit]
            now = (battle.table, battle.objectives, holders(battle)) if battle.mapped else None
            yield step if now == ground else [*step, drawing.background(battle)]
            ground = now


def _states(battle: Battle, host: Unit) -> dict[str, UnitState]:
    """A character who has joined the unit is counted by himself, as he is in the orders of battle."""
    own: dict[str, list[Figure]] = {}
    for figure in host.figures:
        own.setdefault(figure.home if figure.home in battle.units else host.id, []).append(figure)
    states = {}
    for key, figures in own.items():
        unit = replace(host, figures=tuple(figures))
        conditions = unit.conditions if key == host.id else (f"with {host.name}", *unit.conditions)
        marker = drawing.marker(battle, unit) if battle.mapped else None
        name = printable(battle.units[key].name)
        states[key] = UnitState(name, *strength(battle, unit), printable(", ".join(conditions)), marker)
    return states


def _units_hit(battle: Battle, entry: Entry) -> set[str]:
    hurt = {each.figure for each in entry.events if isinstance(each, HpSet) and each.cause == "harm"}
    hit = set()
    for key in {key for line in entry.lines for key in line.units if hurt and key in battle.units}:
        hit |= {figure.home or key for figure in battle.units[key].figures if figure.id in hurt}
    return hit
