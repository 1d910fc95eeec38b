import pytest

from rules.play.force_files import read_force
from rules.play.setup import check
from rules.state.errors import NotUnderstood
from tests.rules.games.wotr_skirmish.armies import facing, force
from tests.table import Table


def might(table, figure):
    return table.battle.find(figure)[1].counters["might"]


def test_priority_is_a_d6_each_and_ties_roll_again():
    table = Table(force("a", us="orc = 8"), force("b", them="orc = 8"))
    assert table.refused("move us") == "phase-order"
    assert "A d6 can't show 7" in table.error("priority dice=7,1")
    assert table.do("initiative dice=4,4,2,5").turn == ("b", None)


def test_next_hands_over_and_then_ends_the_phase():
    table = facing("move")
    seen = [(table.do("next").battle.turn.phase, table.turn[0]) for _ in range(7)]
    assert seen == [
        ("move", "b"), ("shoot", "a"), ("shoot", "b"), ("charge", "a"), ("charge", "b"), ("fight", None),
        ("initiative", None),
    ]  # fmt: skip


def test_a_formation_acts_once_in_its_sides_part_of_the_right_phase():
    table = facing("move", "archer = 8").do("activate us", "move us")
    lines = ("move us", "move them", "shoot us them range=3", "strike us them contact=1")
    assert {table.refused(line) for line in lines} == {"phase-order"}
    assert table.do("next").refused("move friend") == "phase-order"


@pytest.mark.parametrize(
    ("ours", "more", "most"),
    [("orc = 8", "", 6), ("orc = 8, horn = 1", "", 7), ("knight = 4, captain = 1", "near_enemy", 5)],
)
def test_move_allowance(ours, more, most):
    assert facing("move", ours).refused(f"move us distance={most}.5 {more}") == "move-allowance"
    assert facing("move", ours).do(f"move us distance={most} {more}")["us"].activated


def test_moving_over_half_forbids_shooting_and_shooting_forbids_a_charge():
    shoot = "shoot us them range=5 hits=0"
    assert (
        facing("move", "archer = 8").do("move us distance=3.5", "next", "next").refused(shoot)
        == "move-allowance"
    )
    table = facing("move", "archer = 8").do("move us distance=3", "next", "next", shoot, "next", "next")
    assert table.refused("charge us them distance=3") == "move-allowance"


def test_a_heroic_action_costs_a_point_and_goes_ahead_of_the_order():
    table = facing("move", theirs="captain = 1, orc = 8").do("heroic them.1 move", "move them")
    assert might(table, "them.1") == 1
    assert table.turn[0] == "a"
    assert [table.refused("heroic them.1 shoot"), table.do("spend them.1").refused("spend them.1")] == [
        "might"
    ] * 2


def test_only_an_epic_hero_changes_formation_in_his_own_move():
    table = facing("move", "king = 1, captain = 1, orc = 8", "king = 1, orc = 8")
    assert {table.refused(line) for line in ("join us.2 friend", "join them.1 foe", "join us.1 them")} == {
        "hero-transfer"
    }
    assert table.do("join us.1 friend")["friend"].figures[-1].id == "us.1"
    assert (
        facing("move", "king = 1, orc = 8", friend="troll = 1").refused("join us.1 friend") == "hero-transfer"
    )


@pytest.mark.parametrize(
    ("ours", "needs"), [("orc = 8", 7), ("orc = 8, whip = 1", 6), ("orc = 8, captain = 1", 5)]
)
def test_courage_is_2d6_and_the_best_courage_against_10(ours, needs):
    table = facing("move", ours)
    assert (
        table.odds("courage us").chance == sum(a + b >= needs for a in range(1, 7) for b in range(1, 7)) / 36
    )
    assert [
        "passes" in table.do(f"courage us dice=2,{total - 2}").log[0] for total in (needs - 1, needs)
    ] == [False, True]


def test_disorder_holds_a_formation_until_it_passes_in_its_own_move():
    table = facing("move").do("correct them state=disordered")
    assert table.due == []
    assert table.refused("courage them pass") == "disordered"
    assert table.do("next").due == [("courage", "them")]
    assert "house rule" in table.log[1]
    assert table.refused("next") == "disordered"
    table.do("courage them dice=3,3")
    assert table.due == []
    assert table.refused("move them") == "disordered"
    assert table.refused("courage them pass") == "disordered"
    table.finish_round().do("priority first=b", "courage them dice=3,4", "move them")
    assert table["them"].states == ()


def test_that_house_rule_can_be_turned_off():
    assert facing("move", disorder_holds=False).do("correct us state=disordered", "move us").due == []


@pytest.mark.parametrize("figures", ["orc = 8, knight = 2", "captain = 1"])
def test_a_formation_is_of_one_type_and_a_hero_needs_one(figures):
    assert [each.rule for each in check(read_force(force("a", us=figures), "f"), {}).problems] == [
        "formations"
    ]


def test_only_a_hero_may_leave_statistics_out():
    with pytest.raises(NotUnderstood, match=r'profiles\.orc: only a hero may leave out "move"'):
        read_force(force("a", us="orc = 8").replace("move = 6, ", ""), "f")


def test_a_formation_corrected_to_not_activated_acts_again():
    table = facing("move", "archer = 8").do(
        "move us distance=6", "correct us activated=no", "move us distance=1"
    )
    assert table.do("next", "next").odds("shoot us them range=5").dice == 9
