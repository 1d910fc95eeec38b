"""The JSON that `show` prints for a campaign. A field, once here, keeps its name and meaning."""

from msgspec.structs import asdict, replace

from rules.campaign.standings import standings
from rules.campaign.state import XP, Campaign, as_campaign, engagements, open_fixtures, treasury
from rules.forces.record import record_of
from rules.state.battle import Unit
from rules.state.events import Fixture
from tracker.core.printing.data import Json, options_data, unit_data
from tracker.core.truth.fixtures import FixtureState, states_of
from tracker.core.truth.history import History


def campaign_data(history: History, step: int) -> Json:
    campaign = as_campaign(history.battle_at(step))
    states = states_of(history, open_fixtures(campaign))
    return {
        "name": history.name,
        "kind": "campaign",
        "rules": campaign.rules,
        "step": step,
        "night": campaign.night,
        "options": options_data(campaign),
        "table": list(map(asdict, standings(campaign))),
        "sides": [
            {"id": side.id, "name": side.name, "treasury": treasury(campaign, side.id)}
            for side in campaign.sides.values()
        ],
        "battles": [_fixture_data(each, states.get(each.name)) for each in campaign.fixtures.values()],
        "units": [_unit_data(campaign, unit) for unit in campaign.deployed()],
    }


def _unit_data(campaign: Campaign, unit: Unit) -> Json:
    counters = {XP: unit.counters.get(XP, 0), **record_of(unit)._asdict()}
    return unit_data(replace(unit, counters=counters)) | {"engaged": engagements(campaign).get(unit.id)}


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
