"""A campaign's report: the table, the results, strength by night, each unit's story, and the fallen."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from rules.campaign.standings import standings
from rules.state.battle import Battle, side_title
from rules.state.events import FixtureSet, HpSet
from rules.state.phrases import tallied
from saves.entries import Entry
from tracker.core import season
from tracker.core.plain import plain
from tracker.core.season import TextTable
from tracker.core.truth.history import History
from tracker.reports.content import view_words
from tracker.reports.drawing import side_class
from tracker.reports.rendering import render
from tracker.reports.text import csv_text, escaped, markdown_table

_MOST_NIGHTS = 8  # as figures in the HTML report


class Death(NamedTuple):
    night: int
    battle: str
    unit: str
    name: str
    figure: str


class Chronicle(NamedTuple):
    stories: dict[str, list[str]]  # by unit
    deaths: list[Death]


def season_report(history: History, ending: str) -> str:
    campaign = history.battle
    league = season.league_table(campaign)
    results = season.results_table(campaign, season.fixture_states(history, campaign))
    chronicle, strengths = _chronicle(history), _strengths(history)
    fallen = _roll_of_the_fallen(campaign, chronicle.deaths)
    about = f"{history.save.ruleset.title}, with house rules for campaigns. {view_words(history.seat)}."
    if ending.startswith(".htm"):
        return render(
            "season.html",
            name=history.name,
            about=about,
            campaign=campaign,
            order=[row.side for row in standings(campaign)],
            classes={side: side_class(campaign, side) for side in campaign.sides},
            tables={"league": league, "results": results, "fallen": fallen},
            strengths=strengths,
            most=max(1, *(value for values in strengths.values() for value in values)),
            most_nights=_MOST_NIGHTS,
            stories=chronicle.stories,
            season=season,
        )
    nights = ["Start", *(f"Night {number}" for number in range(1, campaign.turn.round + 1))]
    by_night = TextTable(
        "Strength", ("Player", *nights), [(side_title(side), *each) for side, each in strengths.items()]
    )
    stories = [
        (side_title(unit.side), unit.name, ". ".join(chronicle.stories[unit.id]))
        for unit in campaign.units.values()
    ]
    armies = [season.army_table(campaign, side) for side in campaign.sides]
    tables = [
        league,
        results,
        by_night,
        *armies,
        TextTable("Stories", ("Player", "Unit", "Story"), stories),
        fallen,
    ]
    return _markdown(history.name, about, tables) if ending == ".md" else _spreadsheet(tables)


def _chronicle(history: History) -> Chronicle:
    campaign, found = history.battle, Chronicle(defaultdict(list), [])
    for entry in map(history.entry, range(1, history.step + 1)):
        told = (line for line in entry.lines if not line.overruled and entry.verb != "fight")
        for line in told:
            for key in filter(campaign.units.__contains__, line.units):
                found.stories[key].append(
                    plain(line.text, history.save.ruleset.rules, [campaign.units[key].name])
                )
        if any(isinstance(event, HpSet) for event in entry.events):
            _count_deaths(found.deaths, entry, history.battle_at(entry.step))
    return found


def _count_deaths(deaths: list[Death], entry: Entry, campaign: Battle) -> None:
    battle = ""
    for event in entry.events:
        battle = event.name if isinstance(event, FixtureSet) else battle
        if not (isinstance(event, HpSet) and event.figure.rpartition(".")[0] in campaign.units):
            continue
        unit, figure = campaign.find(event.figure)
        if event.cause == "harm" and not event.hp:
            deaths.append(Death(entry.round, battle, unit.id, campaign.name_of(figure), figure.id))
        elif event.cause == "correction" and event.hp:
            mistaken = [place for place, death in enumerate(deaths) if death.figure == figure.id]
            if mistaken:
                del deaths[mistaken[-1]]


def _strengths(history: History) -> dict[str, list[int]]:
    """By side: at the start, and as each night ended."""
    nights = range(2, history.battle.turn.round + 1)
    ends = [0, *(max((history.save.timeline.start_of(night) or 0) - 1, 0) for night in nights), history.step]
    states = list(map(history.battle_at, ends))
    return {side: [season.army_points(each, side) for each in states] for side in history.battle.sides}


def _roll_of_the_fallen(campaign: Battle, deaths: list[Death]) -> TextTable:
    rows = []
    for (night, battle, key), group in groupby(deaths, key=lambda death: death[:3]):
        unit = campaign.units[key]
        rows.append(
            (
                tallied(death.name for death in group),
                unit.name,
                side_title(unit.side),
                battle or f"night {night}",
            )
        )
    return TextTable("The fallen", ("Fallen", "Unit", "Player", "Battle"), rows)


def _markdown(name: str, about: str, tables: list[TextTable]) -> str:
    lines = [f"# {escaped(name)}", "", escaped(about)]
    for title, headings, rows in tables:
        lines += ["", f"## {escaped(title)}", "", *markdown_table(headings, rows)]
    return "\n".join(lines) + "\n"


def _spreadsheet(tables: list[TextTable]) -> str:
    """One table, whose `kind` column says which of the report's a row is from."""
    rows = [
        {"kind": title.partition(":")[0], **dict(zip(map(str.casefold, headings), row, strict=True))}
        for title, headings, cells in tables
        for row in cells
    ]
    return csv_text(list(dict.fromkeys(key for row in rows for key in row)), rows)
