import pytest

from rules.campaign.collecting import Collect, Ending
from rules.campaign.fixtures import Fight, result_words
from rules.campaign.setup import set_up_campaign
from rules.campaign.standings import standings
from rules.play.force_files import read_force
from rules.state.draft import Draft
from tests.rules.teams.partners import SIDES, mass, mass_forces


@pytest.fixture
def campaign():
    forces = [read_force(text, "force.toml") for text in mass_forces()]
    draft = Draft.idle(set_up_campaign(forces, {}, overruled=True).battle)
    Fight(SIDES, name="ford").decide(draft)
    battle = mass().do("score south 3", "score north 1", "end winner=dev").battle
    Collect(endings=(Ending("ford", battle, {}, {}),)).decide(draft)
    return draft.battle


def test_each_partner_gets_the_teams_result_and_score(campaign):
    assert [(row.side, row.won, row.lost, row.score) for row in standings(campaign)] == [
        ("cat", 1, 0, 3),
        ("dev", 1, 0, 3),
        ("ann", 0, 1, 1),
        ("bob", 0, 1, 1),
    ]


def test_the_result_names_the_partners(campaign):
    assert result_words(campaign.fixtures["ford"]) == "Cat & Dev beat Ann & Bob 3–1"
