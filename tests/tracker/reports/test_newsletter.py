"""A season's report. Each player has a squad of ten troopers at 5 points, and a hero at 30."""

import csv
import io

import pytest
from msgspec import json

from rules.seats.seat import Seat
from tests.tracker.core.season import Club
from tracker.core.opening import open_save


@pytest.fixture
def club(warledger):
    return Club(warledger).start()


@pytest.fixture
def news(home):
    def read(seat="referee"):
        with open_save(home / "spring.campaign", Seat(seat)) as campaign:
            return campaign.newsletter()

    return read


@pytest.fixture
def report(warledger):
    return lambda kind, save="spring": warledger("report", save, kind).out


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_a_season_with_no_battle_has_its_first_games(club, news):
    assert news().lead == "No battle has been fought yet."
    assert len(news().coming) == 2


def test_the_table_shows_movement_since_the_night_before(club, news):
    club.do("result ann bob scores=4,1", "result cat dan scores=3,0", "result dan ann scores=9,0")
    assert [(row.title, row.movement) for row in news().table] == [
        ("Dan", "▲3"),
        ("Ann", "▼1"),
        ("Cat", "▼1"),
        ("Bob", "▼1"),
    ]
    assert news().lead == "Dan took the lead with 3 points, ahead of Ann on score."


def test_a_result_says_who_stood_out_and_what_it_cost(club, news):
    club.ford()
    club.do("collect")
    [result] = news().latest.results
    assert result.headline == "Ann beat Bob 2–0 at ford"
    assert result.story == "Anns (Ann) stood out, with 5 kills. Ann lost 1 figure and Bob 5."


def test_a_corrected_battle_is_told_once_and_a_quiet_one_has_no_noughts(club, news):
    club.ford()
    club.do("collect")
    club.do("undo", "kill anns 2", "end winner=ann", save="ford")
    club.do("collect")
    assert [line.text for line in news().stories["anns"]] == ["Beat Bob at ford: 5 killed, 3 lost."]
    assert [line.text for line in news().stories["ann-hero"]] == ["Beat Bob at ford."]
    assert [each.figures for each in news().fallen if each.side == "ann"] == ["3 × Trooper"]


def test_notes_go_with_their_night_and_a_players_are_left_out(club, news, warledger):
    club.do("note Bring dice", "result ann bob", "result ann cat", "note Hall shut next week")
    assert warledger("do", "spring", "--as", "bob", "note I was robbed").status == 0
    assert news().latest.notes == ["Hall shut next week"]
    assert [night.notes for night in news().earlier] == [["Bring dice"]]


@pytest.mark.parametrize("seat", ["referee", "bob", "spectator"])
def test_a_secret_and_a_hidden_unit_stay_out(club, news, seat):
    club.do('correct anns name="Zed"', "hide anns", "secret Zed waits at the mill")
    club.ford()
    club.do("collect")
    assert b"Zed" in json.encode(news("ann"))
    assert b"Zed" not in json.encode(news(seat))
    assert b"waits" not in json.encode([news("ann"), news(seat)])


def test_a_spreadsheet_has_a_row_for_each_side_in_each_battle_or_night(club, report):
    club.ford()
    club.do("collect")
    columns = ("player", "opponents", "result", "score", "kills", "losses", "total_points", "strength")
    assert [tuple(map(row.get, columns)) for row in rows_of(report("csv"))] == [
        ("Ann", "Bob", "won", "2", "5", "1", "3", "75"),
        ("Bob", "Ann", "lost", "0", "0", "5", "0", "30"),
        ("Cat", "", "no game", "", "", "", "0", "80"),
        ("Dan", "", "no game", "", "", "", "0", "80"),
    ]


def test_users_text_stays_text(club, report):
    club.do('correct anns name="=<i>*x*"', "note <script>[a](b)")
    club.ford()
    club.do("collect")
    assert "<script>" not in report("html")
    assert "=&lt;i&gt;*x* (Ann) stood out" in report("html")
    assert r"&lt;script&gt;\[a\](b)" in report("md")
    assert rows_of(report("csv"))[0]["units"].startswith("'=<i>")


def test_a_battle_has_the_table_as_it_stood_before_it(club, report):
    club.do("result bob cat scores=3,1")
    club.ford()
    club.do("collect")
    assert "- Night 1: Bob beat Cat 3–1." in report("md", "ford")
    assert "| 1 | Bob | 1 | 1 | 0 | 0 | 3 | 3 |" in report("md", "ford")
    assert "The table before this battle" in report("html", "ford")


def test_a_battle_whose_campaign_is_gone_still_has_a_report(club, report, home):
    club.ford()
    (home / "spring.campaign").unlink()
    assert "Orders of battle" in report("md", "ford")
    assert "The story so far" not in report("md", "ford")
