"""Forces for attack tests. Unless a test says otherwise, Attack is 4, Defense 13, Damage 10 and hit points 10."""

from tests.forces import force, profile
from tests.table import Table

JEDI = ["Unique", "Lightsaber", "Melee Attack"]
SPECIALISTS = "".join(
    [
        profile("sniper", 16, abilities=["Sniper"]),
        profile("deadeye", 16, abilities=["Accurate Shot"]),
        profile("shadow", 8, abilities=["Stealth"]),
        profile("droid", 5, hp=20, abilities=["Droid"]),
        profile("grenadier", 8, abilities=["Grenades 10"]),
        profile("launcher", 9, abilities=["Missiles 30"]),
        profile("runner", 8, abilities=["Mobile Attack"]),
        profile("charger", 8, abilities=["Charging Fire"]),
        profile("duelist", 20, abilities=["Unique", "Double Attack"]),
        profile("whirl", 20, abilities=["Unique", "Triple Attack", "Twin Attack"]),
        profile("tank", 30, hp=50, abilities=["Vehicle", "Damage Reduction 10"], more='size = "large"'),
        profile("bike", 20, hp=30, abilities=["Vehicle", "Bike"], more='size = "large"'),
        profile("jedi", 30, hp=50, damage=20, abilities=JEDI, more="force = 2"),
        profile("master", 50, hp=50, abilities=[*JEDI, "Lightsaber Deflect", "Lightsaber Reflect", "Master Speed",
                                                "Force Renewal 1"], more="force = 2"),
        profile("tyrant", 20, abilities=["Unique"], more="effect = { attack = 3, damage = 10 }"),
        profile("herald", 8, abilities=["Unique", "Booming Voice"]),
        profile("seer", 20, abilities=["Unique"], more='effect = { attack = 1, single = true, range = "Unlimited" }'),
        profile("coach", 20, abilities=["Unique"], more="effect = { attack = 4, single = true }"),
    ]
)  # fmt: skip


def facing(ours="trooper = 10", theirs="trooper = 10", *, friend="trooper = 8", foe="trooper = 8", **options):
    """`us` and `friend` are about to act against `them` and `foe`."""
    forces = force("a", SPECIALISTS, us=ours, friend=friend), force("b", SPECIALISTS, them=theirs, foe=foe)
    return Table(*forces, **options).do("initiative first=a")


def modifiers(odds):
    return {each.rule: each.value for each in odds.modifiers}
