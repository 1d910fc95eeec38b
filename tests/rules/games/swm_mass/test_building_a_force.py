import pytest

from rules.play.force_files import read_force
from rules.play.setup import check
from tests.forces import force, profile


def broken(figures, profiles=""):
    return sorted(p.rule for p in check(read_force(force("a", profiles, unit=figures), "f"), {}).problems)


@pytest.mark.parametrize(
    ("cost", "least", "most"),
    [(1, 10, 20), (4, 10, 20), (5, 8, 10), (10, 8, 10), (11, 5, 10), (15, 5, 10), (16, 2, 8), (60, 2, 8)],
)
def test_a_squads_size_depends_on_its_troops_cost(cost, least, most):
    verdicts = [broken(f"x = {size}", profile("x", cost)) for size in (least - 1, least, most, most + 1)]
    assert verdicts == [["squad-size"], [], [], ["squad-size"]]


@pytest.mark.parametrize(
    ("why", "figures", "rules"),
    [
        ("profiles of one class are all troops", "trooper = 5, scout = 3", []),
        ("and all count towards the limit", "trooper = 6, scout = 5", ["squad-size"]),
        ("on a tie the cheaper sets the class", "militia = 5, trooper = 5", ["squad-leaders"]),
        ("a lower class has no place", "trooper = 8, militia = 1", ["squad-size"]),
        ("a weapon per full five troops", "trooper = 10, gunner = 1, flamer = 1", []),
        ("nine troops allow one weapon", "trooper = 9, gunner = 2", ["squad-support"]),
        ("weapons are not troops", "trooper = 7, flamer = 1", ["squad-size"]),
        ("a medic per full ten troops", "trooper = 10, medic = 1", []),
        ("nine troops allow no medic", "trooper = 9, medic = 1", ["squad-support"]),
        ("twenty troops allow four and two", "militia = 20, gunner = 4, medic = 2", []),
        ("a squad of gunners is troops", "gunner = 5", []),
        ("an officer counts as a troop", "trooper = 7, sergeant = 1", []),
        ("even when that is one too many", "trooper = 10, sergeant = 1", ["squad-size"]),
        ("and towards the weapons", "trooper = 9, sergeant = 1, gunner = 2", []),
        ("an elite is an officer", "trooper = 7, guard = 1", []),
        ("one officer at most", "trooper = 7, guard = 1, sergeant = 1", ["squad-leaders"]),
        ("a unique counts if it helps", "trooper = 7, hero = 1", []),
        ("and not if it doesn't", "trooper = 10, hero = 1", []),
        ("it may count for the weapons", "trooper = 9, hero = 1, gunner = 2", []),
        ("only one unique counts", "trooper = 6, hero = 1, sidekick = 1", ["squad-size"]),
        ("and none beside an officer", "trooper = 6, sergeant = 1, hero = 1", ["squad-size"]),
        ("two commanders may lead", "trooper = 8, sergeant = 1, general = 1, hero = 1, sidekick = 1", []),
        ("but not two unique ones", "trooper = 8, general = 1, admiral = 1", ["squad-leaders"]),
        ("a unique stands alone", "hero = 1", []),
        ("so does a savage", "beast = 1", []),
        ("and a non-combatant", "clerk = 1", []),
        ("and a huge figure", "walker = 1", []),
        ("they band in any number", "beast = 30, walker = 2, hero = 1", []),
        ("a trooper can't stand alone", "trooper = 1", ["squad-size"]),
        ("every breach is listed", "trooper = 3, gunner = 1, general = 1, admiral = 1",
         ["squad-leaders", "squad-size", "squad-support"]),
    ],
)  # fmt: skip
def test_squad_composition(why, figures, rules):
    assert broken(figures) == rules, why


def test_points_are_the_sum_of_the_costs():
    checked = check(
        read_force(force("a", one="trooper = 9, sergeant = 1, gunner = 2", two="hero = 1"), "f"), {}
    )
    assert checked.points == {"one": 9 * 5 + 9 + 2 * 12, "two": 30}


def test_a_lone_figure_is_told_how_to_be_a_character():
    [problem] = check(read_force(force("a", lone="trooper = 1"), ""), {}).problems
    assert "a character needs the ability Unique" in problem.message


def test_the_same_unique_twice_on_a_side_is_a_warning(warledger, tmp_path):
    ours, theirs = tmp_path / "a.toml", tmp_path / "b.toml"
    ours.write_text(force("a", one="hero = 1", two="trooper = 8, hero = 1"))
    theirs.write_text(force("b", three="hero = 1"))
    warning = "Hero is Unique, but is fielded 2 times, in One and Two [unique]"
    checked = warledger("check", ours)
    assert checked.status == 0
    assert warning in checked.out
    assert [each["units"] for each in warledger.json("check", ours)["warnings"]] == [["one", "two"]]
    assert warledger.json("check", theirs)["warnings"] == []
    assert warning in warledger("new", "twins", "--force", ours, "--force", theirs).err
    assert "fielded 2 times, in Three and" in warledger("do", "twins", "recruit b hero=1").out
