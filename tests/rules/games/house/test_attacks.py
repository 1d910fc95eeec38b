"""Attacks that a game file declares, with each kind of roll worked out by hand."""

import random
import re

import pytest

from rules.games.registry import ruleset
from rules.play.actions import actions
from rules.play.decide import decide
from rules.state.errors import NotUnderstood
from saves.library.option_files import load_options
from tests.table import Table

HIT = '{ name = "hit", die = 6, needs = "quality" }'
SAVE = '{ name = "save", die = 6, needs = "target.defense + ap", by = "target" }'
RED = """
rules = "house"
name = "Red"
[profiles]
rifle = { cost = 10, quality = "4+", attacks = 1, ap = 1, strength = 3, defense = "5+", abilities = [OWN] }
chief = { cost = 5, hp = 3, quality = "3+", attacks = 2, ap = 0, strength = 4, defense = "5+", abilities = ["Hero"] }
[profiles.gunner]
quality = "4+"
weapons = [
  { name = "Gun", range = '24"', attacks = 2, ap = 0 },
  { name = "Pistol", range = 12, attacks = "D3", ap = 0, rules = "Jam" },
  { name = "Knife", attacks = 1, ap = 0 },
]
[[units]]
id = "red"
figures = { rifle = 6 }
[[units]]
id = "guns"
figures = { gunner = 2 }
[[units]]
id = "chief"
figures = { chief = 1 }
"""
BLUE = """
rules = "house"
name = "Blue"
[profiles]
guard = { cost = 10, hp = HP, quality = "4+", attacks = 1, ap = 0, defense = "4+", toughness = 4, abilities = [THEIRS] }
[[units]]
id = "blue"
figures = { guard = 10 }
"""
SHOT = "shoot red blue"


@pytest.fixture
def game(tmp_path):
    def start(rolls=f"{HIT}, {SAVE}", attack='dice = "attacks"', more="", own="", theirs="", hp=1, top=""):
        file = tmp_path / "mine.toml"
        file.write_text(f"{top}\n[attacks.shoot]\n{attack}\nrolls = [{rolls}]\n{more}")
        forces = RED.replace("OWN", own), BLUE.replace("THEIRS", theirs).replace("HP", str(hp))
        return Table(*forces, **load_options(ruleset("house"), str(file))).do("initiative first=red")

    return start


def test_hits_go_on_and_saves_stop_them(game):
    table = game()
    odds = table.odds(SHOT)  # 4+ hits, and 5+ saves
    assert odds.dice == 6
    assert odds.needs == 4
    assert odds.chance == 0.5
    assert odds.expected_casualties == pytest.approx(6 * 1 / 2 * 4 / 6)
    assert odds.spread[0] == pytest.approx((2 / 3) ** 6)
    table.do(f"{SHOT} dice=1,3,4,5,6,6,5,4,1,6")
    assert table.log[0].startswith("Red shoots Blue: 6 dice, 4 hit, 2 save (table); Blue loses 2 × Guard")
    assert table.refused(SHOT) == "attacks"


def test_a_chain_of_rolls_is_given_in_order(game):
    assert game().odds(SHOT).rolls == ((6, 6, "4+", "hit"), (0, 6, "5+", "save"))
    assert game().odds(f"{SHOT} hits=3").rolls == ((3, 6, "5+", "save"),)


def test_hits_from_the_table_leave_the_saves_to_roll(game):
    assert game().odds(f"{SHOT} hits=3").expected_casualties == pytest.approx(2)
    assert game().do(f"{SHOT} hits=3 dice=1,2,5").alive("blue") == 8
    assert game().refused(f"{SHOT} hits=7") == "attacks"


@pytest.mark.parametrize(
    ("roll", "words", "chance"),
    [
        ('needs = "quality", reroll = "failed"', "", 3 / 4),
        ('needs = "quality", reroll = "ones"', "", 1 / 2 + 1 / 12),
        ('needs = "quality", passes = "under", die = 10', "", 4 / 10),
        ('needs = "quality", passes = "under", die = 10', "mod=2", 6 / 10),
        ('needs = "quality", modifiers = { cover = "-2 * cover" }', "cover", 1 / 6),
        ('needs = "quality", modifiers = { far = "-1 if distance > 12 else 0" }', "range=13", 2 / 6),
        ('needs = "quality", modifiers = { moving = "-moved" }', "moved", 2 / 6),
        ('needs = "7+"', "", 0),
        ('needs = "7", best_passes = true', "", 1 / 6),
        ('needs = "1"', "", 1),
        ('needs = "1", worst_fails = true', "", 5 / 6),
        ('needs = "wound(strength, target.toughness)"', "", 2 / 6),
        ('needs = "wound(99, 0)"', "", 5 / 6),
    ],
)
def test_each_kind_of_roll(game, roll, words, chance):
    table = game(f'{{ name = "hit", {roll} }}', more="[tables]\nwound = [[4, 5], [3, 4], [2, 3, 4, 5]]")
    assert table.odds(f"{SHOT} {words}").expected_casualties == pytest.approx(6 * chance)


def test_rerolls_follow_their_roll(game):
    table = game('{ name = "hit", needs = "quality", reroll = "ones" }').do(f"{SHOT} dice=1,1,2,2,2,2,6,3")
    assert table.alive("blue") == 9


def test_damage_dice_are_rolled_last_and_never_spill_over(game):
    table = game(HIT, 'dice = "attacks"\ndamage = "d6 + 1"', hp=4)
    assert table.odds(f"{SHOT} hits=1").spread == pytest.approx((2 / 6, 4 / 6))
    table.do(f"{SHOT} dice=4,4,4,1,1,1,1,6,2")
    assert sorted(figure.hp for figure in table["blue"].figures)[:3] == [0, 1, 4]


def test_a_die_may_become_several(game):
    table = game(f'{{ name = "hit", needs = "quality", becomes = "3" }}, {SAVE}')
    assert table.odds(f"{SHOT} figures=1").spread == pytest.approx((1 / 2 + 1 / 54, 3 / 27, 6 / 27, 4 / 27))


def test_weapons_have_their_own_ranges_and_dice(game):
    table = game(attack='dice = "attacks"\nrange = "range"')
    assert table.odds("shoot guns blue range=20").dice == 4
    assert table.odds("shoot guns blue range=12").expected_casualties == pytest.approx((4 + 4) / 4, abs=0.001)
    assert table.odds("shoot guns blue range=12 weapon=gun").dice == 4
    assert "out of Guns's range" in str(table.refusal("shoot guns blue range=25"))
    assert "needs range=R" in table.error("shoot guns blue")
    assert ("shoot guns blue", ("range",)) in [(each.line, each.needs) for each in actions(table.battle)]


def test_a_map_measures_range_sight_and_cover(game):
    table = game(
        '{ name = "hit", needs = "quality", modifiers = { cover = "-cover" } }', 'dice = "2"\nrange = "range"'
    )
    table.do("table 60 40", "place guns 10,2", "place blue 10,22", "terrain cover 5,20 20,30")
    assert table.odds("shoot guns blue").dice == 4
    assert table.odds("shoot guns blue").needs == 5
    assert "shoot guns blue" in [each.line for each in actions(table.battle)]
    assert table.do("terrain blocking 0,10 40,11").refused("shoot guns blue") == "attacks"


@pytest.mark.parametrize(
    ("own", "theirs", "damage"),
    [
        ('when = ["target-unactivated"]\nattack = 1', "", 6 * 4 / 6 * 4 / 6),
        ('when = ["moved"]\nattack = 1', "", 2),
        ('attack = 1\nroll = "save"', "", 6 * 1 / 2 * 5 / 6),
        ("attacks = 2", "", 4),
        ("damage = 2", "reduction = 1", 4),
        ("penetration = 1", "reduction = 1", 2),
        ("critical = 6", "", 2 * 4 / 3),
        ('reroll = "failed"', "", 3),
        ('special = ["always-hits"]', "", 4),
        ("", "defense = 1", 6 * 2 / 6 * 4 / 6),
        ("", "save = 4", 1),
    ],
)
def test_abilities_are_those_of_any_game(game, own, theirs, damage):
    table = game(
        more=f"[abilities.Mine]\n{own}\n[abilities.Theirs]\n{theirs}", own='"Mine"', theirs='"Theirs"', hp=99
    )
    assert table.odds(SHOT).damage == pytest.approx(damage)


PINS = '[counters.pins]\nattack = -1\nmorale = -2\nmost = 2\nfades = "round"'


def test_counters_stack_modify_rolls_and_fade(game):
    table = game(HIT, 'dice = "attacks"\ncounters = { pins = "1" }', PINS).do(f"{SHOT} hits=1")
    assert table.odds("shoot blue red").needs == 5
    table.do("counter blue pins 5")
    assert table["blue"].counters["pins"] == 2
    assert table.odds("shoot blue red").needs == 6
    assert table.refused("morale blue") == "morale"
    assert table.odds("morale blue now").chance == pytest.approx(3 / 36)  # 7, less 4, or under on 2d6
    assert table.finish_round()["blue"].counters["pins"] == 1
    assert 'did you mean "pins"' in table.error("counter blue pin")


def test_the_log_counts_counters_in_words(game):
    table = game(more=PINS)
    said = [table.do(f"counter blue pins {change}").log[0] for change in (1, 1, -2)]
    assert said == [f"Blue has {count} [counters]" for count in ("1 pin", "2 pins", "no pins")]


def test_a_unit_fires_at_its_target(game):
    table = game(more=f'[attacks.fire]\ndice = "attacks"\nrolls = [{HIT}]')
    assert table.do("fire red blue hits=0").log[0].startswith("Red fires at Blue: ")


def test_a_character_joins_a_unit_grants_to_it_and_falls_last(game):
    table = game(more='[abilities.Hero]\ngrants = ["Keen"]\n[abilities.Keen]\nattack = 1').do(
        "join chief red", "activate blue"
    )
    assert [(group.dice, group.needs) for group in table.odds(SHOT).groups] == [(6, 3), (2, 3)]
    assert [figure.id for figure in table.do("kill red 6")["red"].living] == ["chief.1"]
    assert table.do("leave chief.1")["chief"].in_play


def test_a_plain_roll(game):
    assert game().do("roll 2D6+1 why=scatter dice=3,4").log == [
        "Rolled 2d6+1 for scatter: 8, from 3, 4 (table)"
    ]
    assert "up to 20d100" in game().error("roll 50d6")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (
            {"rolls": HIT.replace("quality", "qualty")},
            'rolls no. 1 ("hit").needs: There is no statistic "qualty" in these forces; did you mean "quality"',
        ),
        ({"rolls": SAVE.replace("defense", "defnse")}, 'did you mean "target.defense"'),
        ({"rolls": HIT.replace("needs", "neds")}, 'unknown key "neds"; the nearest known key is "needs"'),
        ({"attack": 'dice = "mn(1, 2)"'}, 'attacks.shoot.dice: There is no table "mn"; did you mean "min"'),
        ({"attack": 'dice = "attacks +"'}, "is not a sum"),
        ({"attack": 'dice = "9 ** 9"'}, "may have only numbers"),
        ({"attack": 'dice = "attacks.real"'}, "may have only numbers"),
        ({"attack": f'dice = "{"1+" * 100}1"'}, "limited to 200 characters"),
        ({"attack": 'phases = ["acton"]'}, 'did you mean "action"'),
        ({"attack": 'counters = { pin = "1" }', "more": PINS}, 'did you mean "pins"'),
        (
            {"more": '[abilities.Mine]\nwhen = ["stil"]'},
            'abilities.mine.when: There is no condition "stil"; did you mean "still"',
        ),
        ({"more": f"[attacks.move]\nrolls = [{HIT}]"}, "the tracker uses that word already"),
        ({"more": "[atacks.fight]"}, 'the nearest known key is "attacks"'),
    ],
)
def test_a_mistake_names_the_file_the_place_and_the_nearest_word(game, settings, words):
    with pytest.raises(NotUnderstood, match=f"mine.toml.*{re.escape(words)}"):
        game(**settings)


def test_a_sum_that_fails_in_play_says_why(game):
    assert "divides by zero" in game(attack='dice = "1 / cover"').error(SHOT)
    assert "over" in game(attack='dice = "999 * 999"').error(SHOT).replace("more than", "over")


def test_previews_agree_with_many_rolled_attacks(game):
    rolls = f'{{ name = "hit", needs = "quality", reroll = "ones" }}, {SAVE}'
    table = game(rolls, 'dice = "attacks"\ndamage = "d3"', "[abilities.Jam]\ncritical = 6", hp=2)
    line, dice, runs = "shoot guns blue", random.Random(1), 1000
    parsed, spread = table.parse(line), table.odds(line).spread
    rolled = [decide(table.battle, parsed, lambda sides: dice.randint(1, sides)).battle for _ in range(runs)]
    fallen = [10 - len(battle.units["blue"].living) for battle in rolled]
    assert [fallen.count(count) / runs for count in range(len(spread))] == pytest.approx(spread, abs=0.05)


@pytest.mark.parametrize(
    ("damage", "mean", "dice", "dealt"),
    [
        ("7 - d6", 3.5, "2", 5),
        ("d6 / 2", 1.5, "5", 2),
        ("d3 * 2", 4, "3", 6),
        ("min(d6, 3)", 2.5, "6", 3),
        ("max(d6, d6)", 161 / 36, "2,5", 5),
        ("d6 - d3", 31 / 18, "6,2", 4),
    ],
)
def test_dice_in_a_sum_are_rolled_however_it_uses_them(game, damage, mean, dice, dealt):
    table = game(HIT, f'damage = "{damage}"', hp=20)
    assert table.odds(f"{SHOT} hits=1").damage == pytest.approx(mean)
    assert min(figure.hp for figure in table.do(f"{SHOT} hits=1 dice={dice}")["blue"].figures) == 20 - dealt


def test_counters_may_be_rolled(game):
    table = game(HIT, 'counters = { pins = "d3" }', "[counters.pins]").do(f"{SHOT} hits=1 dice=3")
    assert table["blue"].counters["pins"] == 3


def test_dice_that_would_not_be_rolled_are_refused(game):
    with pytest.raises(NotUnderstood, match="needs: dice are rolled only in"):
        game('{ name = "hit", needs = "d6" }')


def test_a_sum_that_fails_on_one_face_is_refused_before_any_roll(game):
    assert "divides by zero" in game(HIT, 'damage = "6 / (d6 - 1)"').error(f"{SHOT} hits=1 dice=4")


def test_an_attack_that_could_pass_the_dice_limit_is_refused_before_any_roll(game):
    assert "could take more than the limit" in game(attack='dice = "1000"').error(SHOT)


def test_a_sum_may_ask_whether_a_statistic_is_given(game):
    assert game('{ name = "hit", needs = "aim if has(aim) else quality" }').odds(SHOT).needs == 4


def test_a_preview_names_the_targets_missing_statistic(game):
    table = game('{ name = "hit", needs = "4" }, { name = "save", needs = "target.strength", by = "target" }')
    assert "Guard has no strength, so there is no roll to save" in table.odds(SHOT).notes
