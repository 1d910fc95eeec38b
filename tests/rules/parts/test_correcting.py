"""Whatever a unit's row shows can be corrected."""

import pytest

from tests.rules.games.starfighter import fleets
from tests.rules.games.wotr_skirmish import armies as skirmish
from tests.table import Table
from tracker.core.views.words import unit_tags


def tags(table, unit):
    return [tag.text for tag in unit_tags(table.battle, table[unit])]


def panicked():
    return Table().do("initiative first=rebels", "correct red state=fleeing", "flee red through=gold")


@pytest.mark.parametrize("change", ["state=none", "panic=no"])
def test_a_panic_can_be_taken_off(change):
    table = panicked()
    assert tags(table, "gold") == ["panic"]
    assert tags(table.do(f"correct gold {change}"), "gold") == []
    assert table.do("activate gold").log == ["Gold activates"]


def test_a_panic_can_be_put_on():
    assert tags(Table().do("correct gold panic=yes"), "gold") == ["panic"]


@pytest.mark.parametrize("change", ["state=none", "morale=no"])
def test_a_test_that_is_due_can_be_taken_off(change):
    table = Table().do("kill red 6").finish_round()
    assert table.due == [("morale", "red")]
    assert table.do(f"correct red {change}").due == []


@pytest.mark.parametrize(
    ("setting", "change"),
    [
        ("mark red Pinned", "pinned=no"),
        ("hide red", "hidden=no"),
        ("reserve red round=3", "reserve=no"),
        ("correct red stunned=yes", "stunned=no"),
        ("correct red snared=yes", "state=none"),
        ("move red", "moved=no"),
        ("shoot red alpha range=3 hits=0", "attacked=no"),
    ],
)
def test_so_can_everything_else_on_the_row(setting, change):
    table = Table().do("initiative first=rebels", setting)
    assert tags(table, "red") != []
    assert tags(table.do(f"correct red {change}"), "red") == []


def test_a_unit_whose_attack_is_taken_off_may_attack_again():
    table = Table().do("initiative first=rebels", "shoot red alpha range=3 hits=0", "correct red attacked=no")
    assert table.do("shoot red beta range=3 hits=1").alive("beta") == 7


def test_clearing_the_states_never_reveals_a_unit():
    assert Table().do("hide red", "correct red state=none")["red"].hidden


def test_a_fight_is_taken_off_both_of_its_formations():
    table = skirmish.facing("charge").do("charge us them distance=1 pass")
    assert "fighting" in tags(table, "them")
    table.do("correct us fighting=no")
    assert "fighting" not in tags(table, "us") + tags(table, "them")


def test_full_throttle_can_be_taken_off():
    table = fleets.moving().do("move us throttle", "correct us throttle=no")
    assert "throttle" not in tags(table, "us")


@pytest.mark.parametrize("line", ["red state=none", "red.1 hp=10", "rebels/trooper defense=13"])
def test_a_correction_that_changes_nothing_says_so(line):
    assert Table().do(f"correct {line}").log[0].startswith("Nothing changed: ")
