from fractions import Fraction
from itertools import product

import pytest

from rules.play.game import Game
from rules.play.prompts import next_prompt
from rules.seats.seat import Seat
from rules.state.dice import AnyFace
from rules.state.errors import NotUnderstood
from rules.state.events import HpSet
from tests.rules.games.starfighter.fleets import fighting, fleet, moving, squadron
from tests.table import Table
from tracker.core.views.queue import queue_rows

FIRE = "fire us them range=3"


def level(table, unit):
    return table[unit].counters["morale"], table[unit].states


def scores(skill, sixes=14):
    """Every total of a test, with its exact chance, to a depth that leaves under 1e-10 out."""
    rolls = [(0, Fraction(1, 6))] + [(skill + face, Fraction(1, 6)) for face in (2, 3, 4, 5)]
    return rolls + [
        (skill + 6 * n + face, Fraction(1, 6) ** (n + 1)) for n in range(1, sixes) for face in range(1, 6)
    ]


def beats(damage, resistance, margin):
    return float(
        sum(p * q for (a, p), (b, q) in product(scores(damage), scores(resistance)) if a - b >= margin)
    )


@pytest.mark.parametrize(("dice", "starts"), [("2,4", "a"), ("1,2", "b"), ("5,6,6,1", "b"), ("2,5,2,4", "a")])
def test_initiative_tests_the_best_command(dice, starts):
    fleets = (
        fleet("a", squadron("us", skills="{ command = 3 }", leader="{ command = 5 }")),
        fleet("b", squadron("them")),
    )
    assert Table(*fleets).do(f"initiative dice={dice}").turn == (starts, 1)


def test_sides_move_a_squadron_each_and_all_must():
    table = moving().do("move us")
    assert {table.refused(line) for line in ("move friend", "move us", "next")} == {"alternate"}
    assert [table.do(line).turn for line in ("activate them", "move friend")] == [("a", 1), (None, None)]


@pytest.mark.parametrize(
    ("more", "rule"),
    [("hexes=0", "speed"), ("hexes=9", "speed"), ("hexes=13 throttle", "speed"), ("hexes=7 turns=2", "turning"),
     ("hexes=12 turns=3 throttle", "turning")],
)  # fmt: skip
def test_speed_and_turns_are_limited(more, rule):
    assert moving().refused(f"move us {more}") == rule


def test_full_throttle_forbids_firing():
    table = moving().do("move us hexes=12 turns=2 throttle", "move them hexes=8", "move friend", "next")
    assert table.refused(FIRE) == "speed"
    assert moving(turning=False).do("move us hexes=1 turns=5")["us"].activated


@pytest.mark.parametrize(
    ("more", "needs", "chance"),
    [("range=3", 2, 5 / 6), ("range=4", 4, 3 / 6), ("range=25", 6, 1 / 6), ("range=3 mod=5", 2, 5 / 6),
     ("range=25 mod=-1", 7, 1 / 6), ("range=9 weapon=ion", 9, 4 / 36), ("range=25 mod=-8", 14, 5 / 216)],
)  # fmt: skip
def test_the_odds_allow_for_the_1_and_the_open_ended_6(more, needs, chance):
    odds = fighting().odds(f"fire us them {more}")
    assert odds.dice == 4
    assert odds.needs == needs
    assert odds.chance == pytest.approx(chance)


def test_each_craft_tests_a_hot_shot_with_his_own_code():
    table = fighting({"hot_shots": "[{ craft = 2, level = 5 }]"})
    table.do("fire us them range=20 on=them.1,them.2 dice=5,4,6,1,1,1,2,1,2")
    assert "2 of 4 hit" in table.log[0]


@pytest.mark.parametrize(
    "line", ["fire us them range=26", "fire us them range=0", "fire us friend range=3", f"{FIRE} hits=5"]
)
def test_what_cannot_be_fired(line):
    assert fighting().refused(line) == "fire"


def test_one_weapon_a_turn_unless_the_house_says_more_and_a_turret_covers_its_own_hex():
    assert fighting().do(f"{FIRE} hits=0").refused("fire us them range=0 weapon=2") == "fire"
    table = fighting(weapons_fired=2).do(f"{FIRE} hits=0")
    assert table.refused(f"{FIRE} weapon=lasers") == "fire"
    assert "Ion Turret" in table.do("fire us them range=0 hits=0").log[0]


@pytest.mark.parametrize(
    ("dice", "options", "hp"),
    [("2,3", {}, 2), ("3,3", {}, 1), ("5,2", {}, 1), ("6,1,3", {}, 0), ("2,1", {}, 0),
     ("5,2", {"destroy_margin": 3}, 0), ("3,3", {"damage_margin": 1}, 2)],
)  # fmt: skip
def test_damage_against_resistance(dice, options, hp):
    table = fighting(**options).do(f"{FIRE} hits=1 on=them.2 dice={dice}")
    assert table.hp("them.2") == 2, "it is pending"
    assert table.do("next").hp("them.2") == hp


@pytest.mark.parametrize(
    ("options", "hp"), [({}, 0), ({"shields_lost": False}, 1), ({"second_damage": False}, 1)]
)
def test_a_damaged_craft_has_no_shields_and_a_second_damage_destroys_it(options, hp):
    assert (
        fighting(**options)
        .do("correct them.2 hp=1", f"{FIRE} hits=1 on=them.2 dice=2,4", "next")
        .hp("them.2")
        == hp
    )


def test_the_tracker_draws_the_craft_even_with_the_tables_dice():
    table = fighting()
    table.tracker_dice = [3]
    assert table.do(f"{FIRE} hits=1 dice=2,1", "next").fallen("them") == ["them.3"]


def test_fire_is_simultaneous_and_recorded_results_wait_too():
    table = fighting().do("activate us", "kill them 4")
    assert "4 destroyed" in queue_rows(table.battle)[1].text
    assert table.odds("fire them us range=3").dice == 4
    assert table.refused("kill them") == "wounds"
    assert table.do("next")["them"].destroyed
    assert {event.by for event in table.events if isinstance(event, HpSet)} == {"us"}


def test_ending_the_battle_settles_pending_damage():
    assert fighting().do("damage them 1", "damage them 1", "end").fallen("them") == ["them.4"]


def test_expected_losses_equal_a_count_of_every_total():
    kills, hurts = beats(5, 5, 4), beats(5, 5, 0)
    assert fighting().odds(f"{FIRE} craft=1").expected_casualties == pytest.approx(5 / 6 * kills)
    # Two hits on four craft: three times in four they fall on different ones.
    same = kills + (hurts - kills) * hurts + (1 - hurts) * kills
    assert fighting().odds(f"{FIRE} hits=2").expected_casualties == pytest.approx(
        3 / 4 * 2 * kills + same / 4
    )
    assert fighting().odds(f"{FIRE} hits=2 on=them.1,them.1").expected_casualties == pytest.approx(same)
    limping = fighting().do("correct them.1 hp=1").odds(f"{FIRE} hits=1")
    assert limping.expected_casualties == pytest.approx((3 * kills + beats(5, 3, 0)) / 4)


def test_a_hurt_squadron_tests_its_leaders_command_harder_for_each_loss():
    table = fighting(theirs={"leader": "{ command = 4 }"}).do("kill them", "damage them 1", "next")
    assert (table.due, table.refused("next"), table.refused("morale us")) == (
        [("morale", "them")],
        *["morale-timing"] * 2,
    )
    assert table.odds("morale them").needs == 5 + 1 + 2 - 4
    assert level(table.do("morale them dice=3"), "them") == (3, ("shaken",))
    assert "house value" in table.log[0]


def test_without_its_leader_it_uses_its_own_command():
    table = fighting(theirs={"leader": "{ command = 4 }"}).do("kill them.1", "next")
    assert table.odds("morale them").needs == 5 + 2 - 2


@pytest.mark.parametrize(("quality", "start"), [("average", 5), ("veteran", 6), ("elite", 7)])
def test_morale_starts_by_quality(quality, start):
    assert level(moving({"quality": f'"{quality}"'}), "us") == (start, ())


@pytest.mark.parametrize(
    ("morale", "state", "needs"),
    [(4, "shaken", 5), (3, "shaken", 5), (2, "demoralized", 6), (1, "demoralized", 6)],
)
def test_low_morale_spoils_fire(morale, state, needs):
    table = fighting().do(f"correct us morale={morale}")
    assert table["us"].states == (state,)
    assert table.odds("fire us them range=4").needs == needs


def test_a_corrected_state_moves_the_level_and_the_broken_do_not_fire():
    table = fighting().do("correct us state=broken")
    assert level(table, "us") == (0, ("broken",))
    assert table.refused(FIRE) == "morale-level"
    assert level(table.do("correct us state=none"), "us") == (5, ())


def test_rallying_gives_back_a_level_to_one_that_has_not_fired():
    table = fighting().do(
        "correct us morale=4", "correct them morale=4", "fire them us range=3 hits=0", "next"
    )
    assert {table.refused(f"rally {unit}") for unit in ("them", "friend")} == {"rally"}
    assert table.odds("rally us").needs == 6
    assert level(table.do("rally us dice=6,1"), "us") == (5, ())


def test_a_broken_squadron_that_fails_to_rally_flees():
    table = fighting().do("correct us morale=0", "next", "rally us dice=5")
    assert "fleeing" in table["us"].states
    assert next_prompt(table.battle).line == "flee us"
    assert table.refused("flee friend") == "rally"
    assert not table.do("flee us off")["us"].in_play


def test_a_fleeing_squadron_whose_activation_is_over_is_not_offered_its_run():
    table = fighting().do("correct us morale=0", "next", "rally us fail", "activate us", "activate them")
    assert table.refused("flee us") == "alternate"
    assert next_prompt(table.battle).line == "next"


def test_a_fleeing_squadron_runs_whether_or_not_it_is_told_to():
    table = fighting().do("correct us morale=0", "rally us fail", "next", "next")
    assert "Us runs for the edge [rally]" in table.log
    assert table.do("initiative first=a").refused("move us") == "rally"


def test_a_craft_corrected_to_whole_has_no_damage_pending_and_none_to_count():
    assert fighting().do("kill them", "correct them.4 hp=2", "next").alive("them") == 4
    assert fighting().do("kill them", "next", "correct them.4 hp=2").odds("morale them").needs == 5 - 2


def test_contradictions_are_named():
    assert "from high to low" in moving().error("set morale_bands=1,3,5")
    assert "2 craft for 1 hit" in fighting().error(f"{FIRE} hits=1 on=them.1,them.2")


def test_a_squadron_corrected_to_not_activated_moves_again():
    table = moving().do(
        "move us throttle", "correct us activated=no", "move them", "move us", "move friend", "next"
    )
    assert table.odds(FIRE).dice == 4


def test_a_hit_may_not_need_more_to_damage_than_to_destroy():
    with pytest.raises(NotUnderstood, match=r"damage_margin \(5\) can't be above destroy_margin \(4\)"):
        moving(damage_margin=5)
    table = moving().do("set damage_margin=6 destroy_margin=6")
    assert "can't be above" in table.error("set destroy_margin=5")
    assert "can't be above" in table.error("set damage_margin=7")


def test_with_no_referee_a_squadron_with_no_room_is_offered_a_move_that_it_may_make():
    table = moving(ours={"figures": "{ wasp = 1 }"})
    table.do("table 30 30", "place us 10,0 facing=1", "place friend 20,10", "place them 20,20")
    game = Game(table.do("set referee=false").battle, Seat("a"))
    assert [each.line for each in game.actions() if each.line.startswith("move us")] == ["move us"]
    game.play("move us", AnyFace())
    assert game.battle.units["us"].figures[0].at == (10, 0)
