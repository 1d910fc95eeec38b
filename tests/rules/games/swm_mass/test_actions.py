import pytest

from tests.rules.games.swm_mass.armies import facing, modifiers

SHOOT = "shoot us them range=3 hits=0"
MOVE, DOUBLE = "move us", "move us double"


@pytest.mark.parametrize(
    ("ours", "allowed", "refused"),
    [
        ("trooper = 8", [MOVE, SHOOT], MOVE),
        ("trooper = 8", [SHOOT, MOVE], MOVE),
        ("trooper = 8", [SHOOT], DOUBLE),
        ("trooper = 8", [SHOOT], SHOOT),
        ("trooper = 8", [SHOOT], "melee us them"),
        ("trooper = 8", [DOUBLE], SHOOT),
        ("trooper = 8", [MOVE, MOVE], MOVE),
        ("trooper = 8", [f"{SHOOT} moved"], MOVE),
        ("gunner = 5", [MOVE], SHOOT),
        ("trooper = 8, gunner = 1", [SHOOT], MOVE),
        ("duelist = 1", [SHOOT], MOVE),
        ("charger = 8", [DOUBLE, SHOOT], MOVE),
        ("grenadier = 1, trooper = 7", ["blast us them hits=0", SHOOT], "blast us them"),
    ],
)
def test_an_activation_is_a_move_and_an_attack_or_a_double_move(ours, allowed, refused):
    assert facing(ours).do(*allowed).refused(refused) == "one-action"


@pytest.mark.parametrize(
    ("ours", "standing", "moving"),
    [("duelist = 1", 2, 1), ("whirl = 1", 6, 2), ("trooper = 8, gunner = 1", 9, 8)],
)
def test_moving_costs_extra_attacks_and_a_heavy_weapons_shot(ours, standing, moving):
    assert [facing(ours).odds(f"shoot us them range=3 {more}").dice for more in ("", "moved")] == [
        standing,
        moving,
    ]


def test_a_unit_acts_only_until_another_activates():
    assert facing().do(MOVE, "activate friend").refused(SHOOT) == "once-per-round"


def test_a_fleeing_squad_neither_attacks_nor_picks_its_way():
    table = facing("grenadier = 8").do("correct us state=fleeing")
    assert {table.refused(line) for line in (SHOOT, MOVE, "melee us them", "blast us them")} == {"fleeing"}


def test_a_character_attacks_once_in_the_round_that_he_joins():
    table = facing("hero = 1").do("join us friend", "shoot us them range=3 hits=1")
    assert table.alive("them") == 9
    assert table.odds("shoot friend them range=3").dice == 8


def test_a_character_who_leaves_goes_on_with_the_same_activation():
    assert facing("trooper = 8, hero = 1").do(SHOOT, "leave us.9").refused("melee hero them") == "one-action"
    assert facing("trooper = 8, hero = 1").do(MOVE, "leave us.9", "melee hero them hits=1").alive("them") == 9


@pytest.mark.parametrize(
    ("ours", "more", "told"),
    [
        ("trooper = 8", "", 'Us moves up to 6", keeping within 1" of each other [coherency]'),
        ("trooper = 8", "difficult=4", 'Us moves up to 6",'),
        ("trooper = 8", "double difficult=5", 'Us double-moves up to 6" through difficult ground'),
        ("jedi = 1", "force", 'Us moves up to 12"'),
        ("master = 1", "force", 'Us moves up to 18"'),
    ],
)
def test_how_far_a_unit_moves(ours, more, told):
    assert facing(ours).do(f"{MOVE} {more}").log[0].startswith(told)


def force_points(table, figure):
    return table.battle.find(figure)[1].counters["force"]


def test_a_figure_spends_force_once_in_anyones_activation():
    table = facing("jedi = 1").do(f"{MOVE} force")
    assert table.refused("spend us") == "force"
    assert force_points(table.do("activate friend", "spend us"), "us.1") == 0
    assert [table.do("activate them").refused("spend us"), facing().refused(f"{MOVE} force")] == ["force"] * 2


def test_force_renewal_pays_on_activating():
    assert force_points(facing("master = 1").do("activate us"), "us.1") == 3


def test_melee_takes_no_ranged_modifier_and_reminds_of_the_free_move():
    assert modifiers(facing(theirs="hero = 1").do(MOVE).odds("melee us them")) == {}
    assert (
        facing().do("melee us them fighters=2 dice=9,8").log[1]
        == 'Us may move 3" after its kill, as a whole [melee]'
    )
    assert len(facing().do("melee us them fighters=1 dice=8").log) == 1


def test_a_lightsaber_in_melee_ignores_damage_reduction_and_is_not_deflected():
    assert facing("jedi = 1", "tank = 1").do("melee us them hits=1").hp("them.1") == 30
    assert facing("walker = 1", "tank = 1").do("melee us them hits=1").hp("them.1") == 30
    assert facing("jedi = 1", "master = 1").do("melee us them hits=1").hp("them.1") == 30


@pytest.mark.parametrize(("theirs", "saves"), [("jedi = 1", "10,11"), ("master = 1", "5,6")])
def test_deflect_is_free(theirs, saves):
    table = facing(theirs=theirs).do(f"shoot us them range=3 closest shooters=2 dice=15,15,{saves}")
    assert table.hp("them.1") == 40
    assert force_points(table, "them.1") == 2


@pytest.mark.parametrize(
    ("saves", "jedi_hp", "shooters"), [("6,15,5", 40, 9), ("6,16,6", 50, 10), ("5,6", 40, 10)]
)
def test_reflect_costs_a_point_and_the_shooter_saves_straight_after(saves, jedi_hp, shooters):
    table = facing(theirs="master = 1").do(
        f"shoot us them range=3 closest shooters=2 reflect dice=15,15,{saves}"
    )
    assert table.hp("them.1") == jedi_hp
    assert table.alive("us") == shooters
    assert force_points(table, "them.1") == 1


def test_reflect_needs_the_power_and_its_damage_is_an_option():
    assert facing(theirs="jedi = 1").refused("shoot us them range=3 closest reflect") == "reflect"
    table = facing("hero = 1", "master = 1", reflect_damage=25).do(
        "shoot us them range=3 reflect hits=1 dice=6,1"
    )
    assert table.hp("us.1") == 35


def test_a_reroll_declared_beforehand_takes_the_die_after_the_attacks():
    table = facing("jedi = 1").do("melee us them reroll=us dice=2,9")
    assert table.alive("them") == 9
    assert force_points(table, "us.1") == 1


def test_each_figure_under_a_blast_saves_on_11():
    table = facing("grenadier = 8").do("blast us them caught=3 dice=10,11,1")
    assert table.fallen("them") == ["them.8", "them.10"]
    assert table.odds("blast us them caught=4").expected_casualties == 2
    assert table.odds("shoot us them range=3").dice == 7


def test_a_blast_needs_a_weapon_that_reaches_and_meets_damage_reduction():
    assert [facing().refused("blast us them"), facing("grenadier = 8").refused("blast us them range=7")] == [
        "area"
    ] * 2
    assert facing("launcher = 8", "walker = 1").do("blast us them range=30 dice=1").hp("them.1") == 80
    assert facing("grenadier = 8", "walker = 1").odds("blast us them").warnings
    assert facing().do("blast us them damage=10 caught=4 hits=2").alive("them") == 8


@pytest.mark.parametrize(
    ("look_out", "fallen"), [("them.9", ["them.1", "them.8"]), ("them.3", ["them.1", "them.3"])]
)
def test_look_out_sir_swaps_an_officer_with_a_mate(look_out, fallen):
    table = facing("grenadier = 8", "trooper = 8, sergeant = 1")
    assert table.refused("blast us them figures=them.9,them.1 look_out=them.1") == "look-out-sir"
    assert table.refused("blast us them caught=9 look_out=them.9") == "look-out-sir"
    table.do(f"blast us them figures=them.9,them.1 look_out={look_out} dice=1,1")
    assert table.hp("them.9") == 30
    assert table.fallen("them") == fallen


def test_healing_replaces_an_attack_and_stops_at_full():
    table = facing("trooper = 10, medic = 1", friend="hero = 1").do("damage friend 5", "heal friend by=us.11")
    assert table.hp("friend.1") == 60
    assert table.odds("shoot us them range=3").dice == 10
    assert table.do("damage friend 30").refused("heal friend by=us.11") == "one-action"
    assert table.refused("heal friend by=us.1") == "heal"


def test_the_card_shows_the_conversions_changes():
    table = facing("master = 1", "tank = 1")
    cards = [
        " ".join(row.text for row in table.rules.display.card(table.battle, table[unit]))
        for unit in ("us", "them")
    ]
    assert 'Force 2, Deflect on 6+, Reflect on 6+ for 1 Force, 12" for 1 Force' in cards[0]
    assert "Damage Reduction 20" in cards[1]


def test_joining_and_leaving_count_as_the_one_move():
    assert modifiers(facing("duelist = 1").do("join us friend").odds("shoot us them range=3")) == {
        "moved": -2
    }
    assert facing("duelist = 1").do(SHOOT).refused("join us friend") == "one-action"
    assert (
        facing("trooper = 8, duelist = 1").do("leave us.9", "move duelist").odds("melee duelist them").dice
        == 1
    )


def test_a_squad_in_melee_fires_at_no_other_unit():
    table = facing().do("melee us them fighters=3 hits=0")
    assert table.refused("shoot us foe range=3") == "one-target"
    assert table.odds("shoot us them range=1").dice == 7


def test_a_blast_names_the_fewest_that_it_must_catch():
    assert "must be 3 or more" in facing("grenadier = 8").error("blast us them caught=2 hits=3")


def test_the_card_gives_the_reach_of_booming_voice_and_of_an_effect_on_one_figure():
    table = facing("herald = 1", "seer = 1")
    cards = [
        " ".join(row.text for row in table.rules.display.card(table.battle, table[unit]))
        for unit in ("us", "them")
    ]
    assert 'one commander within 1" has unlimited range' in cards[0]
    assert "at range unlimited" in cards[1]
