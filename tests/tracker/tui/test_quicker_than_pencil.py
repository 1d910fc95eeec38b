"""A referee records a whole round from a real table, and her keys are counted."""

from tests.forces import force, profile
from tests.screen import tracker

PLAIN, LED = "trooper = 10", "trooper = 9, sergeant = 1"
SPECIALISTS = profile("grenadier", 8, abilities=["Grenades 10"]) + profile(
    "marshal", 25, hp=50, abilities=["Unique"], more="effect = { damage = 10 }"
)
EMPIRE = force(
    "empire",
    SPECIALISTS,
    anvil=LED,
    bolt=PLAIN,
    claw=PLAIN,
    dagger=LED,
    ember="trooper = 5, grenadier = 5",
    fang=PLAIN,
    hammer=PLAIN,
    iron=PLAIN,
    kestrel=PLAIN,
    marshal="marshal = 1",
)
REBELS = force(
    "rebels",
    red=LED,
    gold=PLAIN,
    green=PLAIN,
    white="guard = 10",
    silver=LED,
    teal=PLAIN,
    violet=PLAIN,
    olive=PLAIN,
    navy=PLAIN,
    pink=PLAIN,
)
# In the round before, two squads fell below half strength.
ROUND_ONE = ["initiative first=empire", "kill pink 6", "kill kestrel 6", "idle", "next", "set dice=table"]
ROUND_TWO = [
    "n 3 enter",  # Kestrel passes its morale test
    "n 4 enter",  # and so does Pink
    "n 1 4 6 enter",  # initiative, 14 to 6
    "s r = 3 enter a",  # Anvil shoots Red, whose side always loses its cheapest
    "s w = 2 c m enter",  # Bolt shoots White, with the Marshal near
    "s a = 4 enter a",  # Red shoots Anvil
    "s c = 2 enter",  # Gold shoots Claw
    "s g o = 3 enter",  # Claw shoots Gold
    "s g r = 1 enter",  # Dagger shoots Green
    "n",  # Green only moves
    ". s d = 2 enter",  # White shoots Dagger
    "g t = 4 enter",  # Ember's five grenadiers throw at Teal
    ". s s = 0 enter",  # its troopers hold their fire, and Fang misses Silver
    ". s f = 3 enter",  # Silver only moves, and Teal shoots Fang
    "s e = 1 enter",  # Violet shoots Ember
    "_",  # the other eight only move
    "n",  # the round ends
]
LOSSES = {"red": 3, "white": 2, "anvil": 4, "claw": 2, "gold": 3, "green": 1, "dagger": 2}
LOSSES |= {"teal": 4, "fang": 3, "ember": 1, "pink": 6, "kestrel": 6}


async def test_a_round_of_twenty_units_takes_under_eighty_keys(warledger, tmp_path, home):
    (tmp_path / "empire.toml").write_text(EMPIRE)
    (tmp_path / "rebels.toml").write_text(REBELS)
    assert warledger("new", "big", "--force", "empire.toml", "--force", "rebels.toml").status == 0
    assert warledger("do", home / "big.battle", *ROUND_ONE).status == 0
    keys = " ".join(ROUND_TWO).split()
    async with tracker(home / "big.battle") as screen:
        await screen.press(*keys[:-1])
        fired = {
            unit.id: list(unit.this_round.fired_at)
            for unit in screen.battle.units.values()
            if unit.this_round.fired_at
        }
        await screen.press(keys[-1])
        battle = screen.battle
    assert fired == {
        "anvil": ["red"],
        "bolt": ["white"],
        "claw": ["gold"],
        "dagger": ["green"],
        "ember": ["teal"],
        "fang": ["silver"],
        "red": ["anvil"],
        "gold": ["claw"],
        "white": ["dagger"],
        "teal": ["fang"],
        "violet": ["ember"],
    }
    lost = {unit.id: len(unit.figures) - len(unit.living) for unit in battle.units.values()}
    assert {key: count for key, count in lost.items() if count} == LOSSES
    assert not any(unit.states for unit in battle.units.values())
    assert battle.turn.round == 3
    assert len(keys) < 80
