"""Blasts, supporting fire and commanders obey the rules that a shot does."""

from contextlib import suppress

import pytest

from rules.state.errors import Refusal
from tests.forces import force, profile
from tests.rules.games.swm_mass.armies import facing, modifiers
from tests.rules.geometry.drawn import by_needs, drawn
from tests.rules.geometry.red_and_blue import battle
from tests.table import Table

IN_A_WOOD = ["terrain cover 5,20 25,30"]


@pytest.mark.parametrize("words", ["", "range=3", "by=g.10", "caught=2"])
def test_a_grenade_is_not_thrown_from_behind_two_ranks(words):
    assert battle("g 14,9 width=2", "x 10,7.5 width=10").refused(f"blast g x {words}") == "two-ranks"


def test_a_grenade_is_thrown_from_the_second_rank():
    assert battle("g 14,9 width=5", "x 10,7.5 width=10").odds("blast g x").dice == 3


@pytest.mark.parametrize("verb", ["shoot", "blast"])
def test_stealth_in_cover_hides_a_squad(verb):
    assert battle("m 10,10", "st 10,25 width=5", then=IN_A_WOOD).refused(f"{verb} m st") == "terrain"


@pytest.mark.parametrize("verb", ["shoot", "blast"])
def test_stealth_in_cover_hides_it_without_a_map(verb):
    assert battle().refused(f"{verb} m st range=15 cover=all") == "terrain"


def test_stealth_does_not_hide_it_from_a_blast_within_six_inches():
    assert battle("m 10,19", "st 10,25 width=5", then=IN_A_WOOD).odds("blast m st").dice == 4


def test_a_weapon_with_no_burst_hits_only_the_two_facing_ranks():
    ours = force(
        "a", profile("sith", 30, abilities=["Unique", "Force Grip"], more="force = 2"), us="sith = 1"
    )
    table = drawn(Table(ours, force("b", them="trooper = 4")), "u...tttt", "initiative first=a")
    assert table.do("blast us them").fallen("them") == ["them.2"]


def test_a_squad_that_is_next_to_another_enemy_cannot_support():
    places = (f"{each} width=10" for each in ("a 10,10", "s 22,10", "x 15,15", "y 24,9"))
    assert battle(*places).refused("shoot a x support=s") == "one-target"


def test_a_squad_cannot_support_against_a_target_that_is_too_small_for_it():
    table = drawn(
        facing("hero = 1", "hero = 1", friend="trooper = 4", foe="trooper = 1"), "u...t.....ffff..o"
    )
    assert table.refused("shoot us them support=friend") == "small-target"


def test_an_effect_on_one_figure_reaches_out_of_a_squad():
    assert by_needs(battle().odds("shoot a x range=5 commander=r")) == {6: 1, 11: 9}


def test_the_map_finds_that_effect():
    table = battle("a 10,10 width=10", "x 10,15 width=10", "r 50,50")
    assert by_needs(table.odds("shoot a x")) == {6: 1, 11: 9}


@pytest.mark.parametrize(("gap", "bonus"), [(5, {"commander": 4}), (6, {})])
def test_that_effect_keeps_to_its_range(gap, bonus):
    table = drawn(facing("hero = 1", "trooper = 4", friend="trooper = 1, coach = 1"), f"ff{'.' * gap}u..tttt")
    assert modifiers(table.odds("shoot us them")) == bonus


@pytest.mark.parametrize(("second", "bonus"), [("herald", {"commander": 3}), ("trooper", {})])
def test_booming_voice_carries_a_commander_out_of_his_squad(second, bonus):
    table = drawn(facing("hero = 1", "trooper = 4", friend=f"tyrant = 1, {second} = 1"), "ff.........u..tttt")
    assert modifiers(table.odds("shoot us them")) == bonus


@pytest.mark.parametrize(("picture", "hit_points"), [("uf", 20), ("u.f", 10)])
def test_a_healer_must_touch_another_unit(picture, hit_points):
    cards = profile("doc", 20, abilities=["Unique", "Heal 10"]) + profile(
        "ox", 20, hp=20, abilities=["Unique"]
    )
    ours = force("a", cards, us="doc = 1", friend="ox = 1")
    table = drawn(
        Table(ours, force("b", them="trooper = 1")), picture, "initiative first=a", "damage friend 10"
    )
    with suppress(Refusal):
        table.do("heal friend by=us.1")
    assert table.hp("friend.1") == hit_points


def duel(own, theirs, picture, *, them="rival = 1", foe="trooper = 1"):
    """`us` has these abilities, and the rivals in `them` those."""
    ours = force("a", profile("ace", 30, abilities=["Unique", *own], more="force = 5"), us="ace = 1")
    rival = profile("rival", 30, hp=100, abilities=["Unique", *theirs], more="force = 5")
    return drawn(Table(ours, force("b", rival, them=them, foe=foe)), picture, "initiative first=a")


def test_order_66_holds_a_grenade_back():
    assert (
        duel(["Order 66", "Grenades 10"], ["Execute Order 66"], "u..t").refused("blast us them")
        == "abilities"
    )


@pytest.mark.parametrize(
    ("picture", "state", "is_offered"),
    [("ut", "none", True), ("u.t", "none", False), ("ut", "fleeing", False)],
)
def test_a_riposte_needs_reach_and_a_figure_that_may_attack(picture, state, is_offered):
    table = duel(["Melee Reach 2"], ["Lightsaber Riposte"], picture)
    table.do(*(["correct them state=fleeing"] if state == "fleeing" else []))
    assert bool(table.do("melee us them dice=19", asking=True).battle.waiting) == is_offered


def test_a_push_stops_short_of_another_figure():
    table = duel(["Force Push 1"], [], "u.to").do("blast us them")
    assert table["them"].figures[0].at == (22.5, 20)


def test_a_strafe_hits_the_figure_that_it_crossed():
    table = duel(["Flight", "Strafe Attack"], [], "u.t\n...\n...\n..t", them="trooper = 2")
    assert table.do("move us to=25,20", "melee us them use=strafe-attack dice=19").fallen("them") == [
        "them.1"
    ]
