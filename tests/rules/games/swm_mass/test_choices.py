import pytest

from rules.play.decide import preview
from rules.state.errors import NotUnderstood
from tests.rules.games.swm_mass.armies import facing

MIXED = "trooper = 8, sergeant = 1"


def asked(table):
    question = table.battle.waiting.question
    return question.unit, [answer.word for answer in question.answers]


def test_nobody_is_asked_when_every_figure_is_alike():
    assert facing().do("shoot us them range=3 hits=2", asking=True).alive("them") == 8


@pytest.mark.parametrize(
    ("answers", "sergeant", "alive"),
    [
        (["choose"], 30, 6),
        (["choose soak"], 10, 8),
        (["choose each", "choose them.9", "choose", "choose"], 20, 7),
    ],
)
def test_the_owner_chooses_who_takes_the_hits(answers, sergeant, alive):
    table = facing(theirs=MIXED).do("shoot us them range=3 hits=3", asking=True)
    assert asked(table) == ("them", ["cheapest", "soak", "each"])
    assert table.alive("them") == 9
    table.do(*answers, asking=True)
    assert table.battle.waiting is None
    assert table.hp("them.9") == sergeant
    assert table.alive("them") == alive


def test_the_dice_do_not_change_while_a_choice_waits():
    table = facing(theirs=MIXED)
    table.tracker_dice = [9, 2]
    table.do("shoot us them range=3 shooters=3 dice=12", asking=True).do("choose", asking=True)
    assert "12 (table), 9, 2 (tracker)" in table.details


def test_nothing_else_happens_until_it_is_made():
    table = facing(theirs=MIXED).do("shoot us them range=3 hits=3", asking=True)
    assert [table.refused("kill them"), facing().refused("choose")] == ["choice"] * 2
    assert "There is no answer" in table.error("choose nobody")


def test_reflect_is_offered_at_the_hit_and_a_reroll_at_the_failed_save():
    table = facing(theirs="master = 1").do("shoot us them range=3 closest hits=2 dice=5,4", asking=True)
    assert asked(table) == ("them", ["deflect", "reflect"])
    assert asked(table.do("choose", asking=True)) == ("them", ["keep", "reroll"])
    table.do("choose reroll dice=18", asking=True)
    assert table.hp("them.1") == 40
    assert table["them"].figures[0].counters == {"force": 1}


def test_a_missed_attack_may_be_rerolled():
    table = facing("jedi = 1").do("melee us them dice=2", asking=True)
    assert asked(table) == ("us", ["keep", "reroll"])
    assert table.do("choose reroll dice=9", asking=True).alive("them") == 9


@pytest.mark.parametrize(("answer", "sergeant"), [("", 20), ("swap", 30)])
def test_look_out_sir_is_offered_before_the_saves(answer, sergeant):
    table = facing("grenadier = 8", MIXED).do("blast us them figures=them.9 dice=1", asking=True)
    assert asked(table) == ("them", ["stay", "swap"])
    assert table.battle.waiting.rolled == ()
    assert table.do(f"choose {answer}", asking=True).hp("them.9") == sergeant


def test_an_overruled_attack_stays_overruled_through_its_choice():
    table = facing(theirs=MIXED).do("move us double").do("overrule shoot us them range=3 hits=1", asking=True)
    assert table.do("choose", asking=True).log[-1].startswith("Overruled [one-action]")


def test_a_unit_that_an_attack_reveals_does_not_block_its_choice():
    table = facing(theirs=MIXED).do("kill friend 5", "hide friend", "overrule next", "initiative first=a")
    assert table.due == [("morale", "friend")]
    table.do("shoot us them range=5 adjacent=friend hits=2", asking=True)
    assert not table["friend"].hidden
    table.do("choose each", "choose", "choose", asking=True)
    assert table.alive("them") == 7
    assert not table["friend"].hidden
    assert table.battle.waiting is None
    assert table.log.count("Friend is revealed") == 1
    assert table.due == [("morale", "friend")]


@pytest.mark.parametrize("before", [[], ["hide us"], ["hide us", "hide them"]])
def test_an_attack_ends_the_same_whether_or_not_it_stops_to_ask(before):
    line = "shoot us them range=3 hits=3"
    at_once, asked = (facing(theirs=MIXED).do(*before).do(line, asking=asking) for asking in (False, True))
    assert asked.do("choose", asking=True).battle == at_once.battle
    assert asked.log == at_once.log


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("shoot us them range=3 shooters=1 dice=15,15", "Too many dice"),
        ("blast us them figures=them.9 dice=21", "can't show 21"),
        ("blast us them figures=them.9 reroll=us.1", "us.1 has no roll"),
    ],
)
def test_a_mistake_that_would_show_after_a_choice_is_told_before_it(line, cause):
    with pytest.raises(NotUnderstood, match=cause):
        facing("grenadier = 8", MIXED).do(line, asking=True)


def test_an_answer_that_rolls_nothing_new_is_previewed_in_words():
    table = facing(theirs=MIXED).do(
        "shoot us them range=3 dice=" + ",".join(["15"] * 2 + ["1"] * 8), asking=True
    )
    assert "takes 20 damage on Sergeant" in preview(table.battle, table.parse("choose soak")).lines[0].text


def test_a_side_that_always_gives_the_usual_answer_is_not_asked_until_it_says_otherwise():
    table = facing(theirs=MIXED).do("usual b", "usual a", "shoot us them range=3 hits=3", asking=True)
    assert table.battle.waiting is None
    assert table.alive("them") == 6
    assert table.battle.options["usual"] == "b,a"
    table.do("usual b off", "shoot friend them range=3 hits=3", asking=True)
    assert asked(table)[0] == "them"
