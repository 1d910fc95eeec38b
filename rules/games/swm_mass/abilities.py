"""The cards' abilities, as data. The facts are from fan glossaries and card lists, and the words are ours."""

from typing import Any

from rules.forces.ability import Ability, Declaration, N
from rules.games.swm_mass.specials import SPECIALS
from rules.parts.abilities import AbilityTable


def _is(when: str = "", special: str = "", **effects: Any) -> Declaration:
    """An ability, with its conditions and special rules each given as words."""
    return Ability(when=tuple(when.split()), special=tuple(special.split()), **effects)


def _house(when: str = "", special: str = "", **effects: Any) -> Declaration:
    return _is(when, special, house=True, **effects)


_KEYWORD = _is(text="It is a word that other cards refer to.")
_DOORS = _is(text="It works on doors, which this game doesn't have.")
_BODYGUARD = _is(text="In a squad, its owner chooses who takes each hit anyway; join the one whom it guards.")

# Those that the conversion itself speaks of.
BASIC = {
    "Accurate Shot": _is(special="marksman finds-hidden"),
    "Bike": _is(special="bike"),
    "Booming Voice": _is(special="booming"),
    "Charging Assault": _is(special="charges"),
    "Charging Fire": _is(special="charges"),
    "Commander Effect": _is(special="commander", text="Its profile's `effect` says what that is."),
    "Damage Reduction": _is(reduction=N, number=10),
    "Double Attack": _is("still", attacks=2),
    "Droid": _is(special="droid"),
    "Force Renewal": _is(special="renews", number=1),
    "Grenades": _is(special="area", blast=N, range=6, resisted=11),
    "Heal": _is(heal=N),
    "Heavy Weapon": _is(special="heavy"),
    "Lightsaber": _is(special="lightsaber"),
    "Lightsaber Deflect": _is(special="deflects"),
    "Lightsaber Reflect": _is(special="reflects"),
    "Master Speed": _is(special="force-speed", number=6),
    "Medic": _is(special="medic"),
    "Melee Attack": _is(special="melee-only"),
    "Missiles": _is(special="area long-range", blast=N, range=36, resisted=11),
    "Mobile Attack": _is(special="mobile"),
    "Non-combatant": _is(special="independent"),
    "Noncombatant": _is(special="independent"),
    "Repair": _is(heal=N),
    "Savage": _is(special="savage independent"),
    "Sniper": _is(special="marksman shoots-past"),
    "Special Weapon": _is(special="support"),
    "Stealth": _is(special="hides", number=6),
    "Triple Attack": _is("still", attacks=3),
    "Twin Attack": _is(special="twin"),
    "Unique": _is(special="unique"),
    "Vehicle": _is(special="vehicle"),
}

_BONUSES = {
    "Absorb Minerals": _is("target-nonliving", damage=10),
    "Advantageous Attack": _is("target-unactivated", damage=10),
    "Artillerist": _is("target-flying", attack=4),
    "Assassin": _is("target-living", attack=4, damage=10),
    "Ataru Style": _is("one-enemy-near", attack=4),
    "Ataru Style Mastery": _is("one-enemy-near", "twin", attack=4),
    "Bloodthirsty": _house("target-weak", damage=10),
    "Bounty Hunter": _is("target-unique", attack=N),
    "Bravado": _is("adjacent target-dearer", attack=4, damage=N, number=20),
    "Careful Shot": _is("still", attack=N),
    "Charging Assault": _is("charged adjacent", "charges", damage=N, number=0),
    "Charging Fire": _is("charged", "charges", damage=N, number=0),
    "Close-Quarters Fighting": _is("adjacent", attack=4),
    "Crowd Fighting": _house("melee", attack=2, per="neighbour"),
    "Cunning Attack": _is("target-unactivated", attack=4, damage=10),
    "Deadeye": _is("still", damage=10),
    "Deceptive": _is("target-activated", damage=10),
    "Demolish": _house("adjacent", penetration=1000),
    "Electrostaff": _house("adjacent", damage=N),
    "Gang": _house("within-6", attack=N, per="like attacker"),
    "Gauntlet Knife": _is("adjacent", damage=N),
    "Gregarious": _house("ally-near", attack=4),
    "Impulsive Jedi Hunter": _house("unique-ally-fallen target-force", attack=4, damage=10),
    "Impulsive Momentum": _house("unique-ally-fallen moved adjacent", attack=4, damage=10),
    "Impulsive Savagery": _house("unique-ally-fallen", attack=4, damage=10),
    "Ion Gun": _house("target-nonliving", damage=N, number=20),
    "Jedi Hunter": _is("target-force", attack=4, damage=10),
    "Lightsaber": _is(
        "adjacent",
        "lightsaber",
        damage=N,
        number=0,
        text="Write Lightsaber +10 where the card prints the word.",
    ),
    "Loner": _is("alone", attack=4),
    "Merciless": _house("target-weak", damage=10),
    "Micro-Vision": _house("still first-attack", attack=4),
    "Mighty Swing": _is("still adjacent", damage=N, number=10),
    "Momentum": _is("moved adjacent", attack=4, damage=10),
    "Niman Style": _is("healthy", attack=2, defense=2),
    "Niman Style Mastery": _is("healthy", attack=4, defense=4),
    "Opportunist": _is("target-activated", attack=4, damage=N, number=10),
    "Penetration": _house(penetration=N),
    "Poison": _house("target-living", damage=N, resisted=11),
    "Poisoned Blade": _house("adjacent target-living", damage=20, resisted=11),
    "Quick Reactions": _house("opportunity", attack=6),
    "Shii-Cho Style": _house("three-enemies-near", attack=4, defense=4),
    "Squad Assault": _house("three-alike", attack=4),
    "Squad Firepower": _house("three-alike", damage=10),
    "Swarm": _house("adjacent", attack=N, per="like attacker"),
    "Virulent Poison": _house("target-living", damage=N, resisted=16),
}

_ATTACKS = {
    "Ambush": _is("target-unactivated", "keeps-attacks"),
    "Backlash": _is("target-activated", "keeps-attacks"),
    "Clamp": _is(special="snares", damage=10, resisted=11),
    "Cleave": _is(special="cleaves"),
    "Deadly Attack": _is(critical=19),
    "Disintegration": _house(special="disintegrates"),
    "Double Claw Attack": _is("still adjacent", attacks=2),
    "Fragile": _is(special="fragile"),
    "Furious Assault": _house(special="charges sweeps"),
    "Galloping Attack": _house(special="strafes", attack=4),
    "Greater Mobile Attack": _is(special="mobile keeps-attacks"),
    "Gunner": _is(special="gunner"),
    "Impulsive Twin Attack": _house("unique-ally-fallen", "twin"),
    "Jolt": _house(special="stuns", resisted=11),
    "Melee Reach": _is(special="reach"),
    "Mounted Weapon": _is(special="mounted machine"),
    "Paralysis": _house("target-living", "stuns", resisted=11),
    "Quadruple Attack": _house("still", attacks=4),
    "Rend": _house(special="rends"),
    "Rolling Cleave": _house(special="cleaves"),
    "Spotter": _house(special="spots"),
    "Strafe Attack": _is(special="strafes"),
    "Synchronized Fire": _house(special="synchronized", number=3),
    "Vaapad Style": _house(critical=18),
    "Vaapad-Style Fighting": _is(critical=18),
    "Vicious Attack": _house(special="vicious", number=3),
}

_DEFENCES = {
    "Advanced Shields": _is(save=6, saves=N, stops=10),
    "Advantageous Cover": _is("in-cover", defense=4),
    "Armored Spacesuit": _is(special="no-criticals"),
    "Avoid Defeat": _is(special="survives", number=10),
    "Beskar'gam": _is(save=N, stops=10, number=11),
    "Cloaked": _house(special="hides", number=1),
    "Dark Armor": _is("no-lightsaber", save=11, stops=10),
    "Defensive Stance": _is("activated", defense=N),
    "Evade": _is("distant", save=11),
    "Execute Order 66": _is(special="gives-order-66"),
    "Force Immunity": _house(special="force-immune"),
    "Lightsaber Duelist": _is("adjacent attacker-force", defense=4),
    "Lightsaber Resistance": _is("adjacent attacker-force", defense=2),
    "Melee Duelist": _is("adjacent", defense=4),
    "Parry": _is("melee", save=11),
    "Regeneration": _is(special="regenerates"),
    "Resilient": _is(special="no-criticals"),
    "Shields": _house(save=11, saves=N, stops=10),
    "Soresu Style": _house("ranged", save=11),
    "Soresu Style Mastery": _is("attack", save=11),
    "Squad Cover": _house("three-alike", defense=4),
    "Vonduun Crab Armor": _is(save=N, stops=10),
}

_MOVEMENT = {
    "Accelerate": _is(special="sprints", number=24),
    "Acrobatic": _is(special="passes-enemies"),
    "Empathy": _house(special="calms"),
    "Emplacement": _house(special="fixed"),
    "Flight": _is(special="flies passes-enemies sure-footed"),
    "Mercenary": _house(special="mercenary"),
    "Recon": _is(special="scouts"),
    "Speed": _is(speed=N),
    "Stable Footing": _house(special="sure-footed"),
    "Wall Climber": _house(special="climbs"),
    "Wheel Form": _house(special="sprints", number=18),
    "Wheeled": _house(special="sprints", number=18),
}

_WEAPONS = {
    "Atlatl": _house(special="area", blast=N, range=6, resisted=11),
    "Black Sun": _is("ally-present", "area", ally=("Xizor", "Vigo"), blast=10, range=6, resisted=11),
    "Cesta": _house(special="area", blast=N, range=6, resisted=11),
    "Electric Shock": _house("target-nonliving", blast=10, range=2),
    "EMP Grenades": _house("target-nonliving", "area", blast=20, range=6, resisted=11),
    "Flamethrower": _is(special="area", blast=N, range=6),
    "Harpoon Gun": _is("target-machine", "snares", range=6, resisted=11),
    "Industrial Repair": _house("target-machine", heal=N),
    "Kouhun Infestation": _house("target-living", blast=60, range=12, resisted=11),
    "Net Gun": _house(special="area snares", range=6, resisted=N, number=11),
    "Razorbug": _house(blast=10, range=36, resisted=11),
    "Sonic Stunner": _house("target-living", "area stuns", range=6, resisted=11),
    "Stun Gas": _house("target-living", "area stuns", range=6, resisted=11),
    "Thud Bug": _house(special="stuns", blast=10, range=6, resisted=11),
}

_POWERS = {
    "Blaster Barrage": _house("ranged", "sweeps", force=1),
    "Force Absorb": _is(special="cancels", force=2, number=1),
    "Force Alter": _is(special="alters", force=1),
    "Force Bubble": _house(force=1, stops=20),
    "Force Defense": _is(special="cancels", force=3, number=6),
    "Force Grip": _house(force=1, blast=10, range=36),
    "Force Grip 1": _house(force=1, blast=10, range=36),
    "Force Heal": _is("target-living", force=2, heal=N),
    "Force Leap": _is(special="passes-enemies", force=1),
    "Force Lightning 1": _house(force=1, blast=20, range=6),
    "Force Lightning 2": _is(special="area", force=2, blast=30, range=6, catches=3),
    "Force Push 1": _house(special="pushes", force=1, blast=10, range=6, number=1),
    "Force Push 2": _is(special="pushes", force=2, blast=20, range=6, number=2),
    "Force Push 3": _house(special="area pushes", force=3, blast=30, range=6, number=3),
    "Force Push 4": _is(special="pushes", force=4, blast=40, range=36, number=4),
    "Force Sense": _house(special="finds-hidden", force=1),
    "Force Strike": _house("target-nonliving", force=1, blast=30, range=6),
    "Force Stun": _house("target-living", "stuns keeps-its-attack", force=1, range=6, resisted=11),
    "Jedi Mind Trick": _house("target-living", "stuns keeps-its-attack", force=1, range=2, resisted=11),
    "Knight Speed": _house(special="force-speed", number=4),
    "Lightsaber Assault": _is(force=1, attacks=2),
    "Lightsaber Block": _is("melee", force=1, save=11),
    "Lightsaber Defense": _is("attack", force=1, save=11),
    "Lightsaber Precision": _house("first-attack", force=1, damage=10),
    "Lightsaber Riposte": _is(special="ripostes", force=1),
    "Lightsaber Sweep": _is("melee", "sweeps", force=1),
    "Lightsaber Throw": _is(special="throws", force=1, attacks=1, number=6),
    "Lightsaber Throw 2": _is(special="throws", force=2, attacks=2, number=6),
    "Master of the Force": _is(special="spends"),
    "Mettle": _is(special="mettle", number=4),
    "Sith Grip": _house(force=2, blast=20, range=36),
    "Sith Lightning": _house(force=2, blast=N, range=6),
    "Sith Rage": _is(force=1, damage=10),
    "Sith Rage 2": _is(force=2, damage=20),
    "Whirlwind Attack": _house("melee", "sweeps twin", force=1),
}

_WITHOUT_EFFECT = {
    "Affinity": _is(text="It is about factions, which this game doesn't have."),
    "Cyborg": _is(text="It takes criticals and commander effects, as any living figure does."),
    "Emergency Life Support": _house(text="Heal works on any figure here."),
    "Machinery": _is(special="machine"),
    "Order 66": _is(special="ordered-66"),
    "Rigid": _is(text="It is about squeezing between squares, and this game has no grid."),
    **dict.fromkeys(("Door Gimmick", "Override", "Satchel Charge"), _DOORS),
    **dict.fromkeys(("Bodyguard", "Emperor's Bodyguard", "Jedi Bodyguard", "Leia's Bodyguard"), _BODYGUARD),
    **dict.fromkeys(("Palpatine's Bodyguard", "Thrawn's Bodyguard", "Xizor's Bodyguard"), _BODYGUARD),
    **dict.fromkeys(
        ("Alderaan Senator", "Elite Clone Trooper", "Ewok", "Gungan", "Noghri", "Pilot"), _KEYWORD
    ),
    **dict.fromkeys(("Soldier", "Trandoshan", "Trooper", "Twi'lek", "Ugnaught", "Wookiee"), _KEYWORD),
}

_ALL = BASIC | _BONUSES | _ATTACKS | _DEFENCES | _MOVEMENT | _WEAPONS | _POWERS | _WITHOUT_EFFECT
TABLE = AbilityTable(dict(sorted(_ALL.items())), SPECIALS, unused=("reroll", "roll"))
BASIC_TABLE = AbilityTable(BASIC, SPECIALS)
