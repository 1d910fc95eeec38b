"""On a map, an attack reaches only whom it could reach on a table."""

from tests.rules.games.swm_mass.armies import facing, modifiers
from tests.rules.geometry.drawn import drawn, spots


def duel():
    """The jedi is adjacent to the hero, them.3, and not to the two cheaper troopers."""
    return drawn(facing("jedi = 1", "trooper = 2, hero = 1"), "tttu")


def test_a_blow_falls_on_the_adjacent_figure_and_not_on_the_cheapest():
    table = duel()
    before = table.hp("them.3")
    assert table.odds("melee us them").expected_casualties == 0
    assert table.do("melee us them dice=19").fallen("them") == []
    assert table.hp("them.3") == before - 20


def test_the_owner_cannot_give_a_blow_to_a_figure_out_of_reach():
    assert duel().refused("melee us them on=them.1 dice=19") == "melee"
    assert duel().refused("melee us them on=them.1 fighters=1 dice=19") == "melee"
    assert duel().do("overrule melee us them on=them.1 dice=19").fallen("them") == ["them.1"]
    assert not duel().do("melee us them dice=19", asking=True).battle.waiting


def test_spare_hits_do_not_reach_the_rank_behind():
    table = drawn(facing("whirl = 1", "trooper = 3"), "uttt", "melee us them hits=3")
    assert table.fallen("them") == ["them.1"]


def test_only_those_who_strike_give_reach():
    table = drawn(facing("trooper = 2", "trooper = 2"), "ut\nut", "melee us them who=us.1 hits=1")
    assert table.fallen("them") == ["them.1"]


def test_more_fighters_than_the_map_finds_hit_the_adjacent_first():
    table = drawn(facing("trooper = 2", "trooper = 3"), "uuttt", "melee us them fighters=2 hits=2")
    assert table.fallen("them") == ["them.1", "them.3"]


def test_a_thrower_who_is_adjacent_to_one_enemy_blasts_no_other():
    table = drawn(facing("grenadier = 1", "trooper = 1", foe="trooper = 1"), "ou...t")
    assert table.refused("blast us them") == "one-target"
    assert table.odds("blast us them adjacent=none").dice == 1
    assert facing("grenadier = 1").refused("blast us them adjacent=foe") == "one-target"


def test_a_small_unit_is_blasted_only_if_it_is_the_closest():
    table = drawn(facing("grenadier = 2", "hero = 1", foe="trooper = 1"), "o..uu...t")
    assert table.refused("blast us them") == "small-target"
    assert table.odds("blast us them closest").dice == 1
    assert table.do("place foe 15,20").odds("blast us them").dice == 1


def test_without_a_map_a_blasts_small_target_is_the_closest_unless_it_is_said_not_to_be():
    table = facing("grenadier = 2", "hero = 1")
    assert table.odds("blast us them").dice == 1
    assert table.refused("blast us them closest=no") == "small-target"


def test_every_unit_under_a_blast_saves():
    table = drawn(facing("grenadier = 1", "trooper = 2", foe="trooper = 2"), "u...to\n....to")
    odds = table.odds("blast us them")
    assert odds.dice == 4
    assert odds.expected_casualties == 1
    table.do("blast us them dice=1,20,20,1")
    assert table.alive("them") == 1
    assert table.alive("foe") == 1
    assert "catching Foe too: 2 of 4 fail" in table.log[0]


def test_a_blast_misses_friends_if_it_can_and_they_save_if_it_cannot():
    assert drawn(facing("grenadier = 1", "trooper = 1"), "ut").odds("blast us them").dice == 1
    table = drawn(facing("grenadier = 1", "trooper = 2", friend="trooper = 1"), "u..tft")
    assert "1 of Friend" in table.odds("blast us them").warnings[0]
    assert table.do("blast us them dice=20,20,1").alive("friend") == 0


def test_a_typed_count_covers_only_the_target_and_the_log_names_the_rest():
    table = drawn(facing("grenadier = 1", "trooper = 1", foe="trooper = 1"), "u...to", "blast us them hits=1")
    assert table.alive("foe") == 1
    assert table.log[1] == "Also under it, to record with `damage`: foe.1"


def test_a_supporter_needs_the_target_in_range():
    table = drawn(facing("hero = 1", "trooper = 1", friend="trooper = 2"), "u...t", "place friend 24,44")
    # One is at 24", the limit of small arms, and the other is just beyond it.
    assert modifiers(table.odds("shoot us them support=friend")) == {"combined-fire": 2}
    assert table.do("place friend 24,45").refused("shoot us them support=friend") == "range"


def runners(ours="runner = 1"):
    return facing(ours).do("table 100 100", "place us 20,20", "place them 20,30")


def test_mobile_attack_splits_one_move_round_the_attack():
    table = runners().do("move us to=20,22", "shoot us them hits=0")
    assert table.refused("move us to=20,17.5") == "speed"
    assert table.refused("move us to=20,12 double") == "one-action"
    assert spots(table.do("move us to=20,18"), "us") == [(20, 18)]
    assert table.refused("move us to=20,17") == "speed"


def test_a_squad_splits_its_move_only_if_all_who_attacked_have_mobile_attack():
    mixed = runners("runner = 1, trooper = 1").do("move us to=20,22", "shoot us them hits=0")
    assert mixed.refused("move us to=20,21") == "one-action"


def test_mobile_attack_adds_the_move_after_a_kill_to_the_rest_of_its_own():
    table = runners().do("place us 20,27", "move us to=20,29", "melee us them hits=1")
    assert table.refused("move us to=20,21.5") == "speed"
    assert spots(table.do("move us to=20,22"), "us") == [(20, 22)]  # 4" left, and 3" for the kill


def test_mobile_attack_splits_a_move_once_without_a_map():
    table = facing("runner = 1").do("move us", "shoot us them hits=0", "move us")
    assert table.refused("move us") == "one-action"
    assert facing("runner = 1").do("shoot us them hits=0", "move us").refused("move us") == "one-action"
