"""Attack 4 against Defense 13 needs 9 at short range, 13 at medium and 17 at long."""

import pytest

from rules.seats.sight import visible_lines
from rules.state.draft import log_lines
from tests.rules.games.swm_mass.armies import facing, modifiers
from tests.rules.geometry.drawn import by_needs, drawn, spots


def lined_up(gap, ours="trooper = 10", theirs="trooper = 10", **more):
    """Two ranks of five each, with `gap` inches between the front ranks. Ours are at y = 19 and 20."""
    return facing(ours, theirs, **more).do(
        "table 100 100", "place us 20,19 width=5", f"place them 20,{20 + gap} width=5"
    )


def test_a_move_is_up_to_its_speed_in_any_direction():
    table = lined_up(30)
    assert table.refused("move us to=24,24") == "speed"
    assert spots(table.do("move us to=23.6,23.8"), "us")[-1] == (27.6, 24.8)
    assert table.refused("move us to=23.6,30") == "speed"
    table.do("move us to=23.6,29.8")
    assert table.refused("move us to=23.6,30") == "one-action"


def test_a_double_move_and_force_add_to_it():
    table = lined_up(40, "jedi = 1")
    assert table.refused("move us to=20,37.5 double force") == "speed"
    assert spots(table.do("move us to=20,37 double force"), "us") == [(20, 37)]


def test_difficult_ground_costs_double_while_over_half_the_squad_is_in_it():
    strip = "terrain difficult 0,21.5 40,21.5 40,24.5 0,24.5"
    # Both ranks are in the strip from 2.5" into the move until 4.5".
    assert lined_up(30).do(strip).refused("move us to=20,23.5") == "terrain"
    assert spots(lined_up(30).do(strip, "move us to=20,23.25"), "us")[0] == (20, 23.25)
    assert spots(lined_up(30).do(strip, "move us to=20,25 difficult=0"), "us")[0] == (20, 25)
    assert lined_up(30).refused("move us to=20,23 difficult=6") == "terrain"


def test_half_a_squad_in_difficult_ground_does_not_slow_it():
    table = lined_up(30).do("terrain difficult 0,0 60,0 60,19.5 0,19.5", "move us to=26,19")
    assert table.log == ['Us moves 6" to 26,19']


def test_a_move_goes_round_blocking_terrain():
    table = facing("hero = 1").do("table 48 36", "terrain blocking 3,4 3.01,4 3.01,20 3,20", "place us 0,8")
    assert 'not 10.01" round blocking terrain' in str(table.refusal("move us to=6.01,8"))
    assert table.refused("move us to=3.005,8") == "map"
    assert spots(table.do("move us to=6.01,8 double"), "us") == [(6.01, 8)]


def test_figures_use_up_a_move_one_by_one_and_keep_together():
    table = drawn(facing("trooper = 4"), "uuuu")
    assert [table.refused(line) for line in ("move us.1 to=18,20", "move us.2 to=21,21")] == ["coherency"] * 2
    table.do("move us.1 to=24,20", "move us.2 to=25,20", "move us.1 to=24,20")
    assert table.refused("move us.2 to=22,21") == "speed"
    assert table["us"].this_round.moves == 1


def test_a_figure_cannot_go_on_moving_after_the_attack():
    table = lined_up(5).do("move us to=20,20", "shoot us them hits=0")
    assert table.refused("move us.1 to=19,21") == "one-action"


def test_a_squad_that_casualties_have_split_may_still_close_up():
    table = drawn(facing("trooper = 5"), "uuuuu", "kill us.2", "kill us.3", "move us.1 to=21,20")
    assert spots(table, "us") == [(21, 20), (23, 20), (24, 20)]


def test_a_squad_may_form_a_new_block_as_it_moves():
    assert spots(drawn(facing("trooper = 3"), "uuu", "move us to=22,20 width=1"), "us") == [
        (22, 20),
        (22, 21),
        (22, 22),
    ]


@pytest.mark.parametrize(
    ("gap", "needs"), [(5, {9: 10}), (6, {9: 5, 13: 5}), (12, {13: 5, 17: 5}), (24, {17: 5})]
)
def test_each_figure_shoots_at_its_own_distance(gap, needs):
    assert by_needs(lined_up(gap).odds("shoot us them")) == needs


def test_what_is_typed_wins():
    table = lined_up(20).do("terrain cover 0,35 60,35 60,60 0,60")
    assert by_needs(table.odds("shoot us them range=3")) == {13: 10}
    assert by_needs(table.odds("shoot us them cover=0 shooters=3")) == {17: 3}


def test_only_two_ranks_shoot_and_only_two_are_hit():
    table = drawn(facing("trooper = 6", "trooper = 6"), "uuu..ttt\nuuu..ttt")
    assert table.odds("shoot us them").dice == 4
    assert table.refused("shoot us them on=them.3") == "two-ranks"
    assert table.do("shoot us them hits=4").fallen("them") == ["them.1", "them.2", "them.4", "them.5"]


def test_a_figure_shoots_at_the_nearest_enemy_that_it_can_see():
    picture = """
        u.#t
        ....
        ....
        ....
        ....
        ....
        ....
        t...
        """
    table = drawn(facing("trooper = 1", "trooper = 2"), picture)
    assert by_needs(table.odds("shoot us them")) == {13: 1}
    assert table.do("shoot us them hits=1").fallen("them") == ["them.2"]


def test_a_shot_with_no_line_of_sight_is_refused():
    table = drawn(facing("trooper = 2", "trooper = 2"), "u.#.t\nu.#.t")
    assert table.refused("shoot us them") == "line-of-sight"
    assert table.odds("shoot us them shooters=2").dice == 2


@pytest.mark.parametrize(("row", "needs"), [("TTtt", 9), ("TTTt", 13)])
def test_cover_is_for_more_than_half(row, needs):
    assert by_needs(
        drawn(facing("trooper = 4", "trooper = 4"), f"uuuu\n....\n{row}").odds("shoot us them")
    ) == {needs: 4}


def test_stealth_hides_figure_by_figure():
    far = "uu" + "\n.." * 6
    table = drawn(facing("trooper = 2", "shadow = 2"), f"{far}\ntT")
    assert table.do("shoot us them hits=2").fallen("them") == ["them.1"]
    assert drawn(facing("trooper = 2", "shadow = 2"), f"{far}\nTT").refused("shoot us them") == "terrain"
    assert drawn(facing("deadeye = 2", "shadow = 2"), f"{far}\nTT").odds("shoot us them").dice == 2
    assert drawn(facing("trooper = 2", "shadow = 2"), f"{far[:-3]}\nTT").odds("shoot us them").dice == 2


def test_a_small_unit_may_be_shot_only_if_it_is_the_closest():
    table = lined_up(8, theirs="hero = 1").do("place foe 26,25")
    assert table.refused("shoot us them") == "small-target"
    assert table.odds("shoot us them closest").dice
    assert table.do("place foe 26,28").odds("shoot us them").dice
    assert table.refused("shoot us them closest=no") == "small-target"


def test_a_unit_adjacent_to_an_enemy_shoots_at_no_other():
    table = lined_up(5).do("place foe 25,19")
    assert table.refused("shoot us them") == "one-target"
    assert table.odds("shoot us them adjacent=none").dice == 10


@pytest.mark.parametrize(("at", "bonus"), [("22,13.5", {"commander": 3}), ("22,13.2", {})])
def test_a_commander_reaches_a_squad_with_half_its_figures_within_six_inches(at, bonus):
    # From 5.5" behind the rear rank all five are in reach, and from 5.8" only the middle three.
    assert modifiers(lined_up(5, friend="tyrant = 1").do(f"place friend {at}").odds("shoot us them")) == bonus


def test_booming_voice_carries_an_adjacent_commander_anywhere():
    table = lined_up(5, "trooper = 9, herald = 1", friend="tyrant = 1").do(
        "place friend 80,80", "place us.10 80,82"
    )
    assert modifiers(table.odds("shoot us them")) == {}
    assert modifiers(table.do("place us.10 80,81").odds("shoot us them")) == {"commander": 3}
    assert modifiers(table.odds("shoot us them commander=none")) == {}


def test_an_effect_on_one_figure_keeps_the_range_on_its_card():
    assert by_needs(lined_up(5, friend="seer = 1").do("place friend 80,80").odds("shoot us them")) == {
        8: 1,
        9: 9,
    }
    assert by_needs(lined_up(5, friend="coach = 1").do("place friend 30,20").odds("shoot us them")) == {
        5: 1,
        9: 9,
    }
    assert by_needs(lined_up(5, friend="coach = 1").do("place friend 31,20").odds("shoot us them")) == {9: 10}


def test_a_supporting_squad_lends_only_those_with_a_shot():
    table = drawn(facing("hero = 1", "trooper = 1", friend="trooper = 3"), "u...t..fff")
    assert modifiers(table.odds("shoot us them support=friend")) == {"combined-fire": 4}


def test_only_adjacent_figures_strike_and_a_kill_gives_half_a_move():
    assert drawn(facing("trooper = 2", "trooper = 2"), "uu.tt").refused("melee us them") == "melee"
    table = drawn(facing("trooper = 2", "trooper = 2"), "uu.tt", "move us to=21,20")
    assert table.odds("melee us them").dice == 1
    assert table.do("melee us them hits=1").fallen("them") == ["them.1"]
    assert [table.refused(line) for line in ("move us to=21,24", "move us.1 to=22,21")] == ["melee"] * 2
    assert spots(table.do("move us to=21,23"), "us")[0] == (21, 23)
    assert table.refused("move us to=21,24") == "one-action"


def test_a_character_joins_only_a_squad_that_he_is_adjacent_to():
    table = drawn(facing("hero = 1", friend="trooper = 2"), "u.ff")
    assert table.refused("join us friend") == "coherency"
    assert table.do("move us to=21,20", "join us friend").alive("friend") == 3


def test_a_blast_goes_where_it_catches_the_most():
    picture = """
        u..t...
        .......
        ...tt..
        ...tt..
        """
    table = drawn(facing("grenadier = 1", "trooper = 5"), picture)
    assert table.odds("blast us them").dice == 4
    assert table.odds("blast us them caught=2").dice == 2
    assert table.do("blast us them dice=1,1,1,1").fallen("them") == ["them.2", "them.3", "them.4", "them.5"]
    assert drawn(facing("grenadier = 1", "trooper = 1"), "u......t").refused("blast us them") == "area"


def broken(**more):
    """Four are left of ten, in a row from 20,50, and owe a test. Their zone is the north end."""
    table = facing(**more).do("table 100 100", "zone a 0,0 100,0 100,10 0,10", "kill us 6", "place us 20,50")
    return table.finish_round().do("initiative first=a")


@pytest.mark.parametrize(("at", "needs"), [("21,44.2", 19), ("14.5,50", 9), ("13,50", 5)])
def test_a_named_character_steadies_a_squad_as_far_as_he_reaches(at, needs):
    # Three of the four are within 6" of the first point, so they stand fast on his cost of 30; then one; then none.
    assert (
        broken(friend="hero = 1", morale_auto_fail=20).do(f"place friend {at}").odds("morale us").needs
        == needs
    )


def test_a_flight_runs_for_the_zone_and_shakes_the_friends_that_it_passes():
    table = broken().do("morale us fail", "place friend 24,44", "flee us")
    assert spots(table, "us") == [(20, 38), (21, 38), (22, 38), (23, 38)]
    assert table["friend"].this_round.panic
    assert not broken().do("morale us fail", "place friend 24.1,44", "flee us")["friend"].this_round.panic


def test_a_flight_bends_round_an_enemy_if_it_can_and_is_destroyed_if_it_cannot():
    assert broken(foe="hero = 1").do("morale us fail", "place foe 23,38", "flee us").alive("us") == 4
    assert broken().do("morale us fail", "place them 17,38 width=10", "flee us").alive("us") == 0
    assert broken().do("morale us fail", "place them 17,38 width=10", "flee us caught=no").alive("us") == 4


def test_a_flight_is_slowed_by_difficult_ground_and_may_leave_the_table():
    assert spots(broken().do("morale us fail", "terrain difficult 0,46 60,46 60,50 0,50", "flee us"), "us")[
        0
    ] == (20, 42)
    assert broken().do("morale us fail", "place us 20,11", "flee us")["us"].states == ("fled",)


def test_a_flight_files_round_the_end_of_a_wall():
    table = broken().do("morale us fail", "terrain blocking 19,44 40,44 40,47 19,47", "flee us")
    # From 20,50 to the corner at 19,47 is 3.16", which leaves 8.84" of its 12" to go north.
    assert spots(table, "us")[0] == pytest.approx((19, 38.16), abs=0.01)


def test_a_flight_is_caught_by_a_line_with_no_end():
    table = broken(theirs="militia = 40").do("morale us fail", "place them 2,47 width=40", "flee us")
    assert table.alive("us") == 0


def test_short_moves_add_up_to_one_and_the_log_says_when_they_make_a_double():
    table = lined_up(9).do("move us to=20,21", "move us to=20,23", "move us to=20,25")
    assert table.odds("shoot us them").dice == 10
    assert table.do("move us to=20,26").log == ['Us moves 1" to 20,26, which makes a double move']


def test_hiding_a_commander_hides_only_the_detail_that_names_him():
    table = lined_up(5, friend="tyrant = 1").do("place friend 20,18")
    name = table.battle.name_of(table["friend"].figures[0])
    lines = log_lines(table.do("shoot us them dice=1,1,1,1,1,1,1,1,1,1").events)
    [seen, *_] = visible_lines(lines, table["them"].side, {"friend"})
    assert name in "".join(lines[0].details)
    assert name not in "".join(seen.details)
    assert seen.text == lines[0].text
    assert len(seen.details) == len(lines[0].details) - 1
