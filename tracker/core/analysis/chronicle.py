"""What a campaign's log tells a seat: each unit's story, the fallen, and the armies' strength by night."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from rules.campaign.armies import refill_cost, replaceable
from rules.campaign.state import as_campaign
from rules.state.battle import Battle, side_title
from rules.state.display import Row
from rules.state.events import FixtureSet, HpSet
from rules.state.phrases import tallied
from saves.entries import Entry
from tracker.core.truth.history import History
from tracker.core.views.campaign import army_points
from tracker.core.views.log import step_view
from tracker.core.views.words import unit_rows


class StoryLine(Struct, frozen=True):
    night: int
    text: str


class FallenView(Struct, frozen=True, kw_only=True):
    """The figures that one unit lost in one battle."""

    figures: str  # the kinds that fell, with how many of each
    unit: str  # its name
    side: str  # its title
    where: str  # the battle or, for losses that were entered by hand, the night


class _Death(NamedTuple):
    night: int
    battle: str
    unit: str
    name: str
    figure: str


class Chronicle:
    def __init__(self, history: History) -> None:
        self._history = history

    def stories(self) -> dict[str, list[StoryLine]]:
        """The lines of the log that speak of each unit, by its id."""
        campaign = self._history.battle
        stories: dict[str, list[StoryLine]] = {key: [] for key in campaign.units}
        for step in (step_view(campaign, entry) for entry in self._entries() if entry.verb != "fight"):
            for line in (line for line in step.lines if not line.overruled):
                for key in filter(stories.__contains__, line.units):
                    stories[key].append(StoryLine(step.round, line.text))
        return stories

    def unit_page(self, unit_id: str) -> list[Row]:
        """What it would cost to refill a unit, then its card, and then its story."""
        campaign = self._history.battle
        unit, rows = campaign.units[unit_id], []
        if fallen := replaceable(campaign, unit):
            rows.append(Row("", f"Refilling it would cost {refill_cost(campaign, unit, fallen)}", "warn"))
        story = [Row(f"Night {line.night}", line.text) for line in self.stories()[unit_id]]
        return [*rows, *unit_rows(campaign, unit), *story]

    def fallen(self) -> list[FallenView]:
        deaths: list[_Death] = []
        for entry in self._entries():
            if any(isinstance(event, HpSet) for event in entry.events):
                _count_deaths(deaths, entry, self._history.battle_at(entry.step))
        units = self._history.battle.units
        return [
            FallenView(
                figures=tallied(death.name for death in group),
                unit=units[key].name,
                side=side_title(units[key].side),
                where=battle or f"night {night}",
            )
            for (night, battle, key), group in groupby(deaths, key=lambda death: death[:3])
        ]

    def strengths(self) -> dict[str, list[int]]:
        """Each side's points at the start, and then as each night ended."""
        history = self._history
        starts = map(history.save.timeline.start_of, range(2, as_campaign(history.battle).night + 1))
        ends = [0, *(max((start or 0) - 1, 0) for start in starts), history.step]
        states = list(map(history.battle_at, ends))
        return {side: [army_points(each, side) for each in states] for side in history.battle.sides}

    def _entries(self) -> Iterator[Entry]:
        return map(self._history.entry, range(1, self._history.step + 1))


def _count_deaths(deaths: list[_Death], entry: Entry, campaign: Battle) -> None:
    """Adds a step's deaths to the list, and takes out any that the step corrects."""
    battle = ""
    for event in entry.events:
        battle = event.name if isinstance(event, FixtureSet) else battle
        if not (isinstance(event, HpSet) and event.figure.rpartition(".")[0] in campaign.units):
            continue
        unit, figure = campaign.find(event.figure)
        if event.cause == "harm" and not event.hp:
            deaths.append(_Death(entry.round, battle, unit.id, campaign.name_of(figure), figure.id))
        elif event.cause == "correction" and event.hp:
            mistaken = [place for place, death in enumerate(deaths) if death.figure == figure.id]
            if mistaken:
                del deaths[mistaken[-1]]
