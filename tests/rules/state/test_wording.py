import pytest
from msgspec import msgpack
from msgspec.structs import replace

from rules.seats.sight import visible_lines
from rules.state.battle import Figure, Side, Unit
from rules.state.dice import faces
from rules.state.draft import log_lines
from rules.state.events import Die, Logged
from rules.state.odds import Odds
from rules.state.phrases import listed
from rules.state.wording import HOUSE_VALUE, cite, log_line, named, phrase, plain, quoting, verb
from tests.table import Table


def unit(name, figures=5, key="ours"):
    return Unit(key, name, "rebels", tuple(Figure(f"{key}.{n + 1}", "trooper", 1) for n in range(figures)))


MINERS, RED = unit("Pit Miners"), unit("Red", key="red")


@pytest.mark.parametrize(
    ("subject", "expected"),
    [
        (unit("General Veers", 1), "General Veers shoots Red"),
        (MINERS, "Pit Miners shoot Red"),
        (unit("Pit Miners 2"), "Pit Miners 2 shoot Red"),
        (unit("Anvil Squad"), "Anvil Squad shoots Red"),
        (unit("Riders of the Mark"), "Riders of the Mark shoot Red"),
        (unit("Tower of Spears"), "Tower of Spears shoots Red"),
        (unit("Guard of the Duchess"), "Guard of the Duchess shoots Red"),
        (Side("rebels", "Ridge Patrol"), "Rebels shoot Red"),
        (Side("empire", "Storm Troops"), "Empire shoots Red"),
        (named(MINERS, "Marcus Reeves"), "Marcus Reeves shoots Red"),
    ],
)
def test_a_verb_agrees_with_its_subject(subject, expected):
    assert phrase("{} <shoots> {}", subject, RED) == expected


def test_every_form_has_its_plural():
    text = phrase("{}<'s> <it> <its> <is> <has> <flies> <passes> <goes> <loses>", MINERS)
    assert text == "Pit Miners' they their are have fly pass go lose"


def test_a_verb_with_no_subject_waits_for_one():
    assert (
        phrase("{} {}", MINERS, phrase("<runs> past {} and <flees>", RED))
        == "Pit Miners run past Red and flee"
    )
    assert phrase("{} {} {}", MINERS, verb("ripostes at"), RED) == "Pit Miners riposte at Red"


def test_a_phrase_inside_another_keeps_its_own_subject():
    assert phrase("{} <shoots>; {}", MINERS, phrase("{} <falls>", RED)) == "Pit Miners shoot; Red falls"


def test_a_saved_line_has_its_fields_and_both_manners():
    dice = faces([Die(4, True), Die(6, False)])
    made = log_line(phrase("{} <hits> {}: {}", MINERS, RED, dice) + HOUSE_VALUE + cite("fire"))
    line = msgpack.decode(msgpack.encode(made), type=Logged)
    assert line.text == "Pit Miners hit Red: 4 (table), 6 (tracker) (house value) [fire]"
    assert plain(line) == "Pit Miners hit Red: 4, 6 (house value)"
    assert line.subject == "ours"
    assert line.units == ("ours", "red")
    assert line.dice == "table and tracker"
    assert line.rule == "fire"
    assert line.house


def test_users_text_is_neither_a_template_nor_scanned():
    name = "{} <is> (table) [fire] (house value)"
    line = log_line(phrase("{} <is> marked {}", unit(name), name) + cite("marks"))
    assert plain(line) == f"{name} is marked {name}"
    assert not line.house


def test_an_old_saves_line_is_shown_as_it_was_written():
    text = "Pit Miners fails morale: 9 (tracker) [morale-timing]"
    stored = msgpack.encode(["log", text, ["ours"], "bad", [], None, ""])
    assert plain(msgpack.decode(stored, type=Logged)) == text


def test_a_quoted_line_keeps_its_asides():
    line = quoting(log_line("Red flees" + cite("fleeing")), "Would undo: ", " (step 3)")
    assert line.text == "Would undo: Red flees [fleeing] (step 3)"
    assert plain(line) == "Would undo: Red flees (step 3)"


def test_a_list_of_names_carries_their_ids():
    assert log_line("Caught: " + listed(map(named, (MINERS, RED)))).units == ("ours", "red")


def test_masking_a_figures_id_leaves_the_asides_in_place():
    line = log_line("Scout (ghost.12) leads" + cite("spearhead") + ", at last", "red")
    [seen] = visible_lines([line], "empire", {"ghost"})
    assert plain(seen) == "Scout (?) leads, at last"


def test_odds_know_that_they_rest_on_house_values_only_by_the_mark():
    odds = Odds(summary="", dice=1, needs=4, chance=0.5, notes=("Difficulty 4" + HOUSE_VALUE,))
    assert odds.worded(plain).house
    assert not replace(odds, notes=("Gun (house value) is not used",)).worded(plain).house


@pytest.mark.parametrize(("result", "outcome"), [("pass", "passed"), ("fail", "failed")])
def test_a_tests_line_has_its_outcome(result, outcome):
    table = Table().do(f"overrule morale red {result}")
    assert log_lines(table.events)[0].outcome == outcome
