import pytest

from rules.play.force_files import read_force
from rules.state.errors import NotUnderstood
from tests.forces import REBELS, force
from tests.table import Table

CLEAN = """
rules = "swm-mass"
name = "Dune Patrol"

[profiles.rider]
name = "Rider"
cost = 17
hp = 20
defense = 14
attack = 4
damage = 10
size = "large"
abilities = ["Savage", "Grenades 10"]

[[units]]
name = "Kesh's Riders"
figures = { rider = 3 }
"""


def problem(text):
    with pytest.raises(NotUnderstood) as caught:
        read_force(text, "army.toml")
    return str(caught.value)


def test_ids_default_to_slugs_of_the_names():
    read = read_force(CLEAN, "army.toml")
    assert read.side == "dune-patrol"
    assert read.units[0].id == "keshs-riders"


def test_a_lone_figures_unit_takes_its_name():
    text = CLEAN.replace('name = "Kesh\'s Riders"', 'id = "kesh"').replace("rider = 3", "rider = 1")
    assert read_force(text, "army.toml").units[0].name == "Rider"


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("defense", "Defence"),
        ("attack = 4", 'ATTACK = "+4"'),
        ("hp = 20", "hp = 20.0"),
        ('"large"', '" Large"'),
        ('"swm-mass"', '"SWM-Mass"'),
        ("[profiles.rider]", "[Profiles.RIDER]"),
        ("{ rider = 3 }", '{ Rider = "3" }'),
        ('["Savage", "Grenades 10"]', '"Savage; Grenades 10"'),
        ("\n", "\r\n"),
    ],
)
def test_a_file_as_people_type_it_is_the_same_force(clean, typed):
    assert read_force(CLEAN.replace(clean, typed), "f") == read_force(CLEAN, "f")


def test_like_copies_another_profile():
    chief = read_force(CLEAN + '[profiles.chief]\nlike = "Rider"\nHP = 50', "f").profiles["chief"]
    assert chief.hp == 50
    assert chief.defense == 14


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        (
            "attack",
            "atack",
            'army.toml, profiles.rider: unknown key "atack"; the nearest known key is "attack".',
        ),
        ("hp = 20", "", 'army.toml, profiles.rider: "hp" is missing.'),
        ("hp = 20", 'hp = "lots"', 'army.toml, profiles.rider.hp: "lots" is not a whole number.'),
        ("hp = 20", "hp = 0", "profiles.rider.hp: 0 is too small"),
        ("hp = 20", "hp = true", 'profiles.rider.hp: "true" is not a whole number'),
        ("hp = 20", "hp = [1]", "profiles.rider.hp: this should be a single value"),
        ("hp = 20", "hp = 20\nHP = 30", '"HP" is given twice'),
        ("hp = 20", "hp =\xa020", r"which reads 'hp =\xa020'"),
        ("hp = 20", "hp = 20 20", "(at line 8, column 9)"),
        ("hp = 20", 'like = "rider"', "rider is like rider, in a circle"),
        ("hp = 20", 'like = "raider"', 'did you mean "rider"'),
        ("large", "vast", "is not huge, large, medium or small"),
        ("rider = 3", "ryder = 3", 'units no. 1 ("Kesh\'s Riders").figures: There is no profile "ryder"'),
        ("rider = 3", "", "a unit needs at least one figure"),
        ("rider = 3", "rider = 1001", "limit of 1,000 figures in a unit"),
        ("swm-mass", "swm", "There is no rule set"),
        ("rules =", "rule =", '"rules" is missing (is "rule" a slip for it?)'),
        ("[[units]]", "[units]", "units: this should be a list"),
        ("cost = 17", "cost = " + "[" * 5000, "army.toml"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_names_its_place_and_cause(clean, typed, message):
    assert message in problem(CLEAN.replace(clean, typed))


def test_the_limit_on_figures_holds_for_a_file_and_for_a_battle():
    def horde(side, units):
        return force(side, **{f"u{number}": "beast = 1000" for number in range(units)})

    assert "limit of 50,000 figures" in problem(horde("a", 51))
    with pytest.raises(NotUnderstood, match="limit of 50,000 figures"):
        Table(horde("a", 25), horde("b", 26))


def test_a_battle_has_two_to_sixteen_sides():
    sides = [force(f"side{number}", hero="hero = 1") for number in range(17)]
    assert len(Table(*sides[:16]).battle.sides) == 16
    with pytest.raises(NotUnderstood, match="limit of 16 sides"):
        Table(*sides)
    with pytest.raises(NotUnderstood, match="needs two sides"):
        Table(REBELS, REBELS)
