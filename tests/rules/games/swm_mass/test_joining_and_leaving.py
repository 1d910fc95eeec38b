import pytest

from tests.forces import REBELS, force
from tests.table import Table

EMPIRE = force(
    "empire",
    alpha="trooper = 8, general = 1",
    beta="trooper = 8",
    boss="hero = 1",
    chief="admiral = 1",
)


@pytest.fixture
def table():
    return Table(EMPIRE, REBELS).do("initiative first=empire")


def test_joining_is_the_characters_activation_and_the_squad_keeps_its_own(table):
    table.do("join boss beta")
    assert table.turn == ("empire", 1)
    assert not table["beta"].activated
    assert table["beta"].figures[-1].id == "boss.1"
    assert table.do("activate beta").turn == ("rebels", 2)


def test_a_character_who_joins_a_squad_that_has_acted_still_had_his_activation(table):
    assert table.do("activate beta", "join boss beta").turn == ("rebels", 2)


def test_a_joined_character_is_no_unit_but_answers_to_his_name(table):
    table.do("join boss beta", "damage boss 20")
    assert table.hp("boss.1") == 40
    assert "boss" not in [unit.id for unit in table.battle.deployed()]
    assert table.refused("activate boss") == "in-play"


def test_joining_and_leaving_again_gives_no_second_activation(table):
    table.do("join boss beta", "activate beta", "leave boss", "activate red", "activate gold")
    assert table.refused("activate boss") == "once-per-round"


def test_leaving_a_squad_that_has_yet_to_act_is_his_activation(table):
    table.do("leave alpha.9")
    assert [figure.id for figure in table["general"].figures] == ["alpha.9"]
    assert table["general"].activated
    assert not table["alpha"].activated
    assert table.turn == ("empire", 1)


def test_leaving_during_the_squads_activation_costs_no_other(table):
    table.do("activate alpha", "leave alpha.9")
    assert table.battle.turn.active == ("alpha", "general")
    assert table.turn == ("empire", 1)


def test_he_comes_back_as_the_unit_that_he_was(table):
    table.do("join boss beta").finish_round().do("initiative first=empire", "leave boss.1")
    assert [figure.id for figure in table["boss"].figures] == ["boss.1"]


def test_when_a_host_leaves_his_only_guest_each_is_his_own_unit_again(table):
    table.do("join boss chief").finish_round().do("initiative first=empire", "leave chief.1")
    assert [(table[unit].figures[0].id, table[unit].activated) for unit in ("chief", "boss")] == [
        ("chief.1", True),
        ("boss.1", False),
    ]


def test_neither_happens_once_his_move_is_over(table):
    table.do("activate boss", "activate alpha", "activate red")
    assert [table.refused("join boss beta"), table.refused("leave alpha.9")] == ["join-leave"] * 2


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("join chief alpha", "squad-leaders"),
        ("join beta alpha", "join-leave"),
        ("join boss red", "join-leave"),
        ("join hero red", "activation-limit"),
        ("leave alpha.1", "join-leave"),
        ("leave boss", "join-leave"),
    ],
)
def test_what_is_refused(table, line, rule):
    assert table.refused(line) == rule


def test_a_last_survivor_is_still_a_squad(table):
    assert table.do("kill alpha 8").refused("leave alpha.9") == "independents"
    assert table.finish_round().due == [("morale", "alpha")]


def test_a_squad_that_his_leaving_takes_below_half_tests(table):
    table.do("join boss alpha", "kill alpha 5").finish_round()  # 5 of 10
    assert table.due == []
    assert table.do("initiative first=empire", "leave boss").finish_round().due == [
        ("morale", "alpha")
    ]  # 4 of 9


def test_a_squad_brought_back_to_half_is_told_that_it_no_longer_tests(table):
    assert "no longer tests morale" in table.do("kill alpha 5", "join boss alpha").log[1]
    assert table.finish_round().due == []
