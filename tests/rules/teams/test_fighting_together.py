import pytest

from rules.forces.survivors import own_figures
from rules.forces.worth import side_worth
from rules.geometry.objectives import holders
from rules.play.actions import Outcome, actions, outcome, waiting_on
from rules.seats.sight import unseen
from rules.state.errors import Refusal
from rules.state.events import HpSet
from tests.forces import force, profile
from tests.rules.games.house import armies as house
from tests.rules.games.starfighter.fleets import fleet, squadron
from tests.rules.games.wotr_skirmish import armies as skirmish
from tests.rules.teams.partners import SIDES, mass, mass_forces, play, teamed

CHIEF = profile("chief", 20, abilities=["Unique"], more="effect = { attack = 2 }")


def north_first(**options):
    return mass(**options).do("initiative first=bob")


def skirmishing(a1="orc = 8"):
    others = (skirmish.force(side, **{f"{side[0]}1": "orc = 8"}) for side in SIDES[1:])
    return teamed(skirmish.force("ann", a1=a1), *others).do("priority first=north")


def house_game(**options):
    texts = (house.force(side, **{f"{side[0]}1": "grunt = 3", f"{side[0]}2": "chief = 1"}) for side in SIDES)
    return teamed(*texts, **options)


def test_each_team_rolls_one_die_for_initiative():
    assert mass().do("initiative dice=3,15").log == [
        "Initiative: North 3 (table), South 15 (table); South starts"
    ]


def test_a_teams_turn_waits_on_both_partners():
    assert waiting_on(north_first().battle) == ["ann", "bob"]


def test_partners_share_a_turns_two_activations():
    assert waiting_on(north_first().do("activate b1", "activate a2").battle) == ["cat", "dev"]


def test_whole_teams_take_a_phase_in_turn():
    assert waiting_on(skirmishing().do("move b1", "move a1", "next").battle) == ["cat", "dev"]


def test_a_token_from_the_bag_is_the_teams():
    table = house_game(activation="bag")
    table.tracker_dice.append(8)  # the last of eight tokens, which is for one of Dev's units
    assert waiting_on(table.do("initiative").battle) == ["cat", "dev"]


def test_squadrons_move_one_for_each_team_in_turn():
    table = teamed(*(fleet(side, squadron(f"{side[0]}1")) for side in SIDES))
    assert waiting_on(table.do("initiative first=north", "move b1").battle) == ["cat", "dev"]


@pytest.mark.parametrize("line", ["shoot a1 b1 range=5", "melee a1 b1 fighters=3"])
def test_a_partner_cannot_be_attacked(line):
    assert north_first().refusal(line).reason == "B1 is on A1's own team"


def test_a_partner_cannot_be_charged():
    assert skirmishing().do(*["next"] * 4).refused("charge a1 b1 distance=3") == "charge-roll"


def test_a_partners_commander_gives_his_bonus():
    ann, _, cat, dev = mass_forces()
    table = teamed(ann, force("bob", CHIEF, b1="chief = 1"), cat, dev).do("initiative first=north")
    assert table.odds("shoot a1 c1 range=5 commander=b1").needs == 13 - 4 - 2


def test_the_referee_may_have_a_partners_squad_give_support():
    assert north_first().do("shoot a1 c1 range=5 support=b1 hits=0")["b1"].activated


@pytest.mark.parametrize("line", ["activate b1", "shoot a1 c1 range=5 support=b1"])
def test_a_seat_gives_no_order_to_a_partners_unit(line):
    with pytest.raises(Refusal, match="seats"):
        play(north_first(), "ann", line)


def test_partners_see_each_others_hidden_units():
    battle = mass().do("hide a2").battle
    assert [seat for seat in (*SIDES, "spectator") if "a2" in unseen(battle, seat)] == [
        "cat",
        "dev",
        "spectator",
    ]


def test_a_character_in_a_partners_squad_counts_in_his_own_sides_points():
    battle = north_first().do("join a2 b1").battle
    assert [side_worth(battle, side).points_left for side in ("ann", "bob")] == [50 + 30, 50 + 30]


def test_a_character_in_a_partners_squad_keeps_his_side_standing():
    assert north_first().do("join a2 b1", "kill a1 10").battle.is_standing("ann")


def test_a_character_in_a_partners_squad_has_the_credit_for_his_own_kills():
    table = north_first().do("join a2 b1").finish_round().do("initiative first=north")
    table.do("shoot b1 c1 range=5 dice=" + ",".join(["15"] + ["1"] * 9 + ["15"]))
    assert sorted(each.by for each in table.events if isinstance(each, HpSet)) == ["a2", "b1"]


def test_only_his_own_side_is_offered_a_characters_leaving():
    battle = north_first().do("join a2 b1").finish_round().do("initiative first=north").battle
    assert [side for side in SIDES for each in actions(battle, side) if each.line == "leave a2.1"] == ["ann"]


def test_an_epic_hero_in_a_partners_formation_is_still_his_own_sides():
    table = skirmishing("king = 1, orc = 7").do("join a1.1 b1")
    assert "a1.1" in [figure.id for figure in own_figures(table.battle)["a1"]]


def in_a_fight():
    charges = ("charge a1 c1 distance=3 pass", "charge b1 c1 distance=3 pass")
    return skirmishing().do(*["next"] * 4, *charges, "next", "next")


def test_a_fight_is_lost_by_the_team_with_more_losses():
    table = in_a_fight().do("kill a1 2 by=c1", "kill b1 2 by=c1", "kill c1 3 by=a1", "next")
    assert table.due == [("panic", "a1"), ("panic", "b1")]


def test_a_fight_stops_between_new_partners():
    assert waiting_on(in_a_fight().do("team north ann bob cat").battle) == ["referee"]


def test_partners_add_their_figures_on_an_objective():
    table = mass().do(
        "table 60 40", "objective hill at=30,20", "place a2 29,20", "place b2 31,20", "place c2 30,22"
    )
    assert holders(table.battle) == {"hill": "north"}


def test_a_lost_unit_scores_once_for_the_enemy_team():
    teams = mass(destroyed_points=2).do("kill c2").battle.teams
    assert {key: team.score for key, team in teams.items()} == {"north": 2, "south": 0}


def test_a_team_fights_on_while_one_partner_stands():
    assert outcome(mass().do("kill c1 10", "kill c2").battle) is None


def test_the_last_team_standing_has_won():
    table = mass().do("kill c1 10", "kill c2", "kill d1 10", "kill d2")
    assert outcome(table.battle) == Outcome("north", ended=False)


@pytest.mark.parametrize(("losses", "winner"), [(0, None), (4, "north")])
def test_a_team_breaks_on_its_partners_points_together(losses, winner):
    """South has 160 points, and so breaks at 64. With no Cat it has 80, and without four troopers 60."""
    table = north_first(breaks_at=40).do("kill c1 10", "kill c2", *["kill d1"] * losses)
    assert table.do("overrule next").battle.winner == winner


@pytest.mark.parametrize("named", ["south", "dev"])
def test_naming_a_team_or_either_partner_makes_both_winners(named):
    assert mass().do(f"end winner={named}").battle.winners == ("cat", "dev")
