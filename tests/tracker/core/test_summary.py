"""A battle in three lines. The Empire has Alpha, Beta and Boss, and the Rebels Red, Gold, Hero and Kid."""

import pytest

from rules.seats.seat import Seat
from tracker.core.opening import open_save

WIPE_OUT = ("kill red 10", "kill gold 10", "kill hero", "kill kid")


@pytest.fixture
def summary(hoth):
    def after(*lines, seat="referee"):
        with open_save(hoth) as battle:
            for line in lines:
                if line != "END ROUND":
                    battle.run(line)
                    continue
                number = battle.view.round
                while battle.view.round == number and not battle.view.over:
                    battle.run("overrule next")
        with open_save(hoth, Seat(seat)) as battle:
            return battle.story.summary()

    return after


@pytest.mark.parametrize(
    ("lines", "result"),
    [
        ((), "The battle is still being fought, in round 1."),
        (("end",), "The referee ended the battle in round 1, and named no winner."),
        (("set rounds=1", "END ROUND"), "The battle was drawn after 1 round."),
        (("set rounds=1", "score rebels 2", "END ROUND"), "Rebels won on points after 1 round: 2–0."),
        (
            ("score empire 9", "score rebels 12", "end winner=empire"),
            "The referee ended the battle in round 1, and named Empire the winner, "
            "although the score was Rebels 12, Empire 9.",
        ),
        (("set referee=false", "concede rebels"), "Empire won in round 1, when Rebels conceded."),
        (
            (*WIPE_OUT, "end winner=empire"),
            "Empire won in round 1, with nothing of Rebels left on the field.",
        ),
        (
            (*WIPE_OUT, "set referee=false"),
            "Empire won in round 1, with nothing of Rebels left on the field.",
        ),
        (("set breaks_at=90", "kill red 10", "END ROUND"), "Empire won in round 1, when Rebels broke."),
        (
            ("set rounds=1", "score rebels 2", "END ROUND", "score empire 5"),
            "Rebels won after 1 round. The score has since been changed to Empire 5, Rebels 2.",
        ),
    ],
)
def test_the_first_line_says_how_it_ended(summary, lines, result):
    assert summary(*lines).result == result


def test_an_end_that_was_proposed_is_the_players(summary, warledger, hoth):
    summary("set referee=false")
    warledger("do", hoth, "--as", "empire", "propose end winner=rebels")
    warledger("do", hoth, "--as", "rebels", "accept")
    assert summary().result == "The players ended the battle in round 1, and named Rebels the winner."


def test_the_score_is_told_by_its_sources_and_by_round(summary):
    setup = ("table 30 20", "set rounds=3 destroyed_points=2", "objective hill at=5,5 points=3")
    rounds = ("score empire 4", "END ROUND", "kill kid", "END ROUND", "END ROUND")
    found = summary(*setup, "place red 5,5", *rounds)
    assert [(each["rebels"], each["empire"]) for each in found.scores] == [(3, 4), (6, 6), (9, 6)]
    assert found.reason == (
        "Objectives gave Rebels 9 points and Empire 0; enemy units destroyed or fled gave 0 and 2; "
        "scores entered by hand gave 0 and 4. Rebels went ahead only in round 3."
    )


def test_a_broken_side_is_told_by_its_strength(summary):
    found = summary("set breaks_at=90", "kill red 10", "END ROUND")  # 50 of the Rebels' 150 points
    assert found.reason == "Rebels had 66% of their strength left. A side breaks at 90%."


def test_with_no_score_the_bloodiest_round_is_named(summary):
    found = summary("kill red 1", "END ROUND", "kill gold 2 by=alpha", "kill beta 1")
    assert found.reason == "Round 2 was the bloodiest, with 3 figures lost: 1 for Empire and 2 for Rebels."
    assert found.cost.endswith("Rebels lost 3 of 22. Alpha killed the most, with 2.")


def test_a_hidden_unit_is_not_named(summary):
    assert "Boss" not in summary("kill red 2 by=boss", "hide boss", seat="rebels").cost
