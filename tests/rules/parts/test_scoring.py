"""The Empire has 148 points (78, 40 and 30), and the Rebels 150 (50, 50, 30 and 20)."""

from rules.geometry.objectives import holders
from rules.play.actions import outcome, waiting_on
from tests.forces import EMPIRE, REBELS, force
from tests.table import Table


def scores(table):
    return [side.score for side in table.battle.sides.values()]


def test_the_side_with_most_living_figures_in_the_radius_holds_an_objective():
    table = Table().do("table 40 40", "objective pump at=20,20 radius=3", "place boss 20,23")
    assert holders(table.battle) == {"pump": "empire"}, "3 inches is within 3"
    assert holders(table.do("place hero 18,20").battle) == {"pump": None}
    assert holders(table.do("place kid 22,20").battle) == {"pump": "rebels"}
    assert holders(table.do("hide kid").battle) == {"pump": None}
    assert holders(table.do("correct hero state=fleeing").battle) == {"pump": "empire"}
    assert table.refused("hold pump rebels") == "objective"


def test_objectives_score_as_each_round_ends_or_at_the_end_and_the_last_round_ends_the_battle():
    table = Table(rounds=2).do("objective pump points=2", "objective mast points=5 scored=end")
    table.do("hold pump empire", "hold mast rebels").finish_round()
    assert scores(table) == [2, 0]
    assert table.log[1] == "Empire scores +2, making 2: holding Pump in round 1"
    table.do("initiative first=empire", "overrule next")
    assert scores(table) == [4, 5]
    assert table.battle.winner == "rebels"
    assert table.battle.turn.round == 2


def test_a_tie_is_a_draw():
    table = Table(rounds=1).do("initiative first=empire", "overrule next")
    assert table.battle.over
    assert table.battle.winner is None


def test_with_no_map_the_referee_is_asked_who_holds_each_objective():
    table = Table().do("objective pump", "hold pump empire", "initiative first=empire")
    table.do("overrule next", asking=True)
    assert [answer.word for answer in table.battle.waiting.question.answers] == ["empire", "rebels", "none"]
    assert waiting_on(table.battle) == ["referee"]
    assert scores(table.do("choose rebels")) == [0, 1]


def test_a_lost_unit_scores_once_and_a_correction_takes_that_back():
    table = Table(destroyed_points=2).do("kill kid")
    assert scores(table) == [2, 0]
    assert table.log[-1] == "Empire scores +2, making 2: Kid is destroyed"
    assert scores(table.do("kill red", "correct beta state=fled")) == [2, 2]
    assert scores(table.do("correct kid.1 hp=10")) == [0, 2]
    assert scores(table.do("hide hero", "kill hero")) == [0, 2], "that would give it away"
    assert scores(table.do("reveal hero")) == [2, 2]


def test_a_character_who_falls_inside_a_squad_is_a_lost_unit():
    assert scores(Table(destroyed_points=1).do("overrule join hero red", "kill hero.1")) == [1, 0]


def test_a_side_breaks_at_its_percentage_as_the_round_ends_whatever_the_score():
    def after(*losses):
        table = Table(breaks_at=20).do("score rebels 9", "kill red 10", "kill gold 10", *losses)
        assert not table.battle.over
        return table.do("initiative first=empire", "overrule next").battle

    assert not after().over
    assert after("kill kid").winner == "empire", "30 of 150 is 20%"


def test_of_three_sides_a_broken_one_leaves_and_the_rest_fight_on():
    table = Table(EMPIRE, REBELS, force("hutts", thugs="trooper = 10"), breaks_at=50)
    table.do("kill thugs 5", "initiative first=empire", "overrule next")
    assert not table.battle.over
    assert table["thugs"].conditions == ("fled",)


def test_a_reserve_holds_nothing_up_and_arrives_as_its_round_starts():
    table = Table().do(*(f"reserve {unit} round=2" for unit in ("red", "gold", "hero", "kid")))
    assert outcome(table.battle) is None
    table.do("initiative first=empire")
    assert [table.refused(line) for line in ("activate red", "shoot alpha red range=3")] == ["reserve"] * 2
    table.finish_round()
    assert table["red"].in_play
    assert "Red arrives from reserve" in table.log
    assert table.refused("reserve red round=2") == "reserve"


def test_two_corners_make_a_rectangle():
    table = Table().do("table 40 40", "zone empire 0,0 40,8")
    assert table.battle.table.zones["empire"] == ((0, 0), (40, 0), (40, 8), (0, 8))
    assert "corners" in table.error("terrain cover 1,1 1,9")
