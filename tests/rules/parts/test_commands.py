import pytest

from rules.state.errors import Impossible
from rules.state.events import HpSet, Rolled
from tests.forces import EMPIRE, REBELS, force
from tests.table import Table


@pytest.fixture
def table():
    return Table()


def test_results_can_be_recorded_at_any_time(table):
    table.do("kill red 3", "kill red.1", "damage hero 25")
    assert table.fallen("red") == ["red.1", "red.8", "red.9", "red.10"]
    assert table.hp("hero.1") == 35


def test_more_casualties_than_figures_is_a_slip_that_overruling_cannot_mend(table):
    assert isinstance(table.refusal("overrule kill red 11"), Impossible)


def test_a_casualty_is_credited_to_the_active_enemy_unless_another_is_named(table):
    def credit(line):
        return [event.by for event in table.do(line).events if isinstance(event, HpSet)]

    table.do("initiative first=empire", "activate alpha")
    assert [credit("kill red"), credit("kill red by=boss"), credit("kill beta")] == [
        ["alpha"],
        ["boss"],
        [None],
    ]


def test_healing_goes_to_the_worst_hurt_and_stops_at_full_hit_points(table):
    table.do("damage alpha.10 20", "damage alpha.11 10", "heal alpha 50")
    assert table.hp("alpha.10") == 30
    assert table.hp("alpha.11") == 10
    assert [table.refused("heal red 5"), table.do("kill red.1").refused("heal red.1 5")] == ["wounds"] * 2


def test_a_wiped_out_side_is_announced_and_the_battle_goes_on(table):
    table.do("kill alpha 12", "kill beta 8", "kill boss")
    assert table.log[-1] == "Empire is wiped out; the referee may end the battle"
    assert not table.battle.over


def test_after_the_end_only_notes_scores_and_corrections_follow(table):
    table.do(
        "end winner=rebels",
        "note Well played",
        "score rebels 3",
        "score rebels -5",
        "correct red name=Crimson",
    )
    assert table.battle.winner == "rebels"
    assert table.battle.sides["rebels"].score == -2
    assert table["red"].name == "Crimson"
    assert {table.refused(line) for line in ("kill red", "initiative", "next", "end")} == {"battle-over"}


def test_a_correction_brings_a_unit_back(table):
    assert table.do("kill hero")["hero"].conditions == ("destroyed",)
    assert "correct hero.1 hp=1" in str(table.refusal("correct hero state=none"))
    assert table.do("correct hero hp=15")["hero"].in_play
    assert "limit is 60" in table.error("correct hero.1 hp=61")


def test_a_unit_corrected_to_not_activated_acts_again(table):
    shoot = "shoot alpha red range=3 hits=0"
    table.do("initiative first=empire", shoot, "correct alpha activated=no", shoot.replace("red", "gold"))
    assert table.turn == ("rebels", 2)


@pytest.mark.parametrize(("on", "off"), [("state=Fleeing", "state=none"), ("fleeing=true", "fleeing=false")])
def test_a_state_is_corrected_either_way(table, on, off):
    assert table.do(f"correct red {on}")["red"].states == ("fleeing",)
    assert table.do(f"correct red {off}")["red"].states == ()


def test_a_profile_belongs_to_its_own_force(table):
    assert "empire/trooper or rebels/trooper" in table.error("correct trooper defense=15")
    table.do("correct rebels/trooper Defence=+15")
    assert [table.battle.profiles[f"{side}/trooper"].defense for side in ("empire", "rebels")] == [13, 15]


def test_figures_keep_their_wounds_when_their_profiles_hit_points_are_corrected(table):
    table.do("damage red.1 4", "kill red.2", "correct rebels/trooper hp=20")
    assert [table.hp(f"red.{number}") for number in (1, 2, 3)] == [16, 0, 20]


def test_marks_expire_as_their_last_round_ends(table):
    table.do("mark red pinned rounds=1", 'mark red "dug in" rounds=2', "mark red On fire")
    assert [tuple(table.finish_round()["red"].marks) for _ in range(2)] == [
        ("dug in", "On fire"),
        ("On fire",),
    ]
    assert table.do("unmark red on FIRE")["red"].marks == {}
    assert table.refused("unmark red pinned") == "marks"


def test_a_mark_cannot_pose_as_a_state(table):
    assert "correct red state=fleeing" in table.error("mark red fleeing")


def test_illegal_reinforcements_can_be_overruled(table):
    table.files["my list.toml"] = force("rebels", stragglers="trooper = 2")
    assert table.refused("reinforce my list.toml") == "squad-size"
    assert table.do('overrule reinforce "my list.toml"').alive("stragglers") == 2


def test_allies_share_a_side_and_a_taken_id_gets_a_number():
    table = Table(EMPIRE, EMPIRE, REBELS)
    assert list(table.battle.sides) == ["empire", "rebels"]
    assert table["alpha-2"].figures[0].id == "alpha-2.1"


def test_each_roll_keeps_its_side_source_and_target(table):
    table.do("kill red 6").finish_round().do("morale red dice=9")
    assert [each for each in table.events if isinstance(each, Rolled)] == [
        Rolled("rebels", "morale", 20, (9,), 1, (2, 5))
    ]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("initiative dice=3,4,5", "5 would be left over"),
        ("initiative dice=21,4", "A d20 can't show 21"),
        ("initiative dice=0,4", "A d20 can't show 0"),
        ("set first_phase=0", "the least is 1"),
        ("set moral=off", 'did you mean "morale"'),
        ("set dice=loaded", "not tracker or table"),
        ("correct red hp=3", "name one of Red's"),
        ("correct red nmae=x", 'did you mean "name"'),
        ("correct empire/hero atack=1", 'nearest known key is "attack"'),
    ],
)
def test_bad_values_are_named(table, line, says):
    assert says in table.error(line)
