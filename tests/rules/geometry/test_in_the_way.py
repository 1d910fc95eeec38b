"""Moving through or onto other figures: a refusal, or with `solid_figures` off a warning."""

from math import dist

import pytest
from msgspec.structs import replace

from rules.play.actions import actions
from saves.migration import migrated_battle
from tests.forces import force, profile
from tests.rules.games.swm_mass.armies import facing
from tests.rules.games.wotr_skirmish import armies as skirmish
from tests.rules.geometry.drawn import drawn, spots
from tests.table import Table

PICTURE = """
    .uu..f
    ......
    tttt..
    """


def crowded(**options):
    return drawn(facing("trooper = 2", "trooper = 4", friend="trooper = 1", **options), PICTURE)


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("move us to=21,24", "Us passes through a figure of Them"),
        ("move us to=20.5,24", "Us passes through a figure of Them"),
        ("move us to=21,22", "Us stands on a figure of Them"),
        ("move us to=24,20.2", "Us stands on a figure of Friend"),
        ("move us.1 to=22,20", "Trooper (us.1) stands on a figure of Us"),
        ("place us 21,22", "Us stands on a figure of Them"),
    ],
)
def test_a_move_through_an_enemy_or_onto_anyone_is_a_warning_or_a_refusal(line, warning):
    assert crowded(solid_figures=False).do(line).log[1:] == [f"{warning} [in-the-way]"]
    assert crowded().refused(line) == "in-the-way"
    assert "Overruled [in-the-way]" in crowded().do(f"overrule {line}").log[-1]


@pytest.mark.parametrize(
    "line", ["move us to=26,20", "move us to=21,21.5", "move us.1 to=23,20", "move us to=22,20"]
)
def test_friends_let_a_figure_pass_and_it_may_come_close_to_anyone(line):
    assert len(crowded().do(line).log) == 1


def test_a_figure_that_was_left_on_another_may_walk_off():
    table = crowded(opportunity_attacks=False).do("overrule place us 21,22")
    assert spots(table.do("move us to=21,25"), "us") == [(21, 25), (22, 25)]


def test_a_hidden_unit_is_in_nobodys_way():
    assert len(crowded().do("hide them", "move us to=21,24").log) == 1


def test_flight_passes_over_an_enemy_but_does_not_land_on_one():
    ours = force("a", profile("jet", 20, abilities=["Unique", "Flight"]), us="jet = 1")
    table = drawn(Table(ours, force("b", them="trooper = 1")), "u.t", "initiative first=a")
    assert table.refused("move us to=22,20") == "in-the-way"
    assert spots(table.do("move us to=24,20"), "us") == [(24, 20)]


def test_the_moves_on_offer_keep_clear_of_other_figures():
    def fresh():
        table = facing("hero = 1", "trooper = 3", friend="trooper = 1")
        return drawn(table, "f.....u..ttt")

    moves = [each.line for each in actions(fresh().battle) if each.line.startswith("move us to=")]
    assert len(moves) >= 2
    assert all(len(fresh().do(line).log) == 1 for line in moves)


def test_a_charge_does_not_go_through_another_enemy():
    table = skirmish.facing("charge").do("table 60 60", "place us 20,20 width=1", "place them 26,20 width=1")
    table.do("place foe 23,18 width=1")
    assert table.refused("charge us them") == "in-the-way"
    assert table.odds("charge us foe").dice == 1


def test_a_battle_that_was_saved_before_the_option_lets_figures_pass():
    table = crowded()
    options = {name: value for name, value in table.battle.options.items() if name != "solid_figures"}
    table.battle = migrated_battle(replace(table.battle, options=options))
    assert spots(table.do("move us to=21,24"), "us") == [(21, 24), (22, 24)]


def test_a_side_is_deployed_clear_of_a_large_base_that_stands_between_whole_inches():
    ours = force(
        "a", profile("giant", 40, abilities=["Unique"], more="base = 3.9"), big="giant = 1", us="hero = 1"
    )
    table = Table(ours, force("b", them="trooper = 1")).do(
        "table 9 30", "zone a 0,0 9,1", "place big 4.4,0.5"
    )
    [offered] = [each.line for each in actions(table.battle) if each.line.startswith("place us")]
    [(x, y)] = spots(table.do(offered), "us")
    assert dist((x, y), (4.4, 0.5)) >= 1.95 + 0.25
