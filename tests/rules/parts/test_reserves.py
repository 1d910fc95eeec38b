from tests.table import Table

WARNING = "Red will never arrive: it is due in round 9, and round 5 is the last"


def test_a_reserve_that_is_due_after_the_last_round_is_warned_of():
    assert Table(rounds=5).do("reserve red round=9").log[1:] == [WARNING]


def test_shortening_the_battle_warns_of_it_too():
    assert Table().do("reserve red round=9", "set rounds=5").log[1:] == [WARNING]


def test_one_that_is_due_in_the_last_round_is_not():
    assert Table(rounds=5).do("reserve red round=5").log[1:] == []
