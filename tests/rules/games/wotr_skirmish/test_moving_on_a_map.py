"""A hero's change of formation, closing up, base contact, and charges among solid figures."""

import random
from itertools import combinations
from math import dist

import pytest

from rules.games.wotr_skirmish import fights
from rules.geometry import positions
from rules.geometry.distances import groups
from rules.parts import crowding
from tests.rules.games.wotr_skirmish.armies import facing
from tests.rules.geometry.drawn import spots


def parts(table, unit="us"):
    return len(groups(positions.standing(table.battle, table[unit])))


def places(table, unit="us"):
    return {figure.id: figure.at for figure in table[unit].living}


def furthest_moved(before, table):
    return round(max(dist(before[key], at) for key, at in places(table).items()), 3)


def king_and_friend(gap):
    """The king is us.9, at the east end of his rank, and `friend` is this far east of him."""
    table = facing("move", "orc = 8, king = 1").do("table 80 60", "place us 2,10 width=9")
    return table.do(f"place friend {10 + gap},10 width=8")


def test_a_hero_joins_a_formation_that_his_move_brings_him_beside():
    assert places(king_and_friend(7).do("join us.9 friend"), "friend")["us.9"] == (16, 10)


@pytest.mark.parametrize("gap", [7.1, 55])
def test_a_hero_cannot_join_a_formation_beyond_his_move(gap):
    assert king_and_friend(gap).refused("join us.9 friend") == "move-allowance"


def test_what_a_hero_moved_with_his_old_formation_counts():
    assert king_and_friend(7).do("move us to=2,11").refused("join us.9 friend") == "move-allowance"


def test_a_hero_goes_no_further_with_his_new_formation_than_he_has_left():
    table = king_and_friend(5).do("join us.9 friend")
    assert "King (us.9) may move" in str(table.refusal("move friend to=15,12.5"))
    assert spots(table.do("move friend to=15,12"), "friend")[0] == (15, 12)


def test_an_enemy_nearby_halves_a_heros_move():
    assert king_and_friend(5).do("place them 2,15").refused("join us.9 friend") == "move-allowance"


def test_a_hero_cannot_pass_through_an_enemy_to_join():
    assert king_and_friend(4).do("place them 12,2 width=1").refused("join us.9 friend") == "in-the-way"


def split_rank(*fallen, ours="orc = 10"):
    table = facing("move", ours).do("table 60 60", "place us 10,10 width=10")
    return table.do(*(f"kill us.{number}" for number in fallen))


def test_a_split_formation_closes_up_on_its_first_model():
    assert spots(split_rank(2).do("move us to=10,14"), "us") == [(10 + n, 14) for n in range(9)]


@pytest.mark.parametrize("fallen", [(2,), (5,), (9,), (2, 3, 4), (2, 5, 8)])
@pytest.mark.parametrize("to", ["10,10", "10,14", "10,16", "4,10", "16,10", "14,14"])
def test_closing_up_takes_no_model_past_its_move(fallen, to):
    table = split_rank(*fallen)
    before = places(table)
    table.do(f"move us to={to}")
    assert parts(table) == 1
    assert furthest_moved(before, table) <= 6


def test_closing_up_does_not_cost_archers_their_shot():
    table = split_rank(2, ours="archer = 10").do("move us to=10,13")
    assert parts(table) == 1
    assert not table["us"].this_round.moved_far


def test_a_model_too_far_off_to_close_up_comes_as_near_as_it_can():
    table = split_rank().do("place us.10 40,10", "move us to=10,10")
    assert places(table)["us.10"] == (34, 10)


def test_a_model_that_is_cut_off_may_move_only_towards_the_rest():
    table = split_rank(2)
    assert table.refused("move us.1 to=6,10") == "coherency"
    assert parts(table.do("move us.1 to=11,10")) == 1


def fighting(ours, theirs, apart, **options):
    return facing("fight", ours, theirs, **options).do(
        "table 60 60", "place us 10,10", f"place them 10,{10 + apart}"
    )


@pytest.mark.parametrize(
    ("ours", "theirs", "touching"),
    [("knight = 1", "knight = 1", 2), ("knight = 1", "orc = 1", 1.5), ("orc = 1", "orc = 1", 1)],
)
def test_models_fight_only_base_to_base(ours, theirs, touching):
    assert fighting(ours, theirs, touching).odds("strike us them").dice == 1
    assert fighting(ours, theirs, touching + 0.1).refused("strike us them") == "fight-dice"


def test_bases_within_a_millimetre_touch():
    assert fighting("orc = 1", "orc = 1", 1.03).odds("strike us them").dice == 1


def test_an_option_lets_models_fight_within_an_inch():
    assert fighting("knight = 2", "knight = 2", 3, base_contact=False).odds("strike us them").dice == 2


def test_a_flying_monster_passes_over_an_enemy():
    table = facing("move", "dragon = 1").do("table 60 60", "place us 12,10", "place them 5,11.5 width=16")
    assert spots(table.do("move us to=12,13"), "us") == [(12, 13)]


def test_a_charge_with_no_room_for_its_spearhead_is_refused():
    table = facing("charge", "troll = 1", "orc = 1").do("table 60 60", "place them 0,0", "place us 5,5")
    table.do("place friend 1,0 width=8", "place friend.2 0,1", "place friend.3 1,1")
    assert table.refused("charge us them") == "in-the-way"


@pytest.mark.parametrize("place", ["22,25", "31,26", "8,25"])
def test_a_long_rank_that_charges_with_one_end_stays_together(place):
    table = facing("charge", "orc = 16", "orc = 5").do(
        "table 60 60", "place them 22,30", f"place us {place} width=16"
    )
    assert parts(table.do(f"charge us them dice={table.odds('charge us them').needs}")) == 1


@pytest.mark.parametrize("seed", range(25))
def test_a_charge_ends_base_to_base_with_no_model_through_an_enemy_or_past_its_roll(seed):
    chance = random.Random(seed)
    kinds = {"orc = 20": 2, "orc = 15, banner = 1": 2, "knight = 6": 6, "troll = 1": 4}
    ours = chance.choice(list(kinds))
    table = facing("charge", ours, chance.choice(list(kinds))).do("table 60 60", "place them 25,30")
    table.do(f"place us {chance.uniform(20, 30):.1f},24 width={chance.choice([8, 10])}", "place foe 19,29.2")
    before, figures = places(table), table["us"].living
    needs = table.odds("charge us them").needs
    table.do(f"charge us them dice={needs}")
    routes = [(before[key], at) for key, at in places(table).items()]
    assert furthest_moved(before, table) <= needs + kinds[ours]
    assert not list(crowding.clashes(table.battle, table["us"], figures, routes))
    pieces = positions.standing(table.battle, table["us"])
    assert all(dist(a.at, b.at) >= max(a.radius + b.radius, 0.9) - 0.001 for a, b in combinations(pieces, 2))
    assert fights.touching(table.battle, table["us"].living, table["them"])
