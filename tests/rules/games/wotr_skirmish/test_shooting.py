from itertools import product

import pytest

from tests.rules.games.wotr_skirmish.armies import facing, items

SHOOT = "shoot us them range=12"


def archers(theirs="orc = 30", ours="archer = 20", **options):
    return facing("shoot", ours, theirs, **options)


def wounds(table):
    return table["them"].figures[0].counters["wounds"]


def test_worked_example_direct_accuracy_and_support():
    odds = archers().odds(f"{SHOOT} direct=11 support=9")
    assert odds.dice == 13
    assert items(odds) == {"direct-fire": 11, "accuracy": 1, "supporting-fire": 1}
    assert odds.expected_casualties == pytest.approx(13 / 3)


def test_all_shoot_directly_unless_told_otherwise_and_heroes_count():
    assert archers(ours="captain = 1, elf = 15").odds(SHOOT).dice == 16 + 2 * 2
    assert "more than Us's 20 models" in archers().error(f"{SHOOT} direct=15 support=6")


def test_a_shot_needs_a_weapon_with_the_range():
    assert [archers(ours="orc = 8").refused(SHOOT), archers().refused("shoot us them range=25")] == [
        "direct-fire"
    ] * 2


@pytest.mark.parametrize(
    ("lead", "chance"),
    [(-3, 4 / 6), (-2, 4 / 6), (-1, 3 / 6), (0, 3 / 6), (1, 2 / 6), (2, 2 / 6), (3, 1 / 6), (4, 1 / 6),
     (5, 3 / 36), (6, 2 / 36), (7, 1 / 36), (8, 0)],
)  # fmt: skip
def test_the_chart(lead, chance):
    table = facing("fight").do("correct a/orc strength=5", f"correct b/orc defence={5 + lead}")
    assert table.odds("strike us them contact=4").chance == pytest.approx(chance)


def test_long_range_and_shields():
    assert [archers().odds(f"shoot us them range={inches}").needs for inches in (12, 12.5)] == [5, 6]
    assert [archers("shield = 16", shields=on).odds(SHOOT).needs for on in (True, False)] == [6, 5]


def test_sixes_roll_again_after_the_pool():
    table = archers("shield = 16").do("shoot us them range=20 direct=3 dice=6,5,6,4,3")
    assert table.alive("them") == 15


def test_worked_example_resilience_and_the_last_models():
    assert archers("orc = 9").do(f"{SHOOT} hits=5")["them"].destroyed
    assert archers("knight = 6").do(f"{SHOOT} hits=5 dice=1").alive("them") == 4
    assert archers("knight = 3").do("kill them 2")["them"].destroyed


def test_a_formation_near_removal_is_warned_of_and_a_small_one_may_deploy():
    assert "Them is 2 losses from removal [last-models]" in archers("orc = 9").do("kill them 3").log
    assert archers("orc = 3").do(f"{SHOOT} hits=0").alive("them") == 3


def test_indomitable_formations_may_be_spared():
    assert [archers("dwarf = 8", indomitable=on).do("kill them 5").alive("them") for on in (False, True)] == [
        0,
        3,
    ]


def test_ordinary_models_fall_first_the_last_listed_first():
    table = archers("orc = 6, banner = 1, captain = 1").do("kill them 2")
    assert table.fallen("them") == ["them.5", "them.6"]
    assert "furthest from its command" in table.log[1]


def test_each_full_group_lost_drives_it_back_a_d3():
    assert 'Them is driven back 5" [driven-back]' in archers().do(f"{SHOOT} hits=17 dice=2,3").log
    assert "left over" in archers().error(f"{SHOOT} hits=7 dice=2")


@pytest.mark.parametrize(
    ("monster", "counters", "by_face"),
    [
        ("troll", 0, [0, 1, 1, 2, 2, None]),
        ("troll", 2, [3, 4, 4, None, None, None]),
        ("horror", 0, [0, 0, 1, 1, 2, 2]),
        ("dragon", 0, [0, 0, 0, 1, 1, 1]),
        ("dragon", 6, [7, 8, 8, 8, 8, 9]),
        ("dragon", 10, [12, 13, 13, 13, None, None]),
    ],
)
def test_hard_to_kill(monster, counters, by_face):
    tables = [
        archers(f"{monster} = 1").do(f"correct them wounds={counters}", f"{SHOOT} hits=1 dice={d}")
        for d in range(1, 7)
    ]
    assert [wounds(table) if table.alive("them") else None for table in tables] == by_face


def test_a_monsters_rolls_come_one_at_a_time_and_stop_when_it_is_slain():
    assert archers("troll = 1").do(f"{SHOOT} hits=5 dice=4,4")["them"].destroyed


def test_the_odds_of_slaying_a_monster_equal_a_count_of_every_face():
    def slain(first, second, one, two):
        hits, counters = (first >= 5) + (second >= 5), {1: 0, 2: 1, 3: 1, 4: 2, 5: 2}.get(one)
        return (hits >= 1 and one == 6) or (hits == 2 and two + counters >= 6)

    expected = sum(slain(*faces) for faces in product(range(1, 7), repeat=4)) / 6**4
    assert archers("troll = 1").odds(f"{SHOOT} direct=2").expected_casualties == pytest.approx(expected)


def test_expected_casualties_count_the_last_models():
    # One hit in two dice leaves 5 of 6; two hits leave 4, and so none.
    assert archers("orc = 6").odds(f"{SHOOT} direct=2").spread == pytest.approx(
        [4 / 9, 4 / 9, 0, 0, 0, 0, 1 / 9]
    )


def test_recorded_damage_meets_resilience_or_adds_wound_counters():
    assert [archers("knight = 6").do(f"damage them {hits}").alive("them") for hits in (1, 5)] == [6, 5]
    assert wounds(archers("troll = 1").do("damage them 3", "heal them 1")) == 2


def test_might_shifts_a_die_by_its_place_among_the_dice():
    table = archers(ours="captain = 1, archer = 7").do(f"{SHOOT} direct=3 dice=1,4,2 might=us.1:2:+1")
    assert table.alive("them") == 29
    assert table["us"].figures[0].counters == {"might": 1}
    fresh = archers(ours="captain = 1, archer = 7")
    assert fresh.refused(f"{SHOOT} direct=1 dice=2 might=us.1:1:+3") == "might"
    assert "die 2 can't be shifted" in fresh.error(f"{SHOOT} direct=1 dice=2 might=us.1:2:+1")


def test_might_is_offered_only_where_it_would_change_the_result():
    assert (
        archers(ours="captain = 1, archer = 7").do(f"{SHOOT} direct=2 dice=2,1", asking=True).battle.waiting
        is None
    )
    table = archers(ours="captain = 1, archer = 7").do(f"{SHOOT} direct=3 dice=4,1,4", asking=True)
    assert [answer.word for answer in table.battle.waiting.question.answers] == ["keep", "might-1", "might-2"]
    assert table.do("choose might-2", asking=True).alive("them") == 28
