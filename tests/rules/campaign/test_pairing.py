"""Seasons are played out from the suggested pairings, with results that are made up."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tests.rules.campaign.seasons import Season

LINE = """
places = [
  { id = "west", home = 1, next_to = ["farm", "mill"] },
  { id = "farm", points = 1, next_to = ["keep"] },
  { id = "mill", points = 1, income = 10 },
  { id = "keep", points = 3 },
  { id = "east", home = 2, next_to = ["farm"] },
  { id = "north", home = 3, points = 9, next_to = ["west", "east"] },
]
"""


def slow(*values):
    return [pytest.param(value, marks=pytest.mark.slow) for value in values]


def round_robin(count, seed):
    season, chance = Season(count), Random(seed)
    return season, [season.play_night(chance) for _ in range(count - 1 + count % 2)]


@pytest.mark.parametrize("count", [*range(3, 11), *slow(*range(11, 33))])
def test_a_round_robin_has_every_pair_once_and_one_bye_each(count):
    for seed in range(3 if count < 11 else 1):
        season, nights = round_robin(count, seed)
        met = Counter(frozenset(pair) for night in nights for pair in night.pairs)
        assert met == Counter(map(frozenset, combinations(season.sides, 2)))
        assert {night.bye for night in nights} == (set(season.sides) if count % 2 else {None})


@pytest.mark.parametrize("count", [3, 4, 5, 7, *slow(6, *range(8, 33))])
def test_with_absences_everyone_present_is_paired_and_nothing_happens_twice_running(count):
    season, chance, last = Season(count), Random(count), None
    for _ in range(20):
        away = [side for side in season.sides if chance.random() < 0.2][: count - 2]
        night = season.play_night(chance, away)
        placed = [side for pair in (*night.pairs, [night.bye]) for side in pair if side]
        assert sorted(placed) == sorted(set(season.sides) - set(away))
        if last and len(placed) > 2:
            assert set(map(frozenset, night.pairs)).isdisjoint(map(frozenset, last.pairs))
            assert night.bye is None or night.bye != last.bye
        last = night


@pytest.mark.parametrize("count", [3, 5, 7])
def test_byes_keep_their_turn_after_the_round_robin(count):
    season, chance = Season(count), Random(0)
    byes = [season.play_night(chance).bye for _ in range(3 * count)]
    assert byes == byes[:count] * 3


def test_winners_meet_winners():
    season = Season(8)
    season.night("p0 p1", "p2 p3", "p5 p4", "p7 p6")
    assert season.pairing.pairs == [("p0", "p2"), ("p5", "p7"), ("p1", "p3"), ("p4", "p6")]


def test_a_late_joiner_is_last_in_the_queue_for_the_bye():
    season, chance = Season(4), Random(0)
    season.play_night(chance)
    season.enlist()
    assert [season.play_night(chance).bye for _ in range(5)][-1] == "p4"


def test_a_side_that_comes_back_plays_at_once():
    season = Season(5)
    season.play_night(Random(0), away=["p4"])
    season.set_away([])
    assert season.pairing.bye != "p4"


def test_partners_have_not_met():
    season = Season(4)
    season.night("p0+p2 p1+p3")
    assert season.pairing.pairs == [("p0", "p2"), ("p1", "p3")]
    assert not season.pairing.rematches


def test_two_who_have_just_met_wait_for_the_other_battle():
    season = Season(4)
    season.run("fight p2 p3", "result p0 p1 winner=p0")
    assert season.pairing.pairs == []


def test_the_side_that_is_behind_attacks_the_best_place_that_it_can_reach():
    season = Season(2, LINE)
    season.night("p1 p0")
    assert season.pairing.stakes == {("p0", "p1"): "mill"}


def test_taking_a_place_from_the_opponent_counts_double():
    season = Season(2, LINE)
    season.night("p1 p0", stake="farm")
    assert season.pairing.stakes == {("p0", "p1"): "farm"}


def test_the_leader_attacks_if_the_other_has_nothing_in_reach():
    season = Season(2, LINE.replace('home = 2, next_to = ["farm"]', "home = 2"))
    season.night("p0 p1")
    assert season.pairing.stakes == {("p0", "p1"): "mill"}


def test_no_two_pairs_fight_for_one_place_and_the_lowest_side_chooses_first():
    season = Season(6, 'places = [{ id = "inn", points = 1 }, { id = "keep", points = 2 }]')
    assert season.pairing.stakes == {("p5", "p4"): "keep", ("p3", "p2"): "inn"}
