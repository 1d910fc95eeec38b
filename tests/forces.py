"""Invented mass-battle forces, small enough to work results out by hand."""

import json


def profile(key, cost, hp=10, defense=13, attack=4, damage=10, *, abilities=(), more=""):
    return (
        f'[profiles.{key}]\nname = "{key.title()}"\ncost = {cost}\nhp = {hp}\ndefense = {defense}\n'
        f"attack = {attack}\ndamage = {damage}\nabilities = {json.dumps(list(abilities))}\n{more}\n"
    )


PROFILES = "".join(
    [
        profile("militia", 3),
        profile("trooper", 5),
        profile("scout", 8, defense=15),
        profile("guard", 12, hp=20),
        profile("commando", 16, hp=20),
        profile("gunner", 12, hp=20, attack=6, damage=30, abilities=["Heavy Weapon"]),
        profile("flamer", 9, abilities=["Special Weapon"]),
        profile("medic", 7, abilities=["Medic", "Heal 10"]),
        profile("sergeant", 9, hp=30, more="effect = { attack = 2 }"),
        profile("hero", 30, hp=60, abilities=["Unique"]),
        profile("sidekick", 20, hp=40, abilities=["Unique"]),
        profile("general", 25, hp=50, abilities=["Unique", "Commander Effect"]),
        profile("admiral", 14, hp=40, abilities=["Unique"], more="effect = { defense = 2 }"),
        profile("beast", 9, hp=30, abilities=["Savage"]),
        profile("clerk", 2, abilities=["Non-combatant"]),
        profile("walker", 40, hp=100, damage=40, abilities=["Vehicle"], more='size = "huge"'),
    ]
)


def force(side, profiles="", **units):
    """Each unit is its id and its figures, as in `alpha="trooper = 10"`."""
    listed = "".join(
        f'[[units]]\nid = "{key}"\nname = "{key.title()}"\nfigures = {{ {figures} }}\n'
        for key, figures in units.items()
    )
    return f'rules = "swm-mass"\nname = "The {side.title()}"\nside = "{side}"\n{PROFILES}{profiles}{listed}'


EMPIRE = force("empire", alpha="trooper = 9, sergeant = 1, gunner = 2", beta="trooper = 8", boss="hero = 1")
REBELS = force("rebels", red="trooper = 10", gold="trooper = 10", hero="hero = 1", kid="sidekick = 1")
