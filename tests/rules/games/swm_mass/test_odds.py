"""The odds against a count of every face of every die, by rules written out again here."""

from collections import Counter
from itertools import product

import pytest

from rules.play.decide import decide
from tests.rules.games.swm_mass.armies import facing

D20 = range(1, 21)


def counted_by_hand(attacks, figures, *, reduction=0, droid=False):
    """`attacks` are (needs, damage), and `figures` hit points in the order that they take hits."""
    casualties = Counter()
    for faces in product(D20, repeat=len(attacks)):
        left = list(figures)
        for face, (needs, damage) in zip(faces, attacks, strict=True):
            if left and face != 1 and (face == 20 or face >= needs):
                left[0] -= max(damage * (2 if face == 20 and not droid else 1) - reduction, 0)
                left = left[left[0] <= 0 :]
        casualties[len(figures) - len(left)] += 1
    return [casualties[count] / 20 ** len(attacks) for count in range(max(casualties) + 1)]


@pytest.mark.parametrize(
    ("ours", "theirs", "more", "expected"),
    [
        ("trooper = 3", "trooper = 8", "range=9", counted_by_hand([(13, 10)] * 3, [10] * 8)),
        ("trooper = 3", "trooper = 8", "range=3 exposed=2", counted_by_hand([(9, 10)] * 3, [10] * 2)),
        ("trooper = 3", "guard = 5", "range=3", counted_by_hand([(9, 10)] * 3, [20] * 5)),
        ("trooper = 3", "droid = 8", "range=3", counted_by_hand([(9, 10)] * 3, [20] * 8, droid=True)),
        ("gunner = 1, trooper = 2", "guard = 4, trooper = 1", "range=10",
         counted_by_hand([(7, 30), (13, 10), (13, 10)], [10, 20, 20, 20, 20])),
        ("gunner = 3", "tank = 1", "range=3", counted_by_hand([(11, 30)] * 3, [50], reduction=20)),
        ("trooper = 5", "trooper = 8", "range=20 combine=3 bonus=6,0", counted_by_hand([(11, 10), (17, 10)], [10] * 8)),
    ],
)  # fmt: skip
def test_the_spread_equals_a_count_of_every_face(ours, theirs, more, expected):
    assert facing(ours, theirs).odds(f"shoot us them {more}").spread == pytest.approx(expected)


@pytest.mark.parametrize(
    ("more", "falls"),
    [
        ("", lambda hit, save, again: hit >= 13 and save < 11),
        ("reroll=them", lambda hit, save, again: hit >= 13 and save < 11 and again < 11),
    ],
)
def test_saves_and_rerolls_equal_a_count_of_every_face(more, falls):
    odds = facing("hero = 1", "jedi = 1").do("damage them 40").odds(f"shoot us them range=3 {more}")
    assert odds.expected_casualties == pytest.approx(
        sum(falls(*faces) for faces in product(D20, repeat=3)) / 8000
    )


def test_the_roll_itself_falls_as_the_preview_says():
    table = facing("trooper = 1, sniper = 1", "guard = 2, trooper = 2").do("damage them.1 10")
    line = "shoot us them range=3 figure=them.1"
    battles = (
        decide(table.battle, table.parse(f"{line} dice={a},{b}"), None).battle for a, b in product(D20, D20)
    )
    fallen = Counter(4 - len(battle.units["them"].living) for battle in battles)
    assert table.odds(line).spread == pytest.approx([fallen[count] / 400 for count in range(3)])


def test_the_chance_of_forcing_a_morale_test():
    # Of 8, 5 are left; 2 or 3 more lost is below half. Each die hits 3 times in 5.
    odds = facing("trooper = 3", "trooper = 8").do("kill them 3").odds("shoot us them range=3")
    assert odds.test_chances["morale"] == pytest.approx(3 * 0.6**2 * 0.4 + 0.6**3)
    assert facing(morale=False).odds("shoot us them range=3").test_chances["morale"] == 0


@pytest.mark.parametrize(
    ("ours", "theirs", "more"),
    [
        ("trooper = 4", "trooper = 8", "range=20 cover=8"),
        ("trooper = 4", "trooper = 8", "range=3"),
        ("trooper = 3, gunner = 1", "guard = 5", "range=20"),
        ("trooper = 4", "trooper = 8", "range=20 moved exposed=1"),
    ],
)
def test_no_split_of_combined_fire_beats_the_suggested_one(ours, theirs, more):
    table, line = facing(ours, theirs), f"shoot us them {more}"
    splits = [
        f"combine={givers} bonus={','.join(str(2 * share) for share in shares)}"
        for givers in range(4)
        for shares in product(range(givers + 1), repeat=4 - givers)
        if sum(shares) == givers
    ]
    most = max(table.odds(f"{line} {split}").expected_casualties for split in splits)
    suggestion = table.odds(line).suggestion or ""
    assert table.odds(f"{line} {suggestion}").expected_casualties == pytest.approx(most)
    assert table.odds(f"{line} combine=best").expected_casualties == pytest.approx(most)


def test_a_large_squad_with_no_chance_is_told_to_concentrate():
    # Each needs 21, so fires at 5%. Nine give one attack 3+ (90%), and nine more another: 1.8 against 1.0.
    odds = facing("militia = 20", "militia = 20").odds("shoot us them range=20 cover=20 combine=best")
    assert odds.expected_casualties == pytest.approx(1.8)


def test_targets_are_ranked_by_expected_casualties():
    targets = facing(theirs="scout = 10").odds("shoot us them range=3 shooters=5").targets
    assert [(each.unit, each.expected_casualties) for each in targets] == [
        ("foe", pytest.approx(5 * 0.6)),
        ("them", pytest.approx(5 * 0.5)),
    ]


def test_a_long_volley_at_tough_figures_equals_following_each_die():
    # Each die needs 9: of 20 faces, 11 do 10 damage and one does 20. A guard has 20 hit points.
    states = {(0, 20): 1.0}
    for _ in range(12):
        after = Counter()
        for (fallen, left), chance in states.items():
            for damage, faces in ((0, 8), (10, 11), (20, 1)):
                state = (fallen + 1, 20) if damage >= left else (fallen, left - damage)
                after[state] += chance * faces / 20
        states = after
    expected = sum(fallen * chance for (fallen, _), chance in states.items())
    odds = facing("trooper = 12", "guard = 12").odds("shoot us them range=3")
    assert odds.expected_casualties == pytest.approx(expected)


def test_many_declared_rerolls_each_better_one_attack():
    table, everyone = facing("jedi = 16", "trooper = 20"), ",".join(f"us.{n}" for n in range(1, 17))
    hit = table.odds("melee us them").expected_casualties / 16
    rerolled = table.odds(f"melee us them reroll={everyone}").expected_casualties
    assert 0 < hit < 1
    assert rerolled == pytest.approx(16 * (1 - (1 - hit) ** 2))
