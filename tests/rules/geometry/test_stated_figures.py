"""What a player types in place of a measurement or a card is in the step's headline, beside the map's figure."""

import pytest

from rules.play.game import Game
from rules.seats.seat import Seat
from rules.state.draft import log_lines
from tests.rules.games.starfighter import fleets
from tests.rules.games.swm_mass import armies as mass
from tests.rules.games.wotr_skirmish import armies as skirmish
from tests.rules.geometry.drawn import drawn


def first_line(table, line, seat="a", asking=False):
    return log_lines(Game(table.battle, Seat(seat)).play(line, lambda sides: 3, asking=asking).events)[0]


def squads():
    return drawn(mass.facing("grenadier = 2", "trooper = 3, sniper = 1"), "uu..t\n....tT\n....t")


def runaways():
    return squads().do("zone a 0,0 99,0 99,5 0,5", "correct us state=fleeing")


def formations(phase):
    table = skirmish.facing(phase, "archer = 8", "orc = 8")
    return table.do("table 60 60", "place us 6,30 width=8", "place them 6,40 width=8")


def squadrons(table):
    one = {"figures": "{ wasp = 1 }"}
    return table(one, one).do("table 40 40", "place us 20,20 facing=1", "place them 20,14 facing=4")


@pytest.mark.parametrize(
    ("table", "line", "said"),
    [
        (lambda: formations("move"), "move us to=40,30 distance=1", 'distance=1 (the map has 34")'),
        (lambda: formations("move"), "move us near_enemy=no", "near_enemy=no (the map has no)"),
        (lambda: formations("shoot"), "shoot us them range=2 mod=30", 'range=2 (the map has 10"), mod=30'),
        (lambda: formations("charge"), "charge us them distance=1", 'distance=1 (the map has 10")'),
        (
            lambda: formations("fight"),
            "strike us them contact=8 to_hit=2",
            "contact=8 (the map has 0), to_hit=2",
        ),
        (squads, "shoot us them range=1 cover=all", 'range=1 (the map has 3"), cover=all (the map has 1)'),
        (squads, "shoot us them commander=none mod=-1", "commander=none (the map has 0 in reach), mod=-1"),
        (squads, "melee us them fighters=2 damage=50", "fighters=2 (the map has 0), damage=50"),
        (squads, "blast us them caught=1", "caught=1 (the map has 4)"),
        (squads, "move us to=20,17 difficult=0", 'difficult=0 (the map has 0" of the move slowed)'),
        (runaways, "flee us off", "off=yes (the map has no)"),
        (lambda: squadrons(fleets.fighting), "fire us them range=1", "range=1 (the map has 6)"),
        (lambda: squadrons(fleets.moving), "move us to=20,2 hexes=3", "hexes=3 (the map has 18)"),
        (mass.facing, "shoot us them range=4 mod=30", "range=4, mod=30"),
    ],
)
def test_a_players_figures_are_in_the_headline_under_his_sides_name(table, line, said):
    logged = first_line(table(), line)
    assert logged.text.endswith(f"; A says {said}")
    assert "referee" not in " ".join(logged.details)


def test_they_are_shown_before_the_opponent_chooses_his_casualties():
    logged = first_line(squads(), "shoot us them mod=30", asking=True)
    assert "takes the hits?" in logged.text
    assert logged.text.endswith("A says mod=30")


def test_nothing_is_added_for_the_referee_or_when_the_map_measured():
    assert "says" not in first_line(squads(), "shoot us them mod=30", "referee").text
    assert "says" not in first_line(squads(), "shoot us them").text
