"""What one seat's page shows of a battle, and what its buttons do."""

from contextlib import suppress
from itertools import groupby, islice
from typing import NamedTuple

from rules.language.badges import badges
from rules.language.command import rolls_dice
from rules.play.actions import waiting_on
from rules.ruleset.action import Action
from rules.seats.seat import SPECTATOR
from rules.state.battle import Battle
from rules.state.errors import Impossible, WarledgerError
from rules.state.events import HpSet
from rules.state.options import REFEREED
from saves.disk.errors import without_paths
from tracker.core import words
from tracker.core.plain import names_in, plain, plain_lines
from tracker.core.queue import queue
from tracker.core.truth.ledger import Ledger
from tracker.core.truth.undoing import to_be_undone, would_undo
from tracker.reports import drawing
from tracker.reports.rendering import render

_STEPS, _MESSAGES = 25, 30
_MOST_ACTIONS = 400  # on a page; a very large battle has thousands


class Group(NamedTuple):
    unit: str | None
    actions: list[Action]


def update(ledger: Ledger) -> dict[str, object]:
    """The page's parts as HTML, and its map as data."""
    battle, seat = ledger.battle, ledger.seat
    classes = {side: drawing.side_class(battle, side) for side in battle.sides}
    steps = (
        entry
        for entry in map(ledger.entry, range(ledger.step, max(ledger.step - 8 * _STEPS, -1), -1))
        if entry.lines
    )
    html = render(
        "live_parts.html",
        battle=battle,
        seat=seat,
        classes=classes,
        badges=badges(battle),
        words=words,
        your_move=seat.id in waiting_on(battle),
        question=battle.waiting
        and plain(battle.waiting.question.text, ledger.save.ruleset.rules, names_in(battle)),
        undoing=[line.text for line in would_undo(to_be_undone(ledger, ledger.step))],
        groups=[] if seat.id == SPECTATOR else _grouped(ledger.game.actions()),
        rolls=lambda action: rolls_dice(type(action.command)),
        queue=queue(battle),
        log=[(entry.step, plain_lines(battle, entry)) for entry in islice(steps, _STEPS)],
        chat=ledger.save.chat(max(len(ledger.save.timeline.chat) - _MESSAGES, 0)),
        refereed=REFEREED.of(battle),
    )
    return {"step": ledger.step, "html": html, "map": _map(ledger, battle, classes)}


def act(ledger: Ledger, line: str, step: int | None) -> str:
    """Returns why not, if the command is turned down. `step` is the one that the page showed."""
    try:
        ledger.save.refresh()
        if step not in (None, ledger.step):
            raise Impossible("undo", "The battle has just moved on", "look again")
        ledger.run(line, asking=True)
    except WarledgerError as error:
        return str(without_paths(error, ledger.save.path))
    return ""


def odds(ledger: Ledger, line: str) -> str:
    with suppress(WarledgerError):
        if chances := ledger.preview(line).odds:
            house = " (house values)" if any("(house value" in note for note in chances.notes) else ""
            return plain(chances.summary, ledger.save.ruleset.rules) + house
    return ""


def _grouped(actions: list[Action]) -> list[Group]:
    """What the side does as a whole comes first, so that Done is never off the end."""
    whole = [action for action in actions if action.unit is None]
    rest = [action for action in actions if action.unit is not None][:_MOST_ACTIONS]
    return [
        Group(unit, list(group)) for unit, group in groupby([*whole, *rest], key=lambda action: action.unit)
    ]


def _map(ledger: Ledger, battle: Battle, classes: dict[str, str]) -> object:
    ground, last = drawing.background(battle), ledger.entry(ledger.step)
    if ground is None:
        return None
    acting = [key for line in last.lines[:1] for key in line.units[:1]]
    hurt = {each.figure for each in last.events if isinstance(each, HpSet) and each.cause == "harm"}
    units = [
        {
            "badge": badges(battle)[unit.id],
            "name": unit.name,
            "side": classes[unit.side],
            "marker": drawing.marker(battle, unit),
            "acting": unit.id in acting,
            "hit": any(figure.id in hurt for figure in unit.figures),
        }
        for unit in battle.in_play()
    ]
    return {"box": ground.box, "ground": ground.shapes, "units": units}
