"""The content that all kinds of report share, gathered in time linear in the battle's length."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from rules.forces.survivors import own_figures
from rules.geometry.objectives import holders, objective_name
from rules.seats.seat import SPECTATOR, Seat
from rules.state.battle import Battle, Side, Unit, side_title
from rules.state.display import Row
from rules.state.events import Logged
from rules.state.phrases import tallied
from saves.entries import Entry
from tracker.core.truth.history import History
from tracker.core.truth.statistics import Progress, Statistics, entries, statistics_of
from tracker.core.words import briefing_rows, chat_line, service_record, signed, situation, strength

Wording = Callable[[Battle, Entry], list[Logged]]


class UnitLine(NamedTuple):
    id: str
    name: str
    made_of: str
    figures: int
    alive: int
    left: str  # such as 7/10, or 40/100 hp
    points: int
    kills: int
    losses: int
    fate: str
    record: str  # of its earlier battles


class StepLine(NamedTuple):
    step: int
    actor: str
    texts: list[str]
    is_note: bool


class Report(NamedTuple):
    name: str
    rules: str
    result: str
    view: str  # whose it is
    briefing: list[Row]  # with who holds each objective
    chat: list[str]
    stats: Statistics
    fallen: Counter[tuple[int, str]]  # figures, by round and side
    orders: list[tuple[Side, list[UnitLine]]]  # of battle
    rounds: list[tuple[int, list[StepLine]]]


def gather_report(
    history: History, progress: Progress, wording: Wording = lambda _, entry: signed(entry)
) -> Report:
    stats = statistics_of(history, progress=progress)
    battle = stats.battle
    by_side: dict[str, list[UnitLine]] = {side: [] for side in battle.sides}
    for key, figures in own_figures(battle).items():
        if figures:
            unit = replace(battle.units[key], figures=tuple(figures))
            by_side[unit.side].append(_unit_line(history, stats, unit))
    orders = [(battle.sides[side], lines) for side, lines in by_side.items()]
    fallen = Counter(
        (each.fell, unit.side) for unit in battle.deployed() for each in unit.figures if each.fell
    )

    def step_line(entry: Entry) -> StepLine:
        return StepLine(
            entry.step, entry.actor, [line.text for line in wording(battle, entry)], entry.is_note
        )

    seen = (entry for entry in entries(history, history.step, progress) if entry.lines)
    rounds = [
        (number, list(map(step_line, steps))) for number, steps in groupby(seen, lambda each: each.round)
    ]
    result, view = " · ".join(situation(battle)), view_words(history.seat)
    held = {
        objective_name(key): side_title(side) if side else "nobody" for key, side in holders(battle).items()
    }
    briefing = [
        row._replace(text=f"{row.text}; held by {held[row.label]}") if row.label in held else row
        for row in briefing_rows(battle)
    ]
    chat = list(map(chat_line, history.save.chat()))
    return Report(
        history.name, history.save.ruleset.title, result, view, briefing, chat, stats, fallen, orders, rounds
    )


def left_of(battle: Battle, unit: Unit) -> str:
    return "{}/{}".format(*strength(battle, unit)) + (" hp" if len(unit.figures) == 1 else "")


def _unit_line(history: History, stats: Statistics, unit: Unit) -> UnitLine:
    return UnitLine(
        unit.id,
        unit.name,
        made_of=tallied(map(stats.battle.name_of, unit.figures)),
        figures=len(unit.figures),
        alive=len(unit.living),
        left=left_of(stats.battle, unit),
        points=history.save.ruleset.forces.points(stats.battle, unit, unit.figures),
        kills=stats.kills[unit.id],
        losses=stats.losses[unit.id],
        fate=", ".join(unit.conditions) if unit.living else "destroyed",
        record=service_record(unit),
    )


def view_words(seat: Seat) -> str:
    if seat.is_referee:
        return "The referee's view, with every secret and hidden unit"
    return "A spectator's view" if seat.id == SPECTATOR else f"As {side_title(seat.id)} knows it"
