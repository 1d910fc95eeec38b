from tests.table import Table


def test_idle_lets_the_round_end():
    assert Table().do("initiative first=empire", "idle", "next").battle.turn.round == 2


def test_a_fleeing_unit_is_left_to_run():
    table = Table().do("initiative first=empire", "kill red 6", "idle", "next", "morale red fail")
    table.do("initiative first=empire", "idle")
    assert [unit.id for unit in table.battle.in_play() if not unit.activated] == ["red"]
    assert table.turn[0] == "rebels"


def test_idle_waits_for_initiative():
    assert Table().refused("idle") == "initiative"


def test_the_computers_units_are_left_to_it():
    table = Table().do("layout", "computer rebels", "initiative first=empire", "idle")
    assert {unit.side for unit in table.battle.in_play() if not unit.activated} == {"rebels"}
    assert table.turn[0] == "rebels"
