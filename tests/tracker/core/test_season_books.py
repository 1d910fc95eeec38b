"""Results, nights, places and absences, as a referee enters and mends them."""

from contextlib import ExitStack

import pytest

from rules.campaign.nights import checked_date
from rules.campaign.pack_files import read_pack
from rules.campaign.places import holders
from rules.campaign.standings import standings
from rules.campaign.state import XP, treasury
from rules.play.force_files import read_force
from rules.play.game import Game
from rules.seats.seat import Seat
from rules.state.errors import NotUnderstood, WarledgerError
from rules.state.snapshot import restore, snapshot
from saves.library.scenarios import named_scenario
from saves.starting import write_start
from tests.forces import force
from tests.tracker.core.season import Club
from tracker.core.truth.battle_files import usual_path
from tracker.core.truth.campaign_ledger import CampaignLedger
from tracker.core.truth.fixtures import start_of_campaign
from tracker.core.truth.ledger import Ledger
from tracker.core.views.campaign import campaign_view

PACK = """
nights = 3
places = [
  { id = "keep", at = [1, 1], home = 1 },
  { id = "ford", at = [2, 1], next_to = ["keep"], income = 10 },
  { id = "mill", name = "The Mill", at = [3, 1], next_to = ["ford"], income = 30, points = 1 },
  { id = "pump", at = [4, 1], next_to = ["mill"], scenario = "pump-house" },
]
"""


class Books:
    def __init__(self, ledger):
        self.ledger = ledger

    def do(self, *lines):
        for line in lines:
            self.ledger.run(line)
        return self

    def play(self, name, *lines):
        with Ledger.open(usual_path(self.ledger, name)) as battle:
            for line in lines:
                battle.run(line)

    def each(self, measure):
        return [measure(side) for side in self.ledger.battle.sides]

    @property
    def points(self):
        return self.each({row.side: row.points for row in standings(self.ledger.battle)}.get)

    @property
    def money(self):
        return self.each(lambda side: treasury(self.ledger.battle, side))

    @property
    def xp(self):
        return self.each(lambda side: self.ledger.battle.units[f"{side}s"].counters.get(XP, 0))

    @property
    def held(self):
        return {place: side for place, side in holders(self.ledger.battle).items() if side}

    @property
    def log(self):
        return [line.text for line in self.ledger.entry(self.ledger.step).lines]

    @property
    def view(self):
        return campaign_view(self.ledger, self.ledger.step)


@pytest.fixture
def season(tmp_path):
    def start(sides="ann bob cat dev", **options):
        forces = [read_force(force(side, **{f"{side}s": "trooper = 10"}), "") for side in sides.split()]
        pack, path = read_pack(PACK, "reeds.toml", "reeds", named_scenario), tmp_path / "club.campaign"
        write_start(path, start_of_campaign(forces, options, overruled=False, after=None, pack=pack), None)
        return Books(stack.enter_context(CampaignLedger.open(path)))

    with ExitStack() as stack:
        yield start


@pytest.mark.parametrize("teams", ["ann+bob cat+dev", "ann,bob cat,dev", "ann, bob v cat & dev"])
def test_each_partner_gets_a_paper_result(season, teams):
    assert season().do(f"result {teams} winner=bob").points == [3, 3, 0, 0]


@pytest.mark.parametrize("teams", ["ann+bob cat+dev", "ann bob cat dev teams=ann+bob,cat+dev"])
def test_a_result_keeps_the_teams_of_the_battle_that_it_settles(season, teams):
    assert season().do(f"fight {teams}", "result ann cat bob dev winner=cat").points == [0, 0, 3, 3]


def test_commas_alone_make_no_teams(season):
    assert season().do("result ann,bob,cat winner=bob").points == [0, 3, 0, 0]


def test_a_result_settles_the_open_battle_once(season):
    books = season(income=10, win_income=5).do("fight ann bob name=one", "result bob ann scores=2,1")
    books.play("one", "end winner=ann")
    books.do("collect")
    assert list(books.view.fixtures) == ["one"]
    assert (books.points, books.money, books.xp) == ([0, 3, 0, 0], [10, 15, 0, 0], [1, 2, 0, 0])


def test_a_result_does_not_throw_away_a_battle_that_was_played_out(season):
    books = season().do("fight ann bob name=one")
    books.play("one", "kill bobs 3", "end winner=ann")
    with pytest.raises(WarledgerError, match="`collect` it"):
        books.do("result ann bob winner=ann")


def test_a_forfeit_earns_nothing_and_loses_the_stake(season):
    books = season(income=10, win_income=5).do("fight bob cat for=mill", "forfeit bob")
    assert (books.points, books.money, books.xp) == ([0, 0, 4, 0], [0, 0, 15, 0], [0, 0, 0, 0])


def test_a_night_pays_everyone_and_helps_those_behind(season):
    books = season(night_income=20, catch_up=2, bye_points=1)
    books.do("away dev", "result bob cat for=mill winner=bob", "night")
    assert books.points == [1, 4, 0, 0]
    assert books.money == [20 + 2 * 3, 20 + 30, 20 + 2 * 4, 20 + 2 * 4]


def test_a_night_that_begins_by_itself_is_paid(season):
    books = season(night_income=20).do("result ann bob", "fight ann cat")
    assert (books.view.night, books.money) == (2, [20] * 4)


def test_a_battle_that_was_put_off_takes_its_place_when_it_is_played(season):
    books = season().do("fight bob cat for=mill", "night", "result bob cat winner=bob", "night")
    assert books.money == [0, 30, 0, 0]


def test_mending_moves_spent_income_and_leaves_a_debt(season):
    books = season().do("result bob cat for=mill winner=bob name=one", "night", "night", "pay bob -50")
    books.do("result bob cat winner=cat name=one")
    assert (books.points, books.money, books.xp) == ([0, 0, 4, 0], [0, -50, 60, 0], [0, 1, 2, 0])
    assert books.view.armies["bob"].treasury_text == "in debt 50"
    assert "Bob is 50 points in debt" in books.log


def test_mending_uses_the_rates_that_were_in_force(season):
    books = season(win_income=5).do("result ann bob winner=ann name=one", "set win_income=90 xp_win=7")
    books.do("result ann bob winner=bob name=one")
    assert (books.money, books.xp) == ([0, 5, 0, 0], [1, 2, 0, 0])


def test_a_battle_that_depended_on_a_mended_result_stands_and_is_named(season):
    books = season().do(
        "result ann bob for=ford winner=ann name=one", "result ann cat for=mill winner=ann name=two"
    )
    books.do("result ann bob winner=bob name=one")
    assert books.held == {"keep": "ann", "ford": "bob", "mill": "ann"}
    assert books.log[-1].startswith("two (night 2, Ann beat Cat) depended on this, and stands")
    assert "Ann holds no neighbour of The Mill" in books.log[-1]


def test_a_place_that_was_given_by_hand_since_stays_given(season):
    books = season().do("result bob cat for=mill winner=bob name=one", "hold mill dev")
    books.do("result bob cat winner=cat name=one")
    assert books.held["mill"] == "dev"
    assert books.log[-1] == "The Mill was given to Dev on night 1, and that stands: Cat loses it then"


def test_a_correction_by_hand_outlasts_a_change_to_the_losses(season):
    books = season().do("fight ann bob name=one")
    books.play("one", "end winner=ann")
    books.do("collect", "result ann bob winner=bob name=one")
    books.play("one", "undo", "kill bobs 2", "end winner=ann")
    assert books.do("collect").points == [0, 3, 0, 0]
    assert len(books.ledger.battle.units["bobs"].living) == 8


def test_an_undone_correction_does_not_come_back_when_the_file_is_gone(season):
    books = season().do("fight ann bob name=one")
    books.play("one", "end winner=ann")
    books.do("collect", "result ann bob winner=bob name=one", "undo")
    usual_path(books.ledger, "one").unlink()
    assert books.do("collect").points == [3, 0, 0, 0]


def test_a_result_for_the_wrong_sides_is_taken_out_and_entered_on_its_night(season):
    books = season("ann bob cat", income=5, bye_points=1).do(
        "result bob ann for=mill winner=bob name=one", "night"
    )
    books.do("cancel one", "result cat ann for=mill winner=cat night=1")
    assert (books.points, books.money, books.xp) == ([0, 1, 4], [5, 0, 35], [1, 0, 2])


def test_the_views_line_gives_a_result_as_it_stands(season):
    books = season().do('result bob+cat dev for=mill scores=3,1 winner=none name="the big one"')
    before = books.ledger.battle
    assert books.do(books.view.fixtures["the big one"].result_line).ledger.battle == before


def test_a_forgotten_night_is_put_in_before_a_tracked_battle(season):
    books = season(night_income=20).do("result ann bob", "fight cat dev name=one")
    books.play("one", "end")
    books.do("collect", "amend 2 before night")
    assert (books.view.fixtures["one"].night, books.money) == (2, [20] * 4)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("fight ann bob for=pump", "Ann holds no neighbour of Pump"),
        ("result bob ann for=keep winner=bob", "Keep is the home of Ann"),
        ("result bob cat for=mill", "The Mill is held by Dev"),
        ("hold keep bob", "Keep is the home of Ann"),
        ("fight bob cat for=mil", 'did you mean "mill"'),
        ("result ann cat name=one", "between Dev and Cat"),
        ("result ann+bob cat scores=1", "2 scores, one for each team"),
        ("result ann+bob", "somebody to fight"),
        ("result ann bob night=2", "only night 1"),
        ("forfeit ann", "no open battle"),
        ("night bye=dev", "has a battle tonight"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(season, line, words):
    books = season().do("result dev cat for=mill winner=dev name=one")
    with pytest.raises(WarledgerError, match=words):
        books.do(line)


def test_a_place_brings_its_scenario(season):
    assert (
        season().do("fight bob cat for=pump name=one").ledger.battle.fixtures["one"].scenario == "pump-house"
    )


def test_a_player_says_only_that_he_himself_is_away(season):
    game = Game(season().ledger.battle, Seat("ann"))
    assert game.parse("away ann").command.sides == ("ann",)
    with pytest.raises(WarledgerError, match="not yours"):
        game.parse("away ann bob")


def test_the_last_night_ends_the_season_and_its_winner_can_be_mended(season):
    books = season().do("result ann bob winner=ann name=one", "night", "night", "night")
    assert (books.view.over, books.view.night, books.view.winners) == (True, 3, ["ann"])
    assert books.do("result ann bob winner=bob name=one").ledger.battle.winner == "bob"
    with pytest.raises(WarledgerError, match="The season is over"):
        books.do("fight ann bob")


def test_a_season_does_not_end_with_a_battle_open(season):
    with pytest.raises(WarledgerError, match="no result for ann-v-bob"):
        season().do("fight ann bob", "end")


def test_the_referee_is_led_through_the_nights(season):
    books, seen = season("ann bob cat"), []
    for line in ("fight ann bob", "forfeit bob", "night", "night", "result ann cat", "night"):
        seen.append(books.view.next_thing.text)
        books.do(line)
    assert seen == [
        "Pair the sides for night 1",
        "Open ann-v-bob",
        "End night 1",
        "Pair the sides for night 2",
        "Pair the sides for night 3",
        "End night 3, and the season",
    ]
    assert books.view.next_thing is None


def test_a_checkpoint_holds_the_facts(season):
    books = season().do(
        "result bob cat for=mill winner=bob", "away dev", "points ann 1", "hold ford cat", "night"
    )
    assert restore(snapshot(books.ledger.battle), books.ledger.battle.ruleset) == books.ledger.battle


@pytest.mark.parametrize(
    "date", ["2026-03-14", "14/3/26", "3/14/2026", "Sat 14th of March", "Sept 3, 2026", "29.2."]
)
def test_a_date_is_kept_as_it_was_typed(date):
    assert checked_date(date) == date


@pytest.mark.parametrize(
    "date", ["2026-13-45", "31 April", "soon", "14", "March 2026", "9" * 5000 + " May"], ids=len
)
def test_what_is_no_date_is_refused(date):
    with pytest.raises(NotUnderstood, match="is not a date"):
        checked_date(date)


def test_show_gives_the_pairings_the_nights_and_the_end(warledger):
    club = Club(warledger).start()
    club.do("away dan", "result ann bob winner=ann", "points cat 1 why=painted army", "night date=14 March")
    shown = warledger.json("show", "spring")
    assert sorted([*shown["pairings"][0]["sides"], shown["bye"]]) == ["ann", "bob", "cat"]
    assert shown["nights"] == [{"night": 1, "date": "14 March", "bye": "cat", "away": ["dan"], "paid": {}}]
    club.do("end")
    text = warledger("show", "spring").out
    assert "The season is over, and Ann won." in text
    assert "Cat +1 painted army" in text
