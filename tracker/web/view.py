"""What one seat's page shows of a battle."""

from itertools import groupby, islice
from typing import NamedTuple

from tracker.core.battle import ActionView, OpenBattle
from tracker.core.views.battle import BattleView
from tracker.core.views.log import StepView
from tracker.reports import drawing
from tracker.reports.rendering import Templates

_STEPS, _MESSAGES = 25, 30
_REACH = 200  # steps that are searched for those that the seat may read
_MOST_ACTIONS = 400  # on a page; a very large battle has thousands

render = Templates("tracker.web").render


class Group(NamedTuple):
    unit: str | None
    actions: list[ActionView]


def update(battle: OpenBattle) -> dict[str, object]:
    """The page's parts as HTML, its map as data, and the record that both were drawn from."""
    view = battle.view
    steps = map(battle.log_step, range(view.step, max(view.step - _REACH, -1), -1))
    html = render(
        "live_parts.html",
        view=view,
        guide=battle.guide.now(),
        actor=battle.seat.actor,
        classes=drawing.side_classes(view),
        groups=_grouped(battle.actions(view.step)),
        log=list(islice((step for step in steps if step.lines), _STEPS)),
        briefing=battle.story.briefing(),
        chat=battle.chat(_MESSAGES),
        has_partners=battle.has_partners,
    )
    return {"step": view.step, "seen": view.seen, "html": html, "map": _map(view, battle.log_step(view.step))}


def odds(battle: OpenBattle, line: str) -> str:
    """A few words for under a button, or none if its command has no odds."""
    found = battle.previews.of(line).odds
    if found is None:
        return ""
    return f"{found.summary} (house values)" if found.has_house_values else found.summary


def _grouped(actions: list[ActionView]) -> list[Group]:
    """Groups actions by unit. Those of the whole side come first, so that Done is never off the end."""
    whole = [action for action in actions if action.unit is None]
    rest = [action for action in actions if action.unit is not None][:_MOST_ACTIONS]
    return [
        Group(unit, list(group)) for unit, group in groupby([*whole, *rest], key=lambda action: action.unit)
    ]


def _map(view: BattleView, last: StepView) -> object:
    if view.map is None:
        return None
    classes, acting = drawing.side_classes(view), drawing.acting_unit(last)
    ground = drawing.background(view.map, view.objectives, classes)
    units = [
        {
            "badge": unit.badge,
            "name": unit.name,
            "side": classes[unit.side],
            "marker": drawing.marker(view.map, unit.figures),
            "acting": unit.id == acting,
            "hit": any(figure.id in last.hit for figure in unit.figures),
        }
        for unit in view.units.values()
        if unit.in_play
    ]
    return {"box": ground.box, "ground": ground.shapes, "units": units}
