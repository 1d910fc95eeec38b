"""Invented lists, cards and rosters, as apps and people write them."""

from tests.tracker.importing.rosters import company, entry, leader, line, roster

FORGE_TEXT = """++ Fen Raiders (v1.0.0) [GF 215pts] [2 Units] ++

Reed Chief [1] Q3+ D4+ | 65pts | Hero, Tough(3)
Gaff (A3)

Punt Gunners [10] Q4+ D5+ | 150pts | Wader
10x Punt Gun (18", A1, AP(2)), 10x Knife (A1)
"""

FORGE_JSON = {
    "name": "Fen Raiders",
    "units": [
        {"name": "Reed Chief", "size": 1, "quality": 3, "defense": 4, "cost": 55,
         "rules": [{"name": "Hero"}, {"name": "Tough", "rating": 3}],
         "selectedUpgrades": [{"option": {"cost": 10}}],
         "loadout": [{"name": "Gaff", "attacks": 3, "count": 1}]},
        {"name": "Punt Gunners", "size": 10, "quality": 4, "defense": 5, "cost": 150, "rules": [{"name": "Wader"}],
         "loadout": [{"name": "Punt Gun", "range": 18, "attacks": 1, "count": 10,
                      "specialRules": [{"name": "AP", "rating": 2}]},
                     {"name": "Knife", "attacks": 1, "count": 10}]},
    ],
}  # fmt: skip

AGE_OF_SIGMAR = """Fen Outing 340/500 pts
-----
Marsh Pact | Fenfolk | Reed Host
-----
Regiment 1
Reed Chief (100)
Bog Spears (240)
• Reinforced
"""

SQUADS = """Fen Outing (170 points)

Fenfolk
Combat Patrol (500 points)

CHARACTERS

Reed Chief (80 points)
  • Warlord
  • 1x Gaff

BATTLELINE

Bog Spears (90 points)
  • 1x Spear Warden
     ◦ 1x Gaff
  • 9x Bog Spear
     ◦ 9x Spear

Exported with App Version: v1.0
"""

MIDDLE_EARTH = """| Points: 148 | Units: 10 |
Warband 1 (118 points)
Reed Chief *LEADER* (70 points)
  ~ Gaff
- 6x Bog Spear (48 points)
  ~ Shield
Warband 2 (30 points)
- 3x Eeler (30 points)
"""

CARDS = """id,name,set,id,cost,size,hit points,defense,attack,damage,special abilities,force points,force powers
1,Dust Trooper,A,1,5,medium,10,14,4,10,,0,
2,Dust Trooper,B,1,5,medium,10,14,4,10,,0,
3,Dust Officer,A,2,12,medium,30,15,6,10,Commander Effect,0,
4,Dust Gunner,A,3,13,medium,20,14,6,30,Heavy Weapon,0,
5,"Anwë, Elder",A,4,28,medium,80,18,10,20,Unique;Melee Attack,3,Force Leap;Lightsaber Deflect
6,"Anwë, Novice",A,5,14,medium,40,15,6,10,Unique,1,
7,9-KR,A,6,8,small,30,15,0,0,Unique;Droid,0,
8,Sand Runner,A,7,20,large,40,15,6,20,Speed 12,0,
9,Warden,A,8,11,medium,40,15,6,20,,0,
10,Warden,B,2,23,medium,80,18,12,20,,0,
11,Misprint,B,3,7,medium,??,15,6,20,,0,
"""

RING = roster(
    entry("Queen Ysolde", type="unit", cost=90, profiles=[leader("Ysolde", "Hero")], rules=["Epic Strike"]),
    entry(
        "Hill Bows",
        entry(
            "Command Company",
            entry("Reeve", cost=50, profiles=[leader("Reeve", "Infantry")]),
            entry("Banner Bearer", cost=35),
            type="unit",
            cost=20,
        ),
        entry("Hillmen", type="unit", number=2, cost=40),
        type="unit",
        profiles=[company("Hillman", "Infantry"), line("Bow", "Weapon", Range='24"', Strength="2")],
    ),
    entry(
        "Grey Riders",
        entry(
            "Command Company",
            type="unit",
            cost=90,
            profiles=[leader("Orm", "Cavalry")],
            rules=["Banner Bearer"],
        ),
        entry("Grey Riders", type="unit", number=3, cost=105),
        type="unit",
        profiles=[company("Grey Rider", "Cavalry", D="4(%)", A="2")],
    ),
    entry(
        "Tree Giant",
        type="unit",
        cost=100,
        profiles=[company("Tree Giant", "Monster", A="3")],
        rules=["Hard to Kill!"],
    ),
    entry(
        "Wraiths",
        entry("Wraiths", type="unit", number=2, cost=80),
        type="unit",
        profiles=[company("Wraith", "Infantry", S="*")],
    ),
    entry("Fortunes", entry("Good Omen", cost=25)),
)
