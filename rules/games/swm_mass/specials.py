"""The rules that abilities need code for. An ability names them under `special`, and saves hold these names."""

from rules.forces.ability import Rated

SPECIALS = {
    # What it is.
    "unique": "it is a named character",
    "commander": "it is a commander",
    "droid": "it takes no criticals and no commander effects",
    "vehicle": "it has a vehicle's ranges, no penalty for moving, and Damage Reduction",
    "bike": "it has a vehicle's ranges, and no penalty for moving",
    "machine": "Industrial Repair can mend it",
    "support": "it is a squad's special weapon",
    "medic": "it is a squad's medic",
    "independent": "it may stand alone",
    "lightsaber": "it carries a lightsaber",
    "booming": 'one commander within 1" has unlimited range',
    # Moving.
    "mobile": "it may split its move round an attack, with no penalty",
    "charges": "it may attack after a double move",
    "heavy": "it has heavy ranges, and either moves or attacks",
    "keeps-attacks": "it keeps its extra attacks after moving",
    "passes-enemies": "it moves through enemies, who get no attack of opportunity",
    "sure-footed": "difficult ground doesn't slow it",
    "climbs": "difficult ground doesn't slow it within 1\" of blocking terrain",
    "flies": "it is a flier",
    "sprints": 'its double move is {}"',
    "force-speed": 'a Force point buys {}" more than usual',
    "savage": "it must end a move beside an enemy if it can, and takes no commander effects",
    "calms": 'Savage allies within 6" may move as they like',
    "mercenary": "it can't move first if it could attack from where it stands",
    "fixed": "it can't move",
    # Attacking.
    "melee-only": "it can't shoot",
    "marksman": "it may pick out a figure, and has no penalty against a lone or small target",
    "shoots-past": "figures in the way give its target no cover",
    "finds-hidden": "Stealth hides nothing from it",
    "twin": "it makes each attack twice",
    "reach": 'it strikes enemies within {}"',
    "sweeps": "it attacks each enemy figure in reach, up to 8 of a unit",
    "strafes": "it attacks each enemy figure that its move crossed",
    "throws": 'it may `shoot` with its lightsaber, up to {}"',
    "cleaves": "after a kill in melee it may make one more attack",
    "rends": "its second hit in a turn does {} more damage",
    "vicious": "its criticals do {} times the damage",
    "disintegrates": "its critical fells the target",
    "fragile": "it can't attack with under {} hit points",
    "stuns": "the target loses its activation",
    "snares": "the target can't move this round",
    "pushes": 'a lone target is pushed back {}"',
    "area": "it catches all who are under the burst",
    "long-range": "it has heavy ranges",
    "keeps-its-attack": "it may still attack",
    "mounted": "only Mounted Weapon allies, or Gunners in its unit, can combine fire with it",
    "gunner": "it may combine fire with a Mounted Weapon in its unit",
    "synchronized": "each figure that combines fire with it gives +{}",
    "spots": 'when it combines fire at a target within 6", the first attack does {} more damage',
    # Being attacked.
    "hides": "in cover, it can't be shot from over {}\" away",
    "no-criticals": "it takes no criticals",
    "deflects": "it deflects shots on 6, and not 11",
    "reflects": "for 1 Force it sends a shot back, on a save of 6, or as option `reflect_save` says",
    "ripostes": "when it is hit in melee and survives, it may make one attack back",
    "survives": "when it would fall, two saves of 11 leave it with {} hit points",
    "regenerates": "it heals {} as a turn ends in which it didn't move",
    "ordered-66": "it obeys Order 66",
    "gives-order-66": "figures with Order 66 can't attack it",
    # The Force, and the round.
    "renews": "it gains {} Force as it activates",
    "spends": "it may spend Force {} times in an activation",
    "mettle": "its Force rerolls are at +{}",
    "alters": 'it may have an enemy within 6" roll a hit again',
    "cancels": "it may cancel an enemy's Force power within {}\"",
    "force-immune": "enemy Force powers and rerolls do nothing to it",
    "scouts": "while it sees an enemy, its side rolls initiative twice and keeps the better",
}

_CHOSEN = ("sweeps", "strafes", "throws", "cleaves", "ripostes")
_ON_ATTACKS = ("twin", "keeps-attacks", "stuns", "snares")


def is_weapon(ability: Rated) -> bool:
    """Whether the ability is used with `blast`."""
    return bool(ability.blast or ability.range or "area" in ability.special)


def is_power(ability: Rated) -> bool:
    """Whether a player chooses when to use the ability."""
    return bool(ability.force) or is_weapon(ability) or any(each in _CHOSEN for each in ability.special)


def changes_attacks(ability: Rated) -> bool:
    numbers = ability.attack or ability.damage or ability.attacks or ability.critical or ability.penetration
    return bool(numbers) or any(each in _ON_ATTACKS for each in ability.special)
