import pytest

from tests.rules.games.wotr_skirmish.armies import charged, facing, items
from tracker.core.views.queue import queue_rows

CHARGE = "charge us them"


def reached(table):
    return "charge-bonus" in items(table.do("next", "next").odds("strike us them contact=8"))


def lost_a_fight(ours="orc = 16", **options):
    return charged(ours, **options).do("strike us them hits=0", "strike them us hits=1")


@pytest.mark.parametrize(
    ("ours", "bonus"), [("orc = 8", 2), ("troll = 1", 4), ("knight = 4", 6), ("dragon = 1", 8)]
)
def test_a_charge_goes_a_d6_and_its_types_bonus_and_a_1_stalls(ours, bonus):
    table = facing("charge", ours)
    assert [table.odds(f"{CHARGE} distance={inches}").needs for inches in (1, bonus + 4, bonus + 6.5)] == [
        2,
        4,
        None,
    ]


@pytest.mark.parametrize(
    ("roll", "reaches"),
    [("distance=3 dice=1", False), ("distance=6 dice=3", False), ("distance=6 dice=4", True)],
)
def test_only_a_charge_that_reaches_earns_its_bonus(roll, reaches):
    assert reached(facing("charge").do(f"{CHARGE} {roll}")) == reaches


def test_a_banner_rerolls_the_charge():
    assert reached(facing("charge", "banner = 1, orc = 15").do(f"{CHARGE} distance=6 dice=1,4 reroll"))
    assert facing("charge").refused(f"{CHARGE} distance=6 dice=1,4 reroll") == "charge-roll"
    offered = facing("charge", "banner = 1, orc = 15").do(f"{CHARGE} distance=6 dice=1", asking=True)
    assert reached(offered.do("choose reroll dice=5", asking=True))


def test_a_command_model_leads_if_there_is_one():
    assert facing("charge", "orc = 8, banner = 1").refused(f"{CHARGE} pass spearhead=us.1") == "spearhead"
    assert "(us.9) leads" in facing("charge", "orc = 8, banner = 1").do(f"{CHARGE} pass").log[1]
    assert "closest model leads" in facing("charge").do(f"{CHARGE} pass").log[1]


def test_charging_terror_takes_a_test_first():
    assert (
        "stalls in terror" in facing("charge", theirs="horror = 1").do(f"{CHARGE} distance=3 dice=3,3").log[0]
    )
    assert "reaches" in facing("charge", theirs="horror = 1").do(f"{CHARGE} distance=3 dice=3,4,2").log[0]


@pytest.mark.parametrize(("test", "skill"), [("3,3", 3), ("3,4", None)])
def test_failing_a_test_against_terror_leaves_fight_0(test, skill):
    assert (
        items(charged("horror = 1", how=f"dice=2,{test}").odds("strike us them contact=1")).get(
            "battle-skill"
        )
        == skill
    )


def test_worked_example_charging_knights():
    odds = charged("knight = 6").odds("strike us them contact=4")
    assert odds.dice == 18
    assert items(odds) == {"fight-dice": 4, "charge-bonus": 12, "battle-skill": 2}
    unstoppable = charged("knight = 6", "orc = 40", how="dice=6")
    assert unstoppable.odds("strike us them contact=4").expected_casualties == pytest.approx((18 + 2 * 2) / 3)
    assert unstoppable.do("strike us them contact=4 dice=3,1," + ",".join("5" * 22)).alive("them") == 18


def test_worked_example_disorder_caps_the_dice():
    assert (
        facing("fight", "orc = 20").do("correct us state=disordered").odds("strike us them contact=12").dice
        == 2
    )
    assert (
        facing("fight", "orc = 7").do("correct us state=disordered").odds("strike us them contact=7").dice
        == 1
    )


@pytest.mark.parametrize(
    ("ours", "theirs", "contact", "options", "expected"),
    [
        ("orc = 16", "orc = 16", 15, {}, {"fight-dice": 15, "charge-bonus": 1}),
        ("orc = 16", "orc = 16", 7, {"bonus_counts": "formation"}, {"fight-dice": 7, "charge-bonus": 2}),
        ("elf = 16", "orc = 16", 16, {}, {"fight-dice": 16, "charge-bonus": 2, "battle-skill": 4}),
        ("galadhrim = 4", "knight = 4", 3, {}, {"fight-dice": 6, "charge-bonus": 3}),
        ("troll = 1", "orc = 16", 1, {}, {"fight-dice": 3, "charge-bonus": 1}),
        ("dragon = 1", "troll = 1", 1, {}, {"fight-dice": 3, "charge-bonus": 3}),
        ("dragon = 1", "knight = 4", 1, {}, {"fight-dice": 3, "charge-bonus": 1}),
        ("king = 1, captain = 1, orc = 6", "orc = 16", 4, {}, {"fight-dice": 4, "battle-skill": 4}),
    ],
)
def test_a_chargers_dice(ours, theirs, contact, options, expected):
    assert items(charged(ours, theirs, **options).odds(f"strike us them contact={contact}")) == expected


@pytest.mark.parametrize(("who", "skill"), [("charger", 2), ("both", 4)])
def test_the_charged_get_only_their_heros_skill_unless_both_do(who, skill):
    odds = charged(theirs="captain = 1, elf = 15", battle_skill=who).odds("strike them us contact=8")
    assert items(odds) == {"fight-dice": 8, "battle-skill": skill}


def test_monsters_then_cavalry_then_infantry_in_one_fight():
    table = facing("charge", "knight = 4", friend="troll = 1").do(
        f"{CHARGE} pass", "charge friend them pass", "next", "next"
    )
    assert (
        next(row for row in queue_rows(table.battle) if row.label == "Fight").text
        == "Friend, then Us, then Them"
    )
    assert table.refused("strike us them hits=0") == "strike-order"
    table.do("strike friend them hits=2", "strike us them hits=3")
    assert "more than the 11" in table.error("strike them us contact=12")
    assert table.do("strike them us hits=2").due == [("panic", "them")]


def test_a_heroic_fight_strikes_first():
    table = charged("knight = 4", "captain = 1, orc = 15").do("heroic them.1 fight")
    assert table.refused("strike us them hits=0") == "strike-order"
    assert table.do("strike them us hits=2").alive("us") == 3


def test_equals_strike_together_even_the_destroyed():
    table = charged(theirs="orc = 8").do("strike us them hits=4")
    assert table["them"].destroyed
    assert table.odds("strike them us contact=8").dice == 8
    assert table.do("strike them us hits=3").due == []
    assert table.alive("us") == 13


def test_every_formation_of_the_side_with_more_casualties_panics_and_a_tie_is_a_draw():
    table = facing("charge").do(f"{CHARGE} pass", "charge friend them pass", "next", "next")
    table.do("strike us them hits=1", "strike friend them hits=1", "strike them us hits=3")
    assert sorted(table.due) == [("panic", "friend"), ("panic", "us")]
    assert charged().do("strike us them hits=2", "strike them us hits=2").due == []


def test_a_fight_recorded_by_hand_is_settled_by_next():
    table = charged().do("activate us", "kill them 2", "activate them", "kill us 3")
    assert table.due == []
    assert table.do("next").due == [("panic", "us")]
    assert table.refused("next") == "panic"
    assert table.do("panic us pass", "next").battle.turn.round == 2


@pytest.mark.parametrize(
    ("dice", "states", "left"),
    [("6", (), 15), ("5,3,4", ("disordered",), 15), ("2,1,3", ("disordered",), 12), ("1,3,4", ("disordered",), 15),
     ("1,3,3", ("destroyed",), 0)],
)  # fmt: skip
def test_panic(dice, states, left):
    table = lost_a_fight().do(f"panic us dice={dice}")
    assert table["us"].conditions == states
    assert table.alive("us") == left
    assert ("house rule" in table.log[0]) == (dice != "6")


def test_panic_without_the_house_rule_with_a_banner_and_with_might():
    assert lost_a_fight(panic_losses=False).do("panic us dice=1").alive("us") == 15
    assert lost_a_fight("banner = 1, orc = 15").do("panic us dice=2,6 reroll")["us"].states == ()
    assert lost_a_fight("captain = 1, orc = 15").do("panic us dice=4 might=us.1:1:+2")["us"].states == ()
    assert lost_a_fight().refused("panic them pass") == "panic"


def test_a_formation_that_dies_as_it_strikes_can_still_have_its_blows_recorded():
    table = charged(theirs="orc = 5").do("activate us", "kill them", "activate them", "kill us 2", "next")
    assert table.log[1].startswith("B loses the fight of Us and Them (A lost 2, B lost 5)")


def test_a_recorded_result_has_no_odds():
    assert facing("charge").odds(f"{CHARGE} fail") is None
