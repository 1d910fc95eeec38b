from rules.games.swm_mass.this_round import UnitRound
from rules.play.game import Game
from rules.seats.seat import Seat
from rules.state.draft import log_lines
from tests.forces import force
from tests.rules.games.starfighter.fleets import fighting
from tests.table import Table


def test_a_saves_counters_are_read_into_fields_and_written_back_the_same():
    counters = {"moves": 2, "volley": 1, "fired at red": 1, "fired at gold-2": 1}
    state = UnitRound()
    for counter, value in {**counters, "from a later release": 7}.items():
        state = state.with_counter(counter, value)
    assert state.moves == 2
    assert state.has_shot
    assert not state.rooted
    assert set(state.fired_at) == {"red", "gold-2"}
    assert state.counters() == counters


def test_a_seat_is_not_shown_a_hidden_unit_in_what_another_has_done():
    table = Table().do("initiative first=empire", "shoot beta red hits=0", "hide red")
    assert set(table["beta"].this_round.fired_at) == {"red"}
    assert not Game(table.battle, Seat("empire")).view.units["beta"].this_round.fired_at


def test_a_weapon_that_shares_a_hidden_units_id_stays_fired_in_a_seats_view():
    state = type(fighting()["us"].this_round)().with_counter("fired them", 1).with_counter("fired", 1)
    assert state.without_units({"them"}) == state


def test_an_overruling_names_the_units_of_its_refusal_whatever_they_are_called():
    """A unit called "The" is in the words of the reason, and is no part of it."""
    table = Table(force("a", the="trooper = 8"), force("b", them="trooper = 8"))
    table.do("initiative first=a", "activate the", "overrule next")
    [line] = [line for line in log_lines(table.events) if line.overruled]
    assert line.overruled == "once-per-round"
    assert line.units == ("them",)
