import pytest


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ('unit,profile,count,cost\nDuke,Landship,1,"1,250"', 1250),
        ('unit,profile,count,cost\nDuke,Landship,1,"1,250.00 pts"', 1250),
        ("unit;profile;count;total\nRiders;Guard;5;1.000", 1000),
        ("unit;profile;count;total\nRiders;Guard;5;1.000,00", 1000),
        ("unit\tprofile\tcount\ttotal\nRiders\tGuard\t5\t1.000", 1000),
        ("unit;profile;count;total\nRiders;Guard;5;1\u202f000", 1000),
        ("unit;profile;count;total\nRiders;Guard;5;1'000", 1000),
        ("unit;profile;count;cost\nRiders;Guard;5,00;12,00", 60),
        ('unit,profile,count,cost\nRiders,Guard,4,"12,5"', 50),
        ("unit,profile,count,cost\nRiders,Guard,5.00,12.000", 60),
        ("unit,profile,count,cost\nRiders,Guard,3,33.3333333333", 100),
    ],
)
def test_a_number_is_read_as_its_country_writes_it(take, text, points):
    assert take(text).points == [points]


def test_a_number_that_could_be_thousands_or_decimals_is_noted_or_refused(take):
    assert 'Line 2: "1.000" is taken as 1000' in take("unit;count;total\nRiders;5;1.000").said
    assert 'line 2: "1.000" may mean 1000 or 1' in take("unit,count,total\nRiders,5,1.000").said
    assert 'line 2: "1,250" may mean 1250 or 1.25' in take("unit;count;cost\nRiders;4;1,250").said


def test_decimal_commas_reach_hit_points_and_statistics(take):
    force = take("unit;profile;hp;move;arcs\nRiders;Guard;2,00;6,5;1,2,3").force
    assert force["profiles"]["guard"] == {"name": "Guard", "hp": 2, "move": "6.5", "arcs": "1,2,3"}


@pytest.mark.parametrize(
    "total", ["Total,,15,34", "Total,,,34", ",,15,34", "Army total:,,15,230", "Summe,,15,34"]
)
def test_a_total_row_does_not_change_what_a_figure_costs(take, total):
    taken = take(f"unit,profile,count,cost\nRifles,Rifleman,10,12\nOutriders,Lancer,5,22\n{total}")
    assert taken.sizes == [10, 5]
    assert taken.points == [120, 110]


def test_a_row_that_sums_every_column_says_nothing_of_whole_units(take):
    taken = take("unit,count,cost\nRifles,10,12\nOutriders,5,22\nTotal,15,34")
    assert taken.points == [120, 110]
    assert "taken to be for one figure" in taken.said


@pytest.mark.parametrize(
    "cell", ["Stealth\nGrenades 10, Melee Attack", "Stealth;\r\nGrenades 10\r\n\r\nMelee Attack"]
)
def test_a_line_break_parts_abilities_but_not_a_name(take, cell):
    force = take(f'unit,profile,"special\nrules"\nPatrol,"Dune\nScout","{cell}"').force
    assert force["profiles"]["dune-scout"]["abilities"] == ["Stealth", "Grenades 10", "Melee Attack"]


@pytest.mark.parametrize("count", ["Models", "Figs"])
@pytest.mark.parametrize("cost", ["Pts/model", "Points per figure"])
def test_other_headings_for_the_count_and_the_cost(take, count, cost):
    taken = take(f"Name,{count},{cost},Hit Points\nPolers,8,10,2\nEelers,6,12,3\n", name="army.csv")
    assert taken.sizes == [8, 6]
    assert taken.points == [80, 72]


def test_a_sheet_with_no_count_or_cost_that_can_be_told_says_so(take):
    said = take("Name,Anzahl,Kosten,Hit Points\nPolers,8,10,2\n", name="army.csv").said
    assert "No column gives the number of figures" in said
    assert "No column gives the points" in said


def test_a_heading_that_might_be_a_statistic_is_not_taken_for_the_cost(take):
    assert take("Name,Models,Cost,Value\nPolers,8,10,3\n", name="army.csv").points == [80]
