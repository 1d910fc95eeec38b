"""Each of the book's numbers that a club may change, at a value worked out by hand."""

import pytest

from rules.games.starfighter.costs import circles
from tests.rules.games.starfighter.fleets import checked, fleet, moving, squadron

TEN_POINTS = "{ dexterity = 3, knowledge = 2, mechanical = 3, perception = 2 }"
THREE_ACES = (
    "[" + ", ".join(f'{{ craft = {craft}, skill = "gunnery", level = 4 }}' for craft in (2, 3, 4)) + "]"
)


def broken_rules(crew, **options):
    return [each.rule for each in checked(fleet("a", squadron("us", **crew)), **options).problems]


CREWS = [
    ({"attributes": TEN_POINTS}, "attribute_points", 10, "attributes"),
    ({"skills": "{ piloting = 6 }"}, "skill_raise", 3, "skill-limit"),
    ({"leader": "{ command = 5 }"}, "ace_raise", 3, "leader"),
    ({"hot_shots": THREE_ACES}, "hot_shots", 3, "hot-shots"),
]


@pytest.mark.parametrize(("crew", "option", "value", "rule"), CREWS)
def test_the_book_forbids_the_crew(crew, option, value, rule):
    assert broken_rules(crew) == [rule]


@pytest.mark.parametrize(("crew", "option", "value", "rule"), CREWS)
def test_the_house_number_allows_it(crew, option, value, rule):
    assert broken_rules(crew, **{option: value}) == []


def test_a_breach_of_a_house_number_says_so():
    [problem] = checked(fleet("a", squadron("us")), attribute_points=9).problems
    assert "must make 9 (house rule, in place of 8)" in problem.message


def test_the_turn_distance_is_the_house_number_less_dodge():
    table = moving(turn_distance=14)
    assert circles(table.battle, table["us"]).turn_distance == 8


def test_morale_starts_at_the_house_level():
    assert moving(starting_morale=(9, 10, 11))["us"].counters["morale"] == 9
