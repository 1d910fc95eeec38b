"""A campaign as JSON and as tables, for the command line, the screen and the reports."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.campaign.fixtures import result_words
from rules.campaign.options import XP_PROMOTION
from rules.campaign.standings import standings
from rules.campaign.state import RESTING, XP, as_campaign, engagements, open_fixtures, treasury
from rules.forces.record import record_of
from rules.forces.worth import side_worth
from rules.state.battle import Battle, Unit, side_title
from rules.state.display import Tag
from rules.state.events import Fixture
from tracker.core.data import Json, options_data, unit_data
from tracker.core.truth.fixtures import FixtureState, states_of
from tracker.core.truth.history import History
from tracker.core.words import strength

States = Mapping[str, FixtureState]  # of the battles that have not been collected, by name


class TextTable(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]


def fixture_states(history: History, campaign: Battle) -> dict[str, FixtureState]:
    return states_of(history, open_fixtures(campaign))


def army_points(campaign: Battle, side: str) -> int:
    """Or its figures, if they have no costs."""
    whole = side_worth(campaign, side)
    return whole.points_left if whole.points else whole.figures_left


def record(unit: Unit) -> dict[str, int]:
    return {XP: unit.counters.get(XP, 0), **record_of(unit)._asdict()}


def progress(fixture: Fixture, states: States) -> Tag:
    if fixture.result:
        return Tag("collected" if fixture.battle else "entered", "quiet")
    state = states[fixture.name]
    if state.problem:
        return Tag("file problem", "bad")
    return Tag("ended", "warn") if state.over else Tag(f"round {state.round}", "good")


def army_tags(campaign: Battle, unit: Unit) -> list[Tag]:
    if not unit.living:
        return [Tag("destroyed", "quiet")]
    states = {
        Tag("fighting", "warn"): unit.id in engagements(campaign),
        Tag("may be promoted", "good"): unit.counters.get(XP, 0) >= max(XP_PROMOTION.of(campaign), 1),
        Tag("resting", "bad"): any(figure.counters.get(RESTING) for figure in unit.living),
        Tag("wounded", "warn"): any(map(campaign.wounds, unit.living)),
        Tag("hidden", "quiet"): unit.hidden,
    }
    return [tag for tag, holds in states.items() if holds]


def league_table(campaign: Battle) -> TextTable:
    rows = [(side_title(row.side), *row[1:]) for row in standings(campaign)]
    return TextTable("Table", ("Player", "Played", "Won", "Drawn", "Lost", "Points", "Score"), rows)


def results_table(campaign: Battle, states: States) -> TextTable:
    fixtures = as_campaign(campaign).fixtures.values()
    rows = [(each.name, each.night, result_words(each), progress(each, states).text) for each in fixtures]
    return TextTable("Battles", ("Battle", "Night", "Result", "State"), rows)


def army_table(campaign: Battle, side: str) -> TextTable:
    rows = [
        (
            unit.name,
            unit.id,
            "{}/{}".format(*strength(campaign, unit)),
            *record(unit).values(),
            ", ".join(tag.text for tag in army_tags(campaign, unit)),
        )
        for unit in campaign.deployed(side)
    ]
    title = f"{side_title(side)}: {army_points(campaign, side)} points, treasury {treasury(campaign, side)}"
    return TextTable(title, ("Unit", "Id", "Left", "XP", "Battles", "Kills", "Losses", "State"), rows)


def season_data(history: History, step: int) -> Json:
    campaign = history.battle_at(step)
    states = fixture_states(history, campaign)
    return {
        "name": history.name,
        "kind": "campaign",
        "rules": campaign.rules,
        "step": step,
        "night": campaign.turn.round,
        "options": options_data(campaign),
        "table": [row._asdict() for row in standings(campaign)],
        "sides": [
            {"id": side.id, "name": side.name, "treasury": treasury(campaign, side.id)}
            for side in campaign.sides.values()
        ],
        "battles": [
            _fixture_data(each, states.get(each.name)) for each in as_campaign(campaign).fixtures.values()
        ],
        "units": [_unit_data(campaign, unit) for unit in campaign.deployed()],
    }


def _unit_data(campaign: Battle, unit: Unit) -> Json:
    data = unit_data(replace(unit, counters=record(unit)))
    return data | {"engaged": engagements(campaign).get(unit.id)}


def _fixture_data(fixture: Fixture, state: FixtureState | None) -> Json:
    result = fixture.result
    return {
        "name": fixture.name,
        "night": fixture.night,
        "sides": fixture.sides,
        "scenario": fixture.scenario or None,
        "over": state.over if state else True,
        "collected": result is not None,
        "winner": result.winner if result else None,
        "scores": result.scores if result else None,
        "problem": state.problem or None if state else None,
    }
