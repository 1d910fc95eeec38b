"""The house values for cover, difficult ground, and formations that block sight."""

import pytest
from msgspec.structs import replace

from rules.play.actions import unit_actions
from saves.migration import migrated_battle
from tests.rules.games.wotr_skirmish.armies import facing, items
from tests.rules.geometry.drawn import spots

WOOD = "terrain cover 5,18 25,25"
BOG = "terrain difficult 0,12 60,14"


def archers(**options):
    """Two ranks of eight, with Strength 2, within half range of two ranks with Defence 4."""
    table = facing("shoot", "archer = 16", **options)
    return table.do("table 60 60", "place us 10,10 width=8", "place them 10,20 width=8")


@pytest.mark.parametrize("screen", ["friend", "foe"])
def test_a_formation_in_the_way_leaves_only_supporting_fire(screen):
    table = archers().do(f"place {screen} 10,14 width=8")
    assert items(table.odds("shoot us them")) == {"supporting-fire": 2}


def test_models_that_can_see_past_a_formation_shoot_directly():
    # The screen ends at x = 13.5, just in front of the archers, so the twelve east of that see past it.
    table = archers().do("place us 10,11 width=16", "place friend 6,12 width=8", "place them 10,20 width=4")
    assert items(table.odds("shoot us them"))["direct-fire"] == 12


def test_a_hidden_formation_blocks_nothing():
    table = archers().do("place foe 10,14 width=8", "hide foe")
    assert items(table.odds("shoot us them"))["direct-fire"] == 16


def test_cover_adds_1_to_defence():
    assert archers().odds("shoot us them").needs == 5
    assert archers().do(WOOD).odds("shoot us them").needs == 6


def test_half_a_formation_in_cover_is_not_enough():
    assert archers().do("terrain cover 5,20.5 25,25").odds("shoot us them").needs == 5


def test_cover_is_called_a_house_value():
    assert "1 for cover (house value)" in archers().do(WOOD, "shoot us them hits=0").details


def test_typed_cover_wins():
    assert archers().do(WOOD).odds("shoot us them cover=no").needs == 5
    assert facing("shoot", "archer = 16").odds("shoot us them range=5 cover").needs == 6


def before_a_bog(phase, ours="orc = 8", **options):
    return facing(phase, ours, **options).do("table 60 60", BOG, "place us 10,11 width=8")


def test_each_inch_of_difficult_ground_costs_two():
    table = before_a_bog("move")
    assert table.refused("move us to=10,15.1") == "move-allowance"
    assert spots(table.do("move us to=10,15"), "us")[0] == (10, 15)


def test_difficult_ground_counts_towards_moving_too_far_to_shoot():
    assert before_a_bog("move", "archer = 8").do("move us to=10,13.5")["us"].this_round.moved_far


def test_a_flying_monster_ignores_difficult_ground():
    assert spots(before_a_bog("move", "dragon = 1").do("move us to=10,17"), "us") == [(10, 17)]


def test_difficult_ground_lengthens_a_charge():
    # 5" with 2" of bog is 7", and infantry add 2 to the die.
    assert before_a_bog("charge").do("place them 10,16 width=8").odds("charge us them").needs == 5


def test_a_move_into_difficult_ground_is_offered():
    table = before_a_bog("move").do("place them 10,40")
    assert "Move towards Them" in [action.text for action in unit_actions(table.battle, table["us"])]


def test_a_stored_battle_without_the_options_plays_as_it_did():
    table = archers().do(WOOD, "place foe 10,14 width=8")
    new = ("formations_block", "cover_defence")
    table.battle = migrated_battle(
        replace(table.battle, options={k: v for k, v in table.battle.options.items() if k not in new})
    )
    odds = table.odds("shoot us them")
    assert items(odds)["direct-fire"] == 16
    assert odds.needs == 5
