import pytest

from tests.rules.games.swm_mass.armies import facing, modifiers

SHOOT = "shoot us them range=3"


@pytest.mark.parametrize(("cover", "needs"), [(0, 15), (6, 19), (5, 15), ("all", 19)])
def test_worked_example_range_moving_and_cover(cover, needs):
    odds = facing().odds(f"shoot us them range=9 moved cover={cover}")
    assert odds.dice == 10
    assert odds.needs == needs
    assert odds.chance == (21 - needs) / 20


def test_worked_example_damage_10_against_armour():
    walker = facing(theirs="walker = 1")
    assert walker.odds(SHOOT).warnings[0].startswith("Only a critical can get through")
    assert walker.do(f"{SHOOT} shooters=2 dice=19,20").hp("them.1") == 90
    tank = facing(theirs="tank = 1")
    assert tank.odds(SHOOT).warnings[0].startswith("Nothing can get through")
    assert tank.do(f"{SHOOT} shooters=2 dice=19,20").hp("them.1") == 50


def test_a_bike_has_no_damage_reduction():
    assert facing(theirs="bike = 1").do(f"{SHOOT} hits=1").hp("them.1") == 20


def test_a_roll_that_reaches_the_defense_hits():
    table = facing().do(f"{SHOOT} shooters=3 dice=8,9,10")
    assert table.log == ["Us shoots Them: 2 of 3 hit (table); Them loses 2 × Trooper, leaving 8 of 10"]
    assert "Trooper, 3 attacks on 9+: 8, 9, 10 (table)" in table.details


def test_a_1_misses_and_a_20_hits():
    assert facing().do(f"{SHOOT} shooters=2 mod=30 dice=1,2").alive("them") == 9
    assert facing().do(f"{SHOOT} shooters=2 mod=-30 dice=19,20").alive("them") == 9


@pytest.mark.parametrize(("theirs", "hp"), [("guard = 5", 0), ("droid = 5", 10)])
@pytest.mark.parametrize("roll", ["dice=20", "hits=1 crits=1"])
def test_a_20_doubles_damage_except_against_a_droid(theirs, hp, roll):
    assert facing(theirs=theirs).do(f"{SHOOT} shooters=1 {roll}").hp("them.5") == hp


@pytest.mark.parametrize(("theirs", "needs"), [("scout = 5, trooper = 4", 11), ("scout = 4, trooper = 4", 9)])
def test_a_squad_defends_with_its_most_numerous_profile_the_lower_on_a_tie(theirs, needs):
    assert facing(theirs=theirs).odds(SHOOT).needs == needs


@pytest.mark.parametrize(
    ("ours", "limits"),
    [
        ("trooper = 8", (6, 12, 24)),
        ("gunner = 5", (12, 24, 36)),
        ("bike = 2", (12, 24, 36)),
        ("launcher = 8", (12, 24, 36)),
    ],
)
def test_range_bands_end_on_their_limits(ours, limits):
    odds = [facing(ours).odds(f"shoot us them range={limit + past}") for limit in limits for past in (0, 0.1)]
    assert [modifiers(each).get("range", 0) if each.dice else None for each in odds] == [
        0,
        -4,
        -4,
        -8,
        -8,
        None,
    ]


def test_a_shot_out_of_range_is_legal_and_rolls_nothing():
    table = facing().do("shoot us them range=25")
    assert table.log == ["Us shoots Them: out of range [range]"]
    assert table["us"].activated


def test_a_gunner_keeps_his_own_bands_and_damage_in_a_rifle_squad():
    table = facing("trooper = 2, gunner = 1", "guard = 5")
    assert [(group.dice, group.needs) for group in table.odds("shoot us them range=10").groups] == [
        (2, 13),
        (1, 7),
    ]
    assert table.odds("shoot us them range=30").dice == 1
    table.do("shoot us them range=10 dice=12,13,7")
    assert table.fallen("them") == ["them.5"]
    assert table.hp("them.4") == 20


def test_hits_are_the_weakest_attacks_unless_given_by_group():
    assert facing("gunner = 1, trooper = 5", "guard = 5").do(f"{SHOOT} hits=1").hp("them.5") == 10
    assert facing("gunner = 1, trooper = 5", "guard = 5").do(f"{SHOOT} hits=1,0").hp("them.5") == 0
    assert facing().refused(f"{SHOOT} hits=11") == "attack-roll"


@pytest.mark.parametrize(
    ("ours", "penalty"),
    [("trooper = 8", -2), ("bike = 1", None), ("runner = 8", None), ("charger = 8", None)],
)
def test_moving_costs_2_but_for_vehicles_and_the_mobile(ours, penalty):
    assert modifiers(facing(ours).do("move us").odds(SHOOT)).get("moved") == penalty


def test_only_the_two_facing_ranks_shoot_and_are_hit():
    assert facing().odds(f"{SHOOT} shooters=4").dice == 4
    assert facing().do(f"{SHOOT} exposed=3 hits=7").alive("them") == 7
    assert facing().refused(f"{SHOOT} shooters=0") == "line-of-sight"


def test_a_unit_shoots_at_one_enemy_and_at_the_adjacent_one():
    assert facing().refused(f"{SHOOT} adjacent=foe") == "one-target"
    assert facing().refused("shoot us friend range=3") == "one-target"
    assert facing("grenadier = 8").do("blast us foe hits=0").refused(SHOOT) == "one-target"
    assert facing().odds(f"{SHOOT} adjacent=them").dice == 10


@pytest.mark.parametrize("ours", ["sniper = 2", "deadeye = 2"])
def test_a_marksman_picks_a_figure_at_minus_8_against_its_own_defense(ours):
    table = facing(ours, "trooper = 8, scout = 1")
    assert table.odds(f"{SHOOT} figure=them.9").needs == 15 - 4 + 8
    assert table.do("shoot us them.9 range=3 dice=19,19").fallen("them") == ["them.9"]


def test_nobody_else_may_pick_one_unless_overruled():
    assert facing().refused(f"{SHOOT} figure=them.1") == "pick-figure"
    assert facing().do(f"overrule {SHOOT} figure=them.1 hits=3").fallen("them") == ["them.1"]
    mixed = facing("trooper = 1, sniper = 1").do(f"{SHOOT} figure=them.1 dice=9,17")
    assert mixed.fallen("them") == ["them.1", "them.10"]


@pytest.mark.parametrize(
    ("ours", "theirs", "options", "penalty"),
    [
        ("trooper = 8", "hero = 1", {}, -4),
        ("sniper = 2", "hero = 1", {}, None),
        ("trooper = 8", "hero = 1, sidekick = 1", {}, None),
        ("trooper = 8", "walker = 1", {}, -4),
        ("trooper = 8", "walker = 1", {"lone_vehicle_penalty": False}, None),
    ],
)
def test_a_lone_target_is_harder_to_hit(ours, theirs, options, penalty):
    assert modifiers(facing(ours, theirs, **options).odds(f"{SHOOT} closest")).get("lone-target") == penalty


def test_a_small_target_must_be_closest():
    assert facing(theirs="commando = 3").refused(SHOOT) == "small-target"
    assert facing("bike = 2", "commando = 3").refused(SHOOT) == "small-target"
    assert facing(theirs="commando = 3").odds(f"{SHOOT} closest").dice == 10


@pytest.mark.parametrize(
    ("ours", "theirs", "dice"),
    [
        ("trooper = 8", "commando = 4", 8),
        ("commando = 3", "commando = 3", 3),
        ("trooper = 8", "bike = 1", 8),
        ("trooper = 7, sniper = 1", "commando = 3", 1),
    ],
)
def test_or_else_large_enough_a_vehicle_or_a_marksmans(ours, theirs, dice):
    assert facing(ours, theirs).odds(SHOOT).dice == dice


def test_stealth_hides_only_the_figures_in_cover_and_only_beyond_6_inches():
    def left(ours, more):
        return facing(ours, "shadow = 8").do(f"shoot us them {more} hits=8").alive("them")

    assert [left("trooper = 8", "range=7 cover=5"), left("trooper = 8", "range=6 cover=8")] == [5, 0]
    assert left("deadeye = 8", "range=7 cover=8") == 0
    assert facing("sniper = 2", "shadow = 8").refused("shoot us them range=7 cover=8") == "terrain"


def test_a_squads_commander_helps_the_others_while_he_lives():
    table = facing("trooper = 8, sergeant = 1")
    assert [group.needs for group in table.odds(SHOOT).groups] == [7, 9]
    assert table.do("kill us.9").odds(SHOOT).needs == 9


def test_only_the_best_bonus_counts_and_extra_damage_is_not_doubled():
    table = facing("trooper = 8, sergeant = 1", "hero = 1", friend="tyrant = 1")
    assert modifiers(table.odds(f"{SHOOT} closest commander=friend"))["commander"] == 3
    assert table.do(f"{SHOOT} closest commander=friend shooters=1 dice=20").hp("them.1") == 60 - 30


def test_droids_get_no_effect_and_a_single_effect_goes_to_one_figure():
    assert facing("droid = 8, sergeant = 1").odds(SHOOT).needs == 9
    odds = facing(friend="coach = 1").odds(f"{SHOOT} commander=friend")
    assert [(group.dice, group.needs) for group in odds.groups] == [(1, 5), (9, 9)]


def test_a_commander_in_another_squad_or_on_another_side_is_no_help():
    table = facing(friend="trooper = 8, sergeant = 1", foe="tyrant = 1")
    assert [table.refused(f"{SHOOT} commander={unit}") for unit in ("friend", "foe")] == ["commander"] * 2


def test_the_targets_commander_raises_its_defense():
    assert facing(theirs="trooper = 8, admiral = 1").odds(SHOOT).needs == 11
    assert facing(foe="admiral = 1").odds(f"{SHOOT} guarded_by=foe").needs == 11


def test_combined_fire_gives_2_a_figure_shared_as_the_player_likes():
    def needs(more):
        return [(group.dice, group.needs) for group in facing().odds(f"{SHOOT} shooters=6 {more}").groups]

    assert [needs("combine=3"), needs("combine=3 bonus=4,2,0")] == [[(3, 7)], [(1, 5), (1, 7), (1, 9)]]
    wrong = ("combine=3 bonus=8", "combine=3 bonus=3,3", "combine=10", "bonus=2")
    assert {facing().refused(f"{SHOOT} {more}") for more in wrong} == {"combined-fire"}


def test_a_supporting_squad_is_activated_for_free():
    table = facing("hero = 1", friend="trooper = 3, jedi = 1")
    assert table.odds(f"{SHOOT} support=friend").needs == 9 - 3 * 2
    table.do(f"{SHOOT} support=friend hits=1")
    assert table["friend"].activated
    assert table.turn == ("b", 2)
    assert facing().do("activate friend").refused(f"{SHOOT} support=friend") == "once-per-round"
    assert facing(friend="hero = 1").refused(f"{SHOOT} support=friend") == "combined-fire"


def test_melee_attack_figures_do_not_shoot():
    assert facing("jedi = 1").refused(SHOOT) == "melee"
    assert facing("trooper = 8, jedi = 1").odds(SHOOT).dice == 8


def test_the_owner_may_say_who_takes_each_hit():
    table = facing(theirs="trooper = 8, sergeant = 1").do(f"{SHOOT} hits=3 on=them.9,them.1")
    assert table.hp("them.9") == 20
    assert table.fallen("them") == ["them.1", "them.8"]


def test_a_volley_lines_up_the_morale_test():
    assert facing().do(f"{SHOOT} hits=6").finish_round().due == [("morale", "them")]
