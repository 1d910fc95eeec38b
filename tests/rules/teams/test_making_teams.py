import pytest

from rules.forces.survivors import Aftermath
from rules.geometry.objectives import holders
from rules.parts.deployment import zone_of
from rules.play.actions import waiting_on
from rules.play.scenario import read_scenario, scenario_of
from rules.play.scenario_setup import ScenarioFile
from rules.play.setup import set_up
from rules.state.errors import NotUnderstood
from rules.state.snapshot import restore, snapshot
from tests.forces import force
from tests.rules.teams.partners import mass, mass_forces, started
from tests.table import Table

AMBUSH = """
roles = ["raider", "guard"]
setup = ["table 60 40", "zone raider 0,0 60,8", "zone guard 0,30 60,40", "deploy guard"]
arrivals = [{ role = "raider", round = 2, percent = 40 }]
"""


def line_up(battle):
    return {team.id: team.sides for team in battle.teams.values()}


def ambush():
    return started(scenario=ScenarioFile(read_scenario(AMBUSH, "ambush.toml", "Ambush"), "ambush.toml"))


def test_a_side_in_no_team_is_a_team_by_itself():
    assert line_up(started({"North": ["bob", "ann"]})) == {
        "north": ("ann", "bob"),
        "cat": ("cat",),
        "dev": ("dev",),
    }


def test_a_side_leaves_its_old_team_for_a_new_one():
    assert line_up(mass().do("team south bob,cat,dev").battle) == {
        "north": ("ann",),
        "south": ("bob", "cat", "dev"),
    }


def test_a_team_whose_namesake_leaves_takes_the_name_of_a_side_that_stays():
    table = Table(*mass_forces()).do("team ann ann bob cat", "team south ann dev")
    assert line_up(table.battle) == {"south": ("ann", "dev"), "bob": ("bob", "cat")}


def test_a_team_needs_an_enemy():
    assert mass().refused("team all ann bob cat dev") == "teams"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("team ann bob", "The team's name comes first"),
        ("team referee ann", "can't name a team"),
        ("team spectator ann", "can't name a team"),
        ("team north ann zed", "zed"),
    ],
)
def test_a_mistake_in_a_team_is_named(line, words):
    assert words in mass().error(line)


def test_no_side_starts_in_two_teams():
    with pytest.raises(NotUnderstood, match="Bob can't be in both North and South"):
        started({"north": ["ann", "bob"], "south": ["bob", "cat"]})


def test_a_new_side_may_not_have_a_teams_name():
    table = mass()
    table.files["late.toml"] = force("north", late="trooper = 8")
    assert "that is a team" in table.error("reinforce late.toml")


def test_sides_bring_their_scores_into_a_team():
    table = Table(*mass_forces()).do("score ann 2", "score bob 3", "team north ann bob")
    assert table.battle.teams["north"].score == 5


def test_a_team_keeps_its_score_when_a_side_leaves():
    teams = mass().do("score ann 4", "team ann ann").battle.teams
    assert {key: team.score for key, team in teams.items()} == {"ann": 0, "north": 4, "south": 0}


def test_a_team_keeps_its_objective_when_a_side_leaves():
    table = mass().do("objective hill", "hold hill ann", "team south ann cat dev")
    assert holders(table.battle) == {"hill": "north"}


def test_a_team_keeps_its_turn_when_a_side_leaves():
    assert waiting_on(mass().do("initiative first=north", "team south ann cat dev").battle) == ["bob"]


def test_a_newcomer_takes_the_teams_zone():
    table = mass().do("table 60 40", "zone bob 0,0 60,8", "zone south 0,30 60,40", "team south ann cat dev")
    assert zone_of(table.battle, "ann") == ((0, 30), (60, 30), (60, 40), (0, 40))


def test_a_character_goes_home_when_his_side_and_his_hosts_part():
    table = mass().do("initiative first=north", "join a2 b1", "team ann ann")
    assert table.battle.find("a2.1")[0].id == "a2"


def test_teams_take_the_north_and_the_south_of_a_table_with_no_zones():
    battle = mass().do("table 60 40").battle
    assert [zone_of(battle, side)[0] for side in battle.sides] == [(0, 0), (0, 0), (0, 30), (0, 30)]


def test_each_partner_holds_back_the_scenarios_share_of_his_army():
    assert [unit.id for unit in ambush().units.values() if not unit.in_play] == ["a2", "b2"]


def test_a_scenario_deploys_a_whole_team():
    assert [unit.id for unit in ambush().units.values() if unit.figures[0].at] == ["c1", "c2", "d1", "d2"]


def test_a_battle_is_written_out_with_one_role_for_each_team():
    assert list(scenario_of(ambush(), "Again")["roles"]) == ["raider", "guard"]


def test_teams_go_on_to_the_next_battle():
    battle = set_up([], {}, overruled=True, after=Aftermath("ford", started(), {})).battle
    assert line_up(battle) == {"north": ("ann", "bob"), "south": ("cat", "dev")}


def test_a_checkpoint_keeps_the_teams():
    battle = started()
    assert restore(snapshot(battle), battle.ruleset) == battle
