"""Skirmish forces. Unless a test says otherwise: Move 6, Fight 3, Strength 3, Defence 4, Resilience 1, Courage 3."""

from tests.table import Table

PROFILES = """
[profiles]
orc = { name = "Orc", type = "infantry", move = 6, fight = 3, strength = 3, defence = 4, attacks = 8, resilience = 1, courage = 3 }
archer = { like = "orc", shoot = "4+", weapon = { name = "Bow", range = 24, strength = 2 } }
elf = { like = "archer", fight = 5, shoot = 3 }
shield = { like = "orc", shield_defence = 6 }
dwarf = { like = "orc", abilities = ["Indomitable"] }
banner = { like = "orc", abilities = ["Banner"] }
horn = { like = "orc", abilities = ["Hornblower"] }
whip = { like = "orc", abilities = ["Taskmaster"] }
knight = { like = "orc", type = "cavalry", move = 10, fight = 4, attacks = 2, resilience = 2 }
galadhrim = { like = "knight", attacks = 4 }
troll = { like = "orc", type = "monster", attacks = 3, abilities = ["Hard to Kill"] }
horror = { like = "troll", abilities = ["Terror", "Very Hard to Kill!"] }
dragon = { like = "troll", type = "Flying Monster", abilities = ["Extremely Hard to Kill"] }
captain = { name = "Captain", type = "hero", fight = 5, resilience = 2, courage = 5, might = 2 }
king = { like = "captain", name = "King", fight = 7, abilities = ["Epic Hero"] }
"""  # noqa: E501
PHASES = ("move", "shoot", "charge", "fight")


def force(side, **units):
    listed = "".join(
        f'[[units]]\nid = "{key}"\nname = "{key.title()}"\nfigures = {{ {of} }}\n'
        for key, of in units.items()
    )
    return f'rules = "wotr-skirmish"\nname = "{side}"\n{PROFILES}{listed}'


def facing(phase, ours="orc = 16", theirs="orc = 16", *, friend="orc = 8", foe="orc = 8", **options):
    """`us` and `friend` have priority over `them` and `foe`, in this phase."""
    table = Table(force("a", us=ours, friend=friend), force("b", them=theirs, foe=foe), **options)
    return table.do("priority first=a", *["next"] * 2 * PHASES.index(phase))


def charged(ours="orc = 16", theirs="orc = 16", how="pass", **more):
    return facing("charge", ours, theirs, **more).do(f"charge us them distance=3 {how}", "next", "next")


def items(odds):
    totals = {}
    for each in odds.modifiers:
        totals[each.rule] = totals.get(each.rule, 0) + each.value
    return totals
