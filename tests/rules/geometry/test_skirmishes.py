from math import dist

import pytest

from rules.geometry import positions
from rules.geometry.distances import between, groups
from tests.rules.games.wotr_skirmish.armies import facing, items
from tests.rules.geometry.drawn import by_needs, drawn, spots


def lined_up(phase, gap, ours="orc = 16", theirs="orc = 16"):
    """Two ranks of eight each, with `gap` inches between the front ranks. Ours are at y = 19 and 20."""
    return facing(phase, ours, theirs).do(
        "table 100 100", "place us 20,19 width=8", f"place them 20,{20 + gap} width=8"
    )


@pytest.mark.parametrize(("gap", "allowance"), [(6.5, 6), (6, 3)])
def test_a_move_is_halved_by_starting_near_an_enemy(gap, allowance):
    table = lined_up("move", gap)
    assert table.refused(f"move us to={20.1 + allowance},19") == "move-allowance"
    assert spots(table.do(f"move us to={20 + allowance},19"), "us")[0] == (20 + allowance, 19)


def test_a_typed_distance_wins():
    assert spots(lined_up("move", 3).do("move us to=30,19 distance=5 near_enemy=no"), "us")[0] == (30, 19)


@pytest.mark.parametrize(("inches", "may_shoot"), [(3, True), (3.5, False)])
def test_the_furthest_model_decides_whether_it_may_shoot(inches, may_shoot):
    table = lined_up("move", 15, "archer = 16").do("set solid_figures=false", "move us to=20,21")
    table.do(f"move us.1 to={20 + inches - 2},21")
    assert (not table["us"].this_round.moved_far) == may_shoot


def test_every_model_stays_within_an_inch_of_another():
    table = drawn(facing("move", "orc = 5"), "uuuuu")
    assert table.refused("move us.1 to=20,22") == "coherency"
    assert spots(table.do("move us.3 to=21,21"), "us")[2] == (21, 21)


def test_models_with_range_but_no_sight_give_support():
    table = lined_up("shoot", 8, "archer = 16", "troll = 1").do("place them 20,28", "place us 20,20 width=16")
    # The wall hides the troll, base and all, from the eight furthest east.
    table.do("terrain blocking 27.4,20.2 40,20.2 40,21 27.4,21")
    assert items(table.odds("shoot us them")) == {"direct-fire": 8, "accuracy": 1, "supporting-fire": 1}
    assert items(table.odds("shoot us them direct=16")) == {"direct-fire": 16, "accuracy": 2}


def test_each_model_has_its_own_range():
    # Strength 2 against Defence 4 needs 5, and at long range 6. Each rank is a group, with a die for accuracy.
    table = lined_up("shoot", 12, "archer = 16")
    assert by_needs(table.odds("shoot us them")) == {5: 9, 6: 9}
    assert table.odds("shoot us them").expected_casualties == pytest.approx(9 / 3 + 9 / 6, abs=0.01)
    assert table.do("shoot us them dice=" + ",".join("5" * 18) + ",1").alive("them") == 7
    assert lined_up("shoot", 24, "archer = 16").odds("shoot us them").dice == 9
    assert lined_up("shoot", 24.5, "archer = 16").refused("shoot us them") == "direct-fire"


def test_a_formation_is_driven_straight_back_as_far_as_there_is_room():
    table = lined_up("shoot", 8, "archer = 16").do("shoot us them hits=8 dice=3")
    assert spots(table, "them")[0] == (20, 31)
    table = lined_up("shoot", 8, "archer = 16").do("table 100 29.5", "shoot us them hits=8 dice=3")
    assert spots(table, "them")[0] == (20, 29.5)


def test_the_models_furthest_from_command_fall_first():
    table = drawn(facing("move", "orc = 3, banner = 1, shield = 4"), "uuuuuuuu")
    assert table.do("kill us 3").fallen("us") == ["us.1", "us.7", "us.8"]


@pytest.mark.parametrize(("ours", "needs"), [("orc = 16", 4), ("banner = 1, orc = 15", 5)])
def test_a_charge_is_measured_from_its_spearhead(ours, needs):
    # The banner is in the rear rank, an inch further off. Infantry add 2.
    assert lined_up("charge", 6, ours).odds("charge us them").needs == needs


def test_without_command_only_the_closest_model_leads():
    assert lined_up("charge", 6).refused("charge us them spearhead=us.1") == "spearhead"


@pytest.mark.parametrize("ours", ["orc = 16", "knight = 4", "captain = 1, orc = 23", "troll = 1"])
def test_a_charge_that_reaches_brings_the_formation_into_contact_and_keeps_it_together(ours):
    table = lined_up("charge", 5, ours)
    before = spots(table, "us")
    table.do("charge us them dice=5")
    models = positions.standing(table.battle, table["us"])
    assert between(models, positions.standing(table.battle, table["them"])) <= 1
    assert len(groups(models)) == 1
    assert max(map(dist, before, spots(table, "us"))) <= 5 + {"k": 6, "t": 4}.get(ours[0], 2)


def test_a_charge_that_falls_short_moves_nobody():
    assert spots(lined_up("charge", 6).do("charge us them dice=3"), "us")[0] == (20, 19)


def test_models_in_base_contact_strike():
    table = drawn(facing("fight", "orc = 6", "orc = 5"), "uuuuuu\n...ttttt")
    assert items(table.odds("strike us them")) == {"fight-dice": 3}
    assert items(table.odds("strike us them contact=5")) == {"fight-dice": 5}
    assert table.do("place them 40,40").refused("strike us them") == "fight-dice"


def test_a_hero_who_changes_formation_stands_beside_it():
    table = facing("move", "king = 1, orc = 8").do("table 100 100", "place us 10,10", "place friend 15,10")
    assert len(groups(positions.standing(table.do("join us.1 friend").battle, table["friend"]))) == 1


def test_no_follower_of_a_charge_goes_through_a_wall():
    table = lined_up("charge", 4).do("terrain blocking 20.5,21 60,21 60,22 20.5,22", "charge us them dice=2")
    before = [(20 + n % 8, 19 + n // 8) for n in range(16)]
    assert all(end[1] <= 21 for start, end in zip(before, spots(table, "us"), strict=True) if start[0] >= 25)


def test_a_hero_has_the_base_of_his_formation():
    table = facing("move", "captain = 1, knight = 2").do("table 48 36", "place us 5,5")
    assert spots(table, "us") == [(5, 5), (8, 5), (11, 5)]


def led_from(hero_at, **options):
    """Eight orcs are in contact with the enemy, and their captain is wherever he is put."""
    table = facing("fight", "orc = 8, captain = 1", "orc = 8", **options)
    return table.do(
        "table 60 60", "place us 20,20 width=8", f"place us.9 {hero_at}", "place them 20,21 width=8"
    )


def test_a_hero_adds_his_dice_only_in_contact_unless_the_option_says_otherwise():
    lead = items(led_from("19,21").odds("strike us them"))["battle-skill"]
    assert lead > 0
    assert "battle-skill" not in items(led_from("20,12").odds("strike us them"))
    assert "battle-skill" not in items(led_from("20,12").odds("strike us them contact=8"))
    assert items(led_from("20,12").odds("strike us them contact=9"))["battle-skill"] == lead
    assert items(led_from("20,12", hero_dice="formation").odds("strike us them"))["battle-skill"] == lead


def test_with_no_command_model_the_log_says_whom_the_map_took():
    assert lined_up("move", 9).do("kill them 2").log[1:] == [
        "Taken off the map: them.15 and them.16 [furthest-first]"
    ]
