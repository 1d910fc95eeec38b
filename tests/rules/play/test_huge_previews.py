"""A preview follows only so many outcomes, in any rule set, and the command can be given all the same."""

from collections import Counter
from itertools import product

import pytest

from rules.games.registry import ruleset
from rules.play.decide import preview
from rules.state import limits
from rules.state.odds import totals
from saves.library.option_files import load_options
from tests.rules.games.starfighter.fleets import fighting
from tests.rules.games.wotr_skirmish.armies import charged
from tests.table import Table


def giant(side):
    return f"""
rules = "house"
name = "{side}"
[profiles.giant]
hp = 1000
statistics = {{ attacks = 20, damage = "10d100", range = 24 }}
[[units]]
id = "{side}"
figures = {{ giant = 1 }}
"""


def said(table, line):
    return " ".join(each.text for each in preview(table.battle, table.parse(line)).lines)


def test_a_thousand_hit_points_and_10d100_get_no_odds_but_can_be_played():
    table = Table(giant("red"), giant("blue"), **load_options(ruleset("house"), "hit-wound-save"))
    table.do("initiative first=red")
    assert "too many ways" in said(table, "overrule shoot red blue range=5")
    table.tracker_dice = [1] * 20
    assert "20 dice, 0 hit" in " ".join(table.do("overrule shoot red blue range=5").log)


@pytest.mark.parametrize(
    ("start", "line"),
    [
        (lambda: Table().do("initiative first=empire"), "shoot alpha red range=9"),
        (charged, "strike us them contact=8"),
        (fighting, "fire us them range=2"),
    ],
)
def test_the_limit_holds_in_every_rule_set(start, line, monkeypatch):
    table = start()
    assert table.odds(line).spread
    monkeypatch.setattr(limits, "OUTCOMES", 3)
    assert "too many ways" in said(table, line)


def test_a_search_for_the_best_split_says_when_it_stopped_early(monkeypatch):
    monkeypatch.setattr(limits, "OUTCOMES", 3)
    table = Table().do("initiative first=empire")
    table.tracker_dice = [1] * 12
    assert "Too many splits" in table.do("shoot alpha red range=9 combine=best").details


@pytest.mark.parametrize(("count", "sides"), [(0, 0), (1, 6), (3, 6), (4, 3)])
def test_the_totals_of_dice_are_those_of_every_fall(count, sides):
    falls = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    assert totals(count, sides) == {total: ways / falls.total() for total, ways in falls.items()}
