import pytest

from rules.seats.sight import visible_battle
from tests.forces import force, profile
from tests.rules.games.swm_mass.armies import facing
from tests.rules.geometry.drawn import drawn, spots
from tests.table import Table


def measure(table, words):
    return table.parse(f"measure {words}").command.page(table.context)[0].text


def test_a_block_stands_in_rows_an_inch_apart_from_its_first_living_figure():
    table = facing("trooper = 5").do("table 48 36", "place us 10,4.5 width=3")
    assert spots(table, "us") == [(10, 4.5), (11, 4.5), (12, 4.5), (10, 5.5), (11, 5.5)]
    table.do("kill us.1", "place us 0,0 width=2", "place us.5 7,7")
    assert spots(table, "us") == [(0, 0), (1, 0), (0, 1), (7, 7)]
    assert table.turn == ("a", 2)


def test_the_inch_in_a_block_is_between_bases():
    table = facing("bike = 3").do("table 48 36", "place us 5,5 width=2")
    assert spots(table, "us") == [(5, 5), (8, 5), (5, 8)]


@pytest.mark.parametrize(("theirs", "inches"), [("hero", '10"'), ("tank", '9"'), ("walker", '8.5"')])
def test_distances_are_to_the_edge_of_a_base(theirs, inches):
    table = facing("hero = 1", f"{theirs} = 1").do("table 48 36", "place us 0,0", "place them 6,8")
    assert measure(table, "us them") == f"Us to Them: {inches}; 1 of 1 figure can see"


def test_a_profile_may_give_its_own_base():
    table = Table(
        force("a", profile("tower", 9, more="base = '5\"'"), us="tower = 1"), force("b", them="hero = 1")
    )
    assert '7.5"' in measure(table.do("table 48 36", "place us 0,0", "place them 6,8"), "us them")


def test_measuring_tells_of_sight_and_cover():
    table = drawn(
        facing("trooper = 2", "trooper = 2"),
        """
        u.#..T
        ..#..t
        ......
        ......
        .....u
        """,
    )
    assert measure(table, "us them") == 'Us to Them: 3"; 1 of 2 figures can see; 1 of 2 in cover'


def test_two_walls_that_touch_leave_no_crack_and_a_line_along_a_wall_is_clear():
    table = facing("hero = 1", "hero = 1").do("table 48 36", "place us 0,5", "place them 10,5")
    assert "1 of 1" in measure(table.do("terrain blocking 4,0 6,0 6,5 4,5"), "us them")
    assert "0 of 1" in measure(table.do("terrain blocking 4,5 6,5 6,9 4,9"), "us them")
    assert "1 of 1" in measure(table.do("erase 5,7"), "us them")


def test_the_edge_of_a_base_shows_round_a_corner():
    table = facing("hero = 1", "walker = 1").do("table 48 36", "place us 0,5", "place them 10,5")
    assert "1 of 1" in measure(table.do("terrain blocking 7,0 8,0 8,5.5 7,5.5"), "us them")


@pytest.mark.parametrize(
    "line", ["place us 1,1", "terrain cover 0,0 1,0 1,1", "zone a 0,0 1,0 1,1", "move us to=1,1"]
)
def test_the_map_is_laid_out_first(line):
    assert "table W H" in str(facing().refusal(line))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("terrain lava 0,0 1,0 1,1", "cover, difficult or blocking"),
        ("terrain cover 0,0 0,4", "two opposite corners"),
        ("terrain cover 0,0 4,4 4,0 0,4", "edges cross"),
        ("terrain cover 0,0 1,1 2,2", "in a line"),
        ("terrain cover " + " ".join(f"{n},{n * n}" for n in range(101)), "limit of 100 corners"),
        ("table 5000 10", "limit of 1,000"),
        ("place us 3", "not a point"),
        ("place us 3,3 facing=2", "no facing"),
        ("move us.1", "give to="),
        ("shoot us them", "Us is not on the map, so give range="),
    ],
)
def test_a_mistake_is_named(line, cause):
    assert cause in facing().do("table 48 36").error(line)


@pytest.mark.parametrize(
    "corners", ["0,0 4,0 4,3", "0, 0  4, 0  4, 3", "(0,0) (4,0) (4,3)", '0,0; 4",0"; 4.0,3', "0,0, 4,0, 4,3"]
)
def test_corners_are_read_as_people_type_them(corners):
    assert facing().do("table 9 9", f"zone a {corners}").battle.table.zones == {"a": ((0, 0), (4, 0), (4, 3))}


def test_nothing_is_put_off_the_table_unless_the_referee_overrules():
    table = facing().do("table 48 36", "place us 44,35")
    assert [table.refused(line) for line in ("place us 45,0", "table 40 36", "move us to=44,36")] == [
        "map"
    ] * 3
    assert spots(table.do("overrule move us to=44,36"), "us")[-1] == (48, 37)


def test_a_hidden_unit_is_neither_seen_nor_measured():
    table = drawn(facing("trooper = 8", "hero = 1", foe="hero = 1"), "uuuuuuuuo...t")
    assert table.refused("shoot us them") == "one-target"
    assert table.do("hide foe").odds("shoot us them").dice == 2
    assert "foe" not in visible_battle(table.battle, {"foe"}).units
