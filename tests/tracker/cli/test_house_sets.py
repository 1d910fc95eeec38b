"""Keeping house numbers as a set, and starting from one."""

import tomllib

import pytest
from msgspec.structs import replace

from rules.games.house.game_file import decoded
from rules.games.registry import ruleset
from rules.state.battle import Battle
from saves.library.forces import load_force
from saves.library.option_files import SHIPPED, load_options
from saves.library.option_sets import keep_set
from tracker.club.challenges import Challenges
from tracker.core.starting.examples import example_forces


def new(warledger, name, *more, rules="swm-mass"):
    forces = [word for file in example_forces(rules) for word in ("--force", str(file))]
    return warledger("new", name, *forces, *more)


def options(warledger, name):
    return warledger.json("show", name)["options"]


@pytest.fixture
def thursday(warledger, home):
    new(warledger, "ford", "--set", "cover_bonus=2", "--set", "activations=3", "--set", "rounds=4")
    warledger("do", "ford", "set small_arms_range=8,16,32 morale_auto_fail=20", "opportunities empire ask")
    warledger("save-options", "ford", "Thursday")
    return home / "options" / "swm-mass" / "thursday.toml"


@pytest.fixture
def usual(warledger, thursday):
    warledger("options", "swm-mass", "--usual", "thursday")
    return thursday


def test_a_set_holds_the_games_options_that_were_changed(thursday):
    assert tomllib.loads(thursday.read_text()) == {
        "rules": "swm-mass",
        "activations": 3,
        "morale_auto_fail": 20,
        "small_arms_range": [8, 16, 32],
        "cover_bonus": 2,
    }


def test_options_names_a_set(warledger, thursday):
    new(warledger, "mill", "--options", "thursday")
    assert options(warledger, "mill")["cover_bonus"] == 2


def test_show_gives_the_first_phase_that_follows(warledger, thursday):
    assert options(warledger, "ford")["first_phase"] == 3


def test_a_misspelt_set_is_refused(warledger, thursday):
    assert 'did you mean "thursday"' in new(warledger, "mill", "--options", "thursdy").err


def test_a_set_is_not_applied_unasked(warledger, thursday):
    new(warledger, "mill")
    assert options(warledger, "mill")["cover_bonus"] == 4


def test_a_set_is_not_replaced_unasked(warledger, thursday):
    assert "already a set" in warledger("save-options", "ford", "thursday").err


def test_a_set_may_be_overwritten(warledger, thursday):
    warledger("do", "ford", "set cover_bonus=1")
    warledger("save-options", "ford", "thursday", "--overwrite")
    assert tomllib.loads(thursday.read_text())["cover_bonus"] == 1


def test_a_battle_by_the_book_has_nothing_to_keep(warledger):
    new(warledger, "ford")
    assert "nothing to keep" in warledger("save-options", "ford", "plain").err


@pytest.mark.parametrize(
    ("more", "cover"),
    [((), 2), (("--campaign",), 2), (("--options", "none"), 4), (("--set", "cover_bonus=3"), 3)],
)
def test_a_new_save_starts_from_the_usual_set(warledger, usual, more, cover):
    new(warledger, "mill", *more)
    assert options(warledger, "mill")["cover_bonus"] == cover


def test_the_shell_says_that_it_was_applied(warledger, usual):
    assert "usual set, thursday, is applied" in new(warledger, "mill").err


def test_the_log_says_that_it_was_applied(warledger, usual):
    new(warledger, "mill")
    assert "usual set, thursday, is applied" in warledger("log", "mill").out


def test_a_scenarios_own_option_comes_first(warledger, usual, tmp_path):
    (tmp_path / "fog.toml").write_text('name = "Fog"\n[options]\ncover_bonus = 6\n')
    new(warledger, "mill", "--scenario", str(tmp_path / "fog.toml"))
    assert options(warledger, "mill")["cover_bonus"] == 6


def test_a_campaigns_battles_have_its_house_numbers(warledger, usual):
    new(warledger, "spring", "--campaign")
    warledger("do", "spring", "fight empire rebels name=weir")
    assert options(warledger, "weir")["first_phase"] == 3


def test_a_challenge_is_played_by_the_usual_set(warledger, usual):
    for name in ("ann", "bob"):
        warledger("member", "add", name)
    ours, theirs = map(load_force, example_forces("swm-mass"))
    Challenges().make("ann", "bob", "crossroads", ours)
    assert options(warledger, Challenges().accept("bob", "ann", theirs))["cover_bonus"] == 2


def test_there_may_be_no_usual_set_again(warledger, usual):
    listed = warledger.json("options", "swm-mass", "--usual", "none")
    assert [(each["name"], each["usual"]) for each in listed["sets"]] == [("thursday", False)]


def test_a_broken_usual_set_is_not_passed_over(warledger, usual):
    usual.write_text("cover_bonus = 99\n")
    assert "The usual set for swm-mass can't be used" in new(warledger, "mill").err


@pytest.mark.parametrize("game", [file.stem for file in sorted(SHIPPED.glob("*.toml"))])
def test_a_house_games_set_is_its_whole_game_file(warledger, game):
    rules = ruleset("house")
    original = load_options(rules, game)
    keep_set(Battle(rules, options=original), "ours")
    kept = load_options(rules, "ours")
    assert replace(decoded(kept["game"]), file="") == replace(decoded(original["game"]), file="")


def test_a_forces_sheet_has_the_usual_numbers_unless_it_is_given_none(warledger, usual):
    force = str(example_forces("swm-mass")[0])
    assert "cover_bonus" in warledger("sheet", force).out
    assert "cover_bonus" not in warledger("sheet", force, "--options", "none").out
