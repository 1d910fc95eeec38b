"""A campaign's battle of teams."""

import pytest

from tests.tracker.core.season import Club

FIGHT = "fight ann bob cat dan name=ford"


@pytest.fixture
def club(warledger):
    return Club(warledger).start()


def test_a_scenario_for_two_is_fought_by_two_teams_and_collected(club, warledger):
    club.do(f"{FIGHT} teams=ann+cat,bob+dan scenario=crossroads")
    teams = {team["id"]: team["sides"] for team in warledger.json("show", "ford")["teams"]}
    assert teams == {"north": ["ann", "cat"], "south": ["bob", "dan"]}
    club.do("end winner=south", save="ford")
    club.do("collect")
    assert {side: points for side, _, points in club.table} == {"ann": 0, "bob": 3, "cat": 0, "dan": 3}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("fight ann bob cat name=ford teams=ann+dan", "Dan is in a team, but is not one of the sides"),
        (f"{FIGHT} teams=ann+bob,bob+cat", "Bob can't be in both North and South"),
        (f"{FIGHT} teams=ann+bob+cat+dan", "nobody to fight"),
        (f"{FIGHT} teams=ann+bbo", 'did you mean "bob"'),
    ],
)
def test_mistaken_teams_start_no_battle(club, home, line, words):
    assert words in club.error(line)
    assert not (home / "ford.battle").exists()


def test_the_log_says_who_meets_whom(club):
    assert "Ann & Cat v Bob v Dan: ford" in club.do(f"{FIGHT} teams=ann+cat")


def test_a_battle_that_is_still_open_is_listed_by_its_teams(club, warledger):
    club.do(f"{FIGHT} teams=ann+cat,bob+dan")
    assert "Ann & Cat v Bob & Dan" in warledger("show", "spring").out
