"""How house rules are shown in look-ups and help."""

import pytest

from rules.games.registry import RULE_SETS, ruleset
from rules.ruleset import reference
from tests.table import Table


def page(table, line):
    return "\n".join(f"{row.label}: {row.text}" for row in table.parse(line).command.page(table.context))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_number_belongs_to_a_rule(rules):
    game = ruleset(rules)
    assert {each.rule for each in game.options} <= {"", *game.rules}


def test_a_rule_gives_the_house_number_beside_its_own():
    assert "house rule: cover_bonus=2 in place of 4." in page(Table(cover_bonus=2), "rule terrain")


def test_a_rule_played_as_written_has_no_house_rule():
    assert "house rule" not in page(Table(cover_bonus=4), "rule terrain")


def test_a_rule_names_the_options_that_would_change_it():
    assert "options: cover_bonus" in page(Table(), "rule terrain")


def test_a_fields_help_quotes_the_house_number():
    wanted = "for +3, or `best`. House rule: combined_fire=3 in place of 2."
    assert wanted in page(Table(combined_fire=3), "help shoot")


def test_the_options_are_led_by_the_house_rules():
    assert reference.option_list(Table(morale_below=75).battle)[0].label == "morale_below=75"


def test_setting_a_number_logs_it_as_a_house_rule():
    log = Table().do("set cover_bonus=2 moved_penalty=2").log
    assert log == ["Option set: cover_bonus=2 (house rule, in place of 4), moved_penalty=2"]
