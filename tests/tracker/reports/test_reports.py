import csv
import json
import re
from html.parser import HTMLParser
from itertools import count
from types import SimpleNamespace

import pytest

from rules.seats.seat import Seat
from tests.tracker.samples import NASTY
from tracker.core.opening import open_save
from tracker.core.truth.history import History
from tracker.core.truth.statistics import statistics_of


def report(warledger, tmp_path, ending, *more):
    assert warledger("report", "hoth", "-o", f"out.{ending}", "--overwrite", *more).status == 0
    return (tmp_path / f"out.{ending}").read_text("utf-8-sig")


def test_statistics_are_counted_from_the_steps(fought):
    with History.open(fought) as history:
        stats = statistics_of(history)
    assert [each["rebels"] for each in stats.strengths] == [150, 140, 140]
    assert [each["empire"] for each in stats.strengths] == [148, 148, 133]
    assert stats.kills == {"alpha": 2}
    assert stats.losses == {"red": 2, "beta": 3}
    luck = stats.luck["empire", 20]  # initiative, and four shots that needed 7
    assert luck.dice == 5
    assert luck.pips == 54
    assert luck.made == 2
    assert luck.expected == pytest.approx(4 * 0.7)


def test_the_page_is_self_contained_and_users_text_is_text(warledger, fought, tmp_path):
    page = report(warledger, tmp_path, "html")
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(page)
    assert [tag for tag, _ in tags].count("script") == 2
    assert not any("src" in attributes or attributes.get("href", "#")[0] != "#" for _, attributes in tags)
    assert f"Note: {NASTY}" in texts
    steps = json.loads(re.search(r'id="data">(.*?)</script>', page)[1])["steps"]
    assert steps[2] == [2, 1, [[3, "Red", 8, 10, False, "", None]], None]


def test_markdown_and_csv_keep_it_text_too(warledger, fought, tmp_path):
    markdown = report(warledger, tmp_path, "md")
    assert "<script" not in markdown
    assert r"&lt;/script&gt; \| \*x\* \[a\](b)" in markdown
    rows = list(csv.DictReader(report(warledger, tmp_path, "CSV").splitlines()))
    assert [(row["name"], row["alive"]) for row in rows if row["unit"] == "red"] == [("'=1+1", "8")]
    assert f"Note: {NASTY}" in [row["text"] for row in rows]


@pytest.mark.parametrize("ending", ["html", "md", "csv"])
def test_a_sides_report_leaves_out_what_it_may_not_know(warledger, fought, tmp_path, ending):
    assert re.findall("(?i)boss|trap", report(warledger, tmp_path, ending))
    assert not re.findall("(?i)boss|trap", report(warledger, tmp_path, ending, "--as", "rebels"))


def test_nothing_is_overwritten_unasked(warledger, hoth, tmp_path):
    (tmp_path / "mine.md").write_text("mine")
    assert [warledger("report", "hoth", "-o", name).status for name in ("mine.md", "out.pdf")] == [2, 2]
    assert (tmp_path / "mine.md").read_text() == "mine"


def test_a_slow_report_shows_its_progress_on_a_terminal(warledger, fought, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setattr("tracker.cli.progress.time", SimpleNamespace(monotonic=count().__next__))
    assert "100%" in warledger("report", "hoth", "-o", "slow.html").err


@pytest.mark.parametrize("ending", ["html", "md"])
def test_a_player_is_named_once_and_not_on_every_line(warledger, hoth, tmp_path, ending):
    with open_save(hoth) as battle:
        battle.run("initiative first=empire")
    with open_save(hoth, Seat("empire", name="ann")) as battle:
        battle.run("shoot alpha red range=3")
    text = report(warledger, tmp_path, ending)
    assert "Played by ann" in text
    assert "empire/ann" not in text
