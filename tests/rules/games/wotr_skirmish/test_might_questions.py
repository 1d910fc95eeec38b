"""Each offer of Might says which dice it is about."""

from tests.rules.games.wotr_skirmish.armies import charged


def test_each_roll_to_wound_asks_in_its_own_words():
    table = charged("captain = 1, orc = 15", "troll = 1").do("activate them")
    table.tracker_dice = [2] * 20
    first = table.do("strike us them hits=4", asking=True).battle.waiting.question.text
    second = table.do("choose keep", asking=True).battle.waiting.question.text
    assert " 2 to wound. " in first
    assert " 2 to wound, roll 2. " in second
