import pytest

from rules.language.badges import badges
from rules.play.game import Game
from rules.seats.seat import Seat
from rules.state.battle import Battle, Unit
from rules.state.errors import NotUnderstood
from tests.forces import force
from tests.table import Table


def of(*names):
    units = {f"u{number}": Unit(f"u{number}", name, "a", ()) for number, name in enumerate(names)}
    return list(badges(Battle(None, units=units)).values())


def test_a_badge_is_the_initials_or_the_start_of_the_one_word_that_tells():
    assert of("Anvil Squad", "The Ridge Walker", "Ridge Scouts", "Éored", "東京") == [
        "An",
        "Rw",
        "Rs",
        "Eo",
        "U4",
    ]
    assert of("Troopers", "Troopers", "Troopers 7", "Troopers Beta") == ["Tr", "T2", "T7", "Tb"]


def test_forty_units_that_share_words_keep_their_initials():
    colours, letters = (
        ("Grey", "Red", "Blue", "White", "Jade"),
        ["Delta", "Alpha", "Bravo", "Echo", "Kilo", "Lima", "Mike", "Zulu"],
    )
    names = [f"{colour} {letter} Squad" for colour in colours for letter in letters]
    assert of(*names) == [colour[0] + letter[0].lower() for colour in colours for letter in letters]


def test_a_unit_whose_initials_are_taken_takes_no_later_units():
    assert of("Grey Alpha", "Gold Alpha", "Gold Arrow", "Grey Delta") == ["Ga", "Go", "Ar", "Gd"]


def test_badges_never_repeat_and_an_arrival_changes_none():
    many = of(*["Orcs"] * 2000)
    assert len(set(many)) == 2000
    assert many[:60] == of(*["Orcs"] * 60)
    assert {len(each) for each in many[:900]} == {2}


def test_a_badge_starts_with_a_letter():
    assert of("1st Platoon", "2nd Platoon", "501st Legion", "7") == ["P1", "P2", "Le", "U7"]


@pytest.fixture
def table():
    """The badges are Gg, Gv and Ri for the Empire, and Rs and Lu for the Rebels."""
    empire = force("empire", guard="trooper = 10", veers="general = 1", walker="walker = 1")
    empire = empire.replace('"Guard"\nfigures', '"Gerrard Guard"\nfigures').replace('"Veers"', '"Gen. Veers"')
    empire = empire.replace('"Walker"\nfigures', '"The Rig"\nfigures')
    rebels = force("rebels", scouts="trooper = 10", luke="hero = 1").replace('"Scouts"', '"Ridge Scouts"')
    return Table(empire, rebels)


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("activate gv", "unit", "veers"),
        ("activate Gv", "unit", "veers"),
        ("kill rs.3", "unit", "scouts.3"),
        ("spend gv", "figure", "veers.1"),
        ("shoot guard rs range=5 commander=gv", "commander", ("veers",)),
        ("flee guard through=walker,gv", "through", ("walker", "veers")),
    ],
)
def test_a_command_takes_a_badge_for_a_unit(table, line, field, value):
    assert getattr(table.parse(line).command, field) == value


def test_a_badge_that_starts_another_units_name_is_refused_with_both(table):
    assert table.error("activate ri") == (
        '"ri" is ambiguous: it is the badge of The Rig (walker), and the start of Ridge Scouts (scouts).'
    )


def test_an_exact_id_wins_over_a_badge():
    table = Table(force("empire", stormers="trooper = 10"), force("rebels", st="trooper = 10"))
    assert table.parse("activate st").command.unit == "st"


def test_a_hidden_units_badge_means_nothing_to_the_rival(table):
    rival = Game(table.do("hide veers").battle, Seat("rebels"))
    with pytest.raises(NotUnderstood, match='There is no unit "gv"'):
        rival.parse("shoot luke gv range=5")
