"""Who a blow can fall on, and the move that a kill gives."""

from collections import Counter
from itertools import product
from math import dist
from random import Random

import pytest

from rules.geometry.distances import groups
from rules.geometry.positions import standing
from tests.rules.games.swm_mass.armies import facing
from tests.rules.geometry.drawn import drawn, spots
from tests.rules.geometry.red_and_blue import battle


def at_both_ends():
    return battle("a 10,10 width=10", "x 10,13 width=10", "x.1 10,11", "x.10 19,11")


@pytest.mark.parametrize(
    ("words", "fallen"),
    [
        ("dice=19,2", ["x.1"]),
        ("dice=2,19", ["x.10"]),
        ("dice=19,2 on=x.10", ["x.1"]),
        ("hits=1 on=x.1", ["x.1"]),
        ("hits=2", ["x.1", "x.10"]),
    ],
)
def test_a_hit_falls_next_to_its_own_striker(words, fallen):
    assert at_both_ends().do(f"melee a x {words}").fallen("x") == fallen


def test_the_strikers_are_still_one_group_of_dice():
    assert [group.dice for group in at_both_ends().odds("melee a x").groups] == [2]


def test_two_hits_beside_one_foe_fell_only_him():
    table = drawn(facing("trooper = 3", "trooper = 2"), "utu..ut", "melee us them dice=19,19,2")
    assert table.fallen("them") == ["them.1"]


def test_a_count_of_hits_goes_to_strikers_who_have_somebody_to_hit():
    table = drawn(facing("trooper = 3", "trooper = 2"), "utu..ut", "melee us them hits=2")
    assert table.fallen("them") == ["them.1", "them.2"]


def test_the_owner_is_asked_if_any_one_hit_has_a_choice_of_victims():
    table = drawn(facing("trooper = 2", "trooper = 2, hero = 1"), "ut..tut")
    assert table.do("melee us them dice=19,19", asking=True).battle.waiting.question.kind == "casualties"


def test_the_odds_of_a_long_line_are_those_of_its_separate_duels():
    table = facing("trooper = 60", "trooper = 60")
    odds = table.do("table 100 100", "place us 5,5 width=60", "place them 5,6 width=60").odds("melee us them")
    assert odds.expected_casualties == pytest.approx(60 * 0.6)


@pytest.mark.parametrize("words", ["", "on=them.2,them.2"])
@pytest.mark.parametrize("seed", range(3))
def test_the_odds_equal_a_count_of_every_way_that_the_dice_can_fall(seed, words):
    table = facing("trooper = 4", "guard = 3, trooper = 2").do("table 60 60", "place them 20,21 width=5")
    for number, x in enumerate(Random(seed).sample([20.5, 21.5, 22.5, 23.5], 4), 1):
        table.do(f"place us.{number} {x},20.2")
    odds, start, counted = table.odds(f"melee us them {words}"), table.battle, Counter()
    faces = {1: odds.needs - 1, 19: 20 - odds.needs, 20: 1}  # a miss, a hit and a critical, with their shares
    for dice in product(faces, repeat=4):
        table.battle, chance = start, 1
        for die in dice:
            chance *= faces[die] / 20
        counted[len(table.do(f"melee us them {words} dice={','.join(map(str, dice))}").fallen("them"))] += (
            chance
        )
    assert odds.spread == pytest.approx([counted[count] for count in range(max(counted) + 1)])


def after_the_free_move():
    places = "a 10,4 width=10", "x 10,11 width=2", "y 18,13 width=2"
    return battle(*places, then=["move a to=10,10", "melee a x dice=20,20", "move a to=12,12"])


@pytest.mark.parametrize("line", ["melee a y", "melee a x", "shoot a x", "blast a x damage=10"])
def test_the_move_after_a_kill_ends_the_squads_attacks(line):
    assert after_the_free_move().refused(line) == "melee"


def killed_without_a_map(*before):
    return battle(then=[*before, "melee a x fighters=2 hits=1"])


def test_without_a_map_a_kill_gives_the_move_too():
    assert killed_without_a_map("move a").do("move a").log[0].startswith('a moves up to 3" after its kill')


def test_without_a_map_it_is_given_once():
    assert killed_without_a_map("move a").do("move a").refused("move a") == "one-action"


def test_without_a_map_it_ends_the_attacks():
    assert killed_without_a_map().do("move a").refused("melee a y") == "melee"


def test_it_leaves_a_squad_that_has_not_moved_its_own_move():
    assert killed_without_a_map().do("move a", "move a").log[0].startswith('a moves up to 6"')


def test_difficult_ground_halves_it():
    assert killed_without_a_map("move a").do("move a difficult=all").log[0].startswith('a moves up to 1.5"')


def joined():
    return battle("a 10,20 width=10", "h 10,13", then=["move h to=10,19", "join h a"])


def test_a_character_who_has_joined_is_carried_the_squads_whole_move():
    moved = spots(joined().do("move a to=10,26"), "a")
    assert moved[0] == (10, 26)
    assert moved[-1] == (10, 25)


def test_the_squad_that_he_has_joined_goes_no_further_than_its_speed():
    assert joined().refused("move a to=10,26.5") == "speed"


@pytest.mark.parametrize("to", ["10,14", "10,16", "16,10"])
def test_a_split_squad_closes_up_as_it_moves(to):
    table = battle("a 10,10 width=10", then=["kill a.2", "kill a.6", f"move a to={to}"])
    assert len(groups(standing(table.battle, table["a"]))) == 1


@pytest.mark.parametrize("to", ["10,14", "10,16", "16,10"])
def test_closing_up_takes_no_figure_past_its_speed(to):
    table = battle("a 10,10 width=10", then=["kill a.2", "kill a.6"])
    before = spots(table, "a")
    assert max(map(dist, before, spots(table.do(f"move a to={to}"), "a"))) <= 6.001


def test_closing_up_leaves_a_squad_its_attack():
    table = battle("a 10,10 width=10", "x 10,20 width=10", then=["kill a.2", "move a to=10,16"])
    assert table.odds("shoot a x").dice == 9
