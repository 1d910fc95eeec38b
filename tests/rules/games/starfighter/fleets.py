"""Squadrons for tests. Unless a test says otherwise: 4 craft, fire code 4, damage 5, resistance 5 or 3, command 2."""

from rules.play.force_files import read_force
from rules.play.setup import check
from tests.table import Table

CRAFT = """
[profiles.wasp]
name = "Wasp"
maneuverability = 2
space = 8
hull = 3
shields = 2
weapons = [
  { name = "Lasers", fire_control = 1, damage = 5, arcs = ["front"], ranges = [3, 12, 25] },
  { name = "Ion Turret", fire_control = 0, damage = 2, arcs = "turret", ranges = [1, 2, 9], skill = "missiles" },
]
"""
CREW = {
    "figures": "{ wasp = 4 }",
    "quality": '"average"',
    "attributes": "{ dexterity = 1, knowledge = 2, mechanical = 3, perception = 2 }",
    "skills": "{ piloting = 4 }",
}


def squadron(key, **changes):
    return f'[[units]]\nid = "{key}"\n' + "".join(
        f"{name} = {value}\n" for name, value in {**CREW, **changes}.items()
    )


def fleet(side, *squadrons, top="", craft=CRAFT):
    return f'rules = "starfighter"\nname = "{side}"\n{top}\n{craft}{"".join(squadrons)}'


def checked(text, **options):
    return check(read_force(text, "fleet.toml"), options)


def moving(ours=None, theirs=None, **options):
    """`us` and `friend` move first, against `them`. Fire needs 6, 8 or 10, to suit their low fire code."""
    fleets = (
        fleet("a", squadron("us", **ours or {}), squadron("friend")),
        fleet("b", squadron("them", **theirs or {})),
    )
    return Table(*fleets, **{"difficulty": (6, 8, 10), **options}).do("initiative first=a")


def fighting(ours=None, theirs=None, **options):
    return moving(ours, theirs, **options).do("move us", "move them", "move friend", "next")
