"""The data behind the report's slider: what each step changed. `replay.js` reads it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.core.battle import OpenBattle
from tracker.core.printing.safe import printable
from tracker.core.progress import Progress
from tracker.core.views.changes import UnitState
from tracker.core.views.log import StepView
from tracker.core.views.table import MapView
from tracker.reports import drawing


class UnitRow(NamedTuple):
    name: str = ""
    left: int = 0
    full: int = 0  # 0 while it is not in the battle
    conditions: str = ""
    marker: drawing.UnitMarker | None = None


def replay_steps(battle: OpenBattle, steps: Sequence[StepView], progress: Progress) -> Iterator[list[object]]:
    """Yields each step's number and round, the units that it changed, who acted, who was hit, and new ground.

    Units are given by their places in the list of the battle's units.
    """
    places = {key: place for place, key in enumerate(battle.view.units)}
    classes = drawing.side_classes(battle.view)
    table: MapView | None = None
    shown: dict[str, UnitRow] = {}
    figure_places: dict[str, int] = {}  # the place of each figure's unit
    for step, changes in zip(steps, battle.story.changes(each.step for each in steps), strict=True):
        progress(step.step, battle.step)
        table, changed = changes.map or table, []
        for key, state in changes.units.items():
            if state:
                figure_places |= {figure.id: places[key] for figure in state.figures}
            if (row := _row(state, table)) != shown.get(key):
                shown[key] = row
                changed.append([places[key], *row])
        actor = drawing.acting_unit(step)
        acting = [places[actor]] if actor in places else []
        hit = sorted({figure_places[figure] for figure in step.hit if figure in figure_places})
        ground = [drawing.background(changes.map, changes.objectives, classes)] if changes.map else []
        yield [step.step, step.round, changed, acting, hit, *ground]


def _row(state: UnitState | None, table: MapView | None) -> UnitRow:
    if state is None:
        return UnitRow()
    marker = drawing.marker(table, state.figures if state.in_play else ()) if table else None
    return UnitRow(
        printable(state.name), state.left, state.full, printable(", ".join(state.conditions)), marker
    )
