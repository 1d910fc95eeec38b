"""Four small armies. Ann and Bob are North, and Cat and Dev are South."""

from rules.play.force_files import read_force
from rules.play.game import Game
from rules.play.setup import set_up
from rules.seats.seat import Seat
from tests import forces
from tests.table import Table

SIDES = ("ann", "bob", "cat", "dev")
TEAMS = {"north": ["ann", "bob"], "south": ["cat", "dev"]}


def teamed(*texts, **options):
    return Table(*texts, **options).do("team north ann bob", "team south cat dev")


def mass_forces():
    """Each side has a squad of ten troopers at 5 points, such as `a1`, and a hero at 30, such as `a2`."""
    units = ({f"{side[0]}1": "trooper = 10", f"{side[0]}2": "hero = 1"} for side in SIDES)
    return [forces.force(side, **each) for side, each in zip(SIDES, units, strict=True)]


def mass(**options):
    return teamed(*mass_forces(), **options)


def started(teams=TEAMS, **more):
    read = [read_force(text, "force.toml") for text in mass_forces()]
    return set_up(read, {}, overruled=True, teams=teams, **more).battle


def play(table, side, *lines):
    """Gives commands from a side's own seat."""
    for line in lines:
        game = Game(table.battle, Seat(side))
        decision = game.play(line, lambda sides: table.tracker_dice.pop(0), asking=True)
        table.battle, table.events = decision.battle, decision.events
    return table


def unrefereed(**options):
    """North has won the first initiative, 20 to 1."""
    table = mass(referee=False, **options)
    table.tracker_dice += [20, 1]
    for side in SIDES:
        play(table, side, "done")
    return table
