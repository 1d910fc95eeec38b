"""Saves, options files and scenarios from releases that had other options."""

from pathlib import Path
from shutil import copy

import pytest
from msgspec.structs import replace

from rules.games.registry import ruleset
from rules.games.swm_mass.cards import card_of
from rules.games.swm_mass.options import FIRST_PHASE
from rules.play.setup import set_up
from rules.state.errors import NotUnderstood
from saves.library.forces import load_force
from saves.library.option_files import load_options
from saves.library.scenarios import load_scenario
from saves.migration import migrated_battle
from saves.save import Save
from tracker.core.starting.examples import example_forces

FROZEN = Path(__file__).with_name("frozen")


def opened(name, tmp_path):
    with Save(Path(copy(FROZEN / name, tmp_path))) as save:
        return save.battle


def new_battle(scenario=None):
    forces = [load_force(file) for file in example_forces("swm-mass")]
    return set_up(forces, {}, overruled=False, scenario=scenario).battle


@pytest.mark.parametrize(
    ("rules", "option", "value"),
    [
        ("house", "solid_figures", False),
        ("swm-mass", "opportunity_attacks", False),
        ("swm-mass", "ask_opportunity", "all"),
        ("wotr-skirmish", "base_contact", False),
        ("wotr-skirmish", "formations_block", False),
        ("wotr-skirmish", "difficult_ground", False),
        ("wotr-skirmish", "cover_defence", 0),
    ],
)
def test_a_save_from_before_an_option_has_the_value_that_it_played_by(rules, option, value, tmp_path):
    assert opened(f"1-{rules}.battle", tmp_path).options[option] == value


def test_a_save_gains_no_option_of_another_rule_set(tmp_path):
    assert "base_contact" not in opened("1-swm-mass.battle", tmp_path).options


def test_a_new_battle_is_left_as_it_is():
    battle = new_battle()
    assert migrated_battle(battle) is battle


def test_a_save_from_before_the_abilities_option_applies_every_ability(tmp_path):
    battle = opened("1-swm-mass.battle", tmp_path)
    figure = next(battle.in_play()).living[0]
    card = replace(battle.profiles[figure.profile], abilities=("Cunning Attack",))
    battle = replace(battle, profiles={**battle.profiles, figure.profile: card})
    assert [each.name for each in card_of(battle, figure).offence] == ["Cunning Attack"]


def test_a_battle_that_had_abilities_off_says_that_they_are_on():
    battle = new_battle()
    stored = replace(battle, options={**battle.options, "abilities": False})
    assert migrated_battle(stored).options["abilities"] is True


def test_an_options_file_may_name_the_abilities_option(tmp_path):
    file = tmp_path / "club.toml"
    file.write_text("Abilities = false\nfirst_phase = 1\n")
    assert load_options(ruleset("swm-mass"), str(file)) == {"first_phase": 1}


def test_the_abilities_option_cannot_be_typed():
    with pytest.raises(NotUnderstood, match="abilities"):
        load_options(ruleset("swm-mass"), None, [("abilities", "false")])


@pytest.mark.parametrize(
    "text",
    [
        "[options]\nabilities = false\nrounds = 4",
        'setup = ["set abilities=false rounds=4"]',
        'setup = ["set abilities=true", "set rounds=4"]',
    ],
)
def test_a_scenario_may_name_the_abilities_option(text, tmp_path):
    file = tmp_path / "raid.toml"
    file.write_text(text)
    assert new_battle(load_scenario(str(file))).options["rounds"] == 4


def test_an_earlier_saves_first_phase_follows_activations(tmp_path):
    battle = opened("1-swm-mass.battle", tmp_path)
    assert FIRST_PHASE.of(replace(battle, options={**battle.options, "activations": 3})) == 3
