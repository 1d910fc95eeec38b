from random import Random

import pytest

from rules.computer.opponent import next_step
from rules.computer.player import Player
from rules.computer.playout import play_out, prepared
from rules.geometry.objectives import holders
from rules.play.actions import waiting_on
from rules.state.errors import Refusal
from tests.rules.teams.partners import SIDES, mass, play, unrefereed


def dice(seed=0):
    random = Random(seed)
    return lambda sides: random.randint(1, sides)


def test_each_partner_says_when_his_own_side_is_deployed():
    assert waiting_on(play(mass(referee=False), "ann", "done").battle) == ["bob", "cat", "dev"]


@pytest.mark.parametrize("side", ["ann", "bob"])
def test_either_partner_may_give_the_first_turn_away(side):
    assert waiting_on(play(unrefereed(), side, "first south").battle) == ["cat", "dev"]


def test_the_losers_of_the_roll_do_not_choose():
    with pytest.raises(Refusal, match="seats"):
        play(unrefereed(), "cat", "first south")


def test_a_partner_waits_until_the_acting_side_is_done():
    with pytest.raises(Refusal, match="Ann must wait until Bob is done"):
        play(play(unrefereed(), "bob", "activate b1"), "ann", "activate a1")


def test_a_proposal_needs_the_partners_consent_too():
    table = play(play(unrefereed(), "ann", "propose score north 5"), "cat", "accept")
    assert waiting_on(table.battle) == ["bob", "dev"]


def test_one_partners_concession_leaves_the_other_fighting():
    assert waiting_on(play(unrefereed(), "ann", "concede").battle) == ["bob"]


def test_a_team_has_lost_once_both_partners_concede():
    assert play(play(unrefereed(), "ann", "concede"), "bob", "concede").battle.winner == "south"


def test_a_character_stays_on_the_field_when_his_host_concedes():
    table = play(play(unrefereed(), "ann", "join a2 b1", "done"), "bob", "concede")
    assert table["a2"].in_play


@pytest.mark.parametrize(("devs_answer", "holder"), [("north", "north"), ("south", None)])
def test_every_side_must_agree_to_a_claim_on_an_objective(devs_answer, holder):
    table = unrefereed().do("objective hill")
    for unit in ("a1", "b1", "c1", "d1", "a2", "b2", "c2", "d2"):
        play(table, table[unit].side, f"activate {unit}", "done")
    table.tracker_dice += [20, 1]
    for side, answer in zip(SIDES, ("north", "north", "north", devs_answer), strict=True):
        play(table, side, f"choose {answer}")
    assert holders(table.battle) == {"hill": holder}


def test_the_computer_leaves_its_partner_a_share_of_the_turn():
    table = mass().do("layout", "computer bob easy", "initiative first=north")
    table.tracker_dice += [1] * 100
    while step := next_step(table.battle, dice()):
        table.do(step.line)
    assert waiting_on(table.battle) == ["ann", "bob"]


def test_a_battle_that_is_played_out_is_won_by_a_team():
    battle = prepared(mass().do("kill c1 10", "kill d1 10").battle, rounds=2)
    assert play_out(battle, {side: Player(side, "easy", dice()) for side in SIDES}, dice()).winner == "north"
