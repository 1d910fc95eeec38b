import csv
import json
import re
from html.parser import HTMLParser
from itertools import count
from types import SimpleNamespace

import pytest

from rules.games.registry import RULE_SETS
from tests.screen import tracker
from tracker.core.starting.examples import make_demo
from tracker.core.truth.history import History
from tracker.core.truth.statistics import statistics_of

NASTY = "</script><script>alert(1)</script> | *x* [a](b)"


@pytest.fixture
def fought(warledger, hoth):
    lines = ("initiative dice=20,1", "shoot alpha red range=3 shooters=4 dice=1,6,7,20", "overrule next")
    more = (
        'correct red name="=1+1"',
        f'correct gold name="{NASTY}"',
        f"note {NASTY}",
        "secret The ford is a trap",
    )
    assert warledger("do", "hoth", *lines, *more, "kill beta 3", "hide boss").err == ""
    return hoth


def report(warledger, tmp_path, ending, *more):
    assert warledger("report", "hoth", "-o", f"out.{ending}", "--overwrite", *more).status == 0
    return (tmp_path / f"out.{ending}").read_text("utf-8-sig")


def test_statistics_are_counted_from_the_steps(fought):
    with History.open(fought) as history:
        stats = statistics_of(history)
    assert [each["rebels"] for each in stats.strengths] == [150, 140, 140]
    assert [each["empire"] for each in stats.strengths] == [148, 148, 133]
    assert (stats.kills, stats.losses) == ({"alpha": 2}, {"red": 2, "beta": 3})
    luck = stats.luck["empire", 20]  # initiative, and four shots that needed 7
    assert (luck.dice, luck.pips, luck.made, luck.expected) == (5, 54, 2, pytest.approx(4 * 0.7))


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
    assert steps[2] == [2, 1, [[3, "Red", 8, 10, "", None]], [0], [3]]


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


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_every_rule_set_has_its_reports_and_pages(warledger, rules):
    save = make_demo(rules)
    assert [warledger("report", save, "-o", f"out.{ending}").status for ending in ("html", "md", "csv")] == [
        0
    ] * 3
    async with tracker(save) as screen:
        for keys, shown in (
            (["T"], "Points in play"),
            (["T", "tab", "tab"], "expected"),
            (["Y"], "Standings"),
            (["I"], "Note: "),
        ):
            await screen.press(*keys)
            assert shown in screen.words("popup")
            await screen.press("escape")


async def test_a_battle_left_for_weeks_opens_with_a_recap(fought, monkeypatch):
    monkeypatch.setattr("tracker.tui.battle.screen._RECAP_AFTER_SECONDS", -1)
    async with tracker(fought) as screen:
        assert all(
            part in screen.words("popup")
            for part in ("Round 2", "Empire 3, Rebels 2", "Roll initiative", "trap")
        )


async def test_following_a_unit_jumping_between_notes_and_branching(fought, warledger):
    async with tracker(fought, replay_at=0) as screen:
        await screen.press("j", "w", "right")
        assert ("REPLAY · step 8" in screen.text, "Initiative" in screen.words("log")) == (True, False)
        await screen.press("w", "{", "{")
        assert "REPLAY · step 6" in screen.text
        await screen.press("b", *"whatif", "enter")
        assert await screen.shows("saved · step 6")
        await screen.press("x", "u", "V")
        assert "was #7 Alpha loses" in screen.words("popup")
    assert [warledger.json("show", name)["step"] for name in ("hoth", "whatif")] == [9, 6]


async def test_the_next_battle_is_checked_on_screen_before_it_is_made(fought, warledger):
    warledger("do", "hoth", "end")
    async with tracker() as screen:
        await screen.pilot.press("c")
        assert await screen.shows("First phase")
        await screen.pilot.press(*"bespin", "enter")
        assert await screen.shows("5 figures; 1 battle, 0 killed, 3 lost")
        assert not fought.with_stem("bespin").exists()
        await screen.pilot.press("enter")
        assert await screen.shows("bespin · saved")


def test_a_slow_report_shows_its_progress_on_a_terminal(warledger, fought, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setattr("tracker.cli.progress.time", SimpleNamespace(monotonic=count().__next__))
    assert "100%" in warledger("report", "hoth", "-o", "slow.html").err


async def test_a_followed_units_log_keeps_up_with_new_and_undone_steps(hoth):
    async with tracker(hoth) as screen:
        await screen.press("x", "w", "x", "j", "x")
        assert re.findall(r"#\d+", screen.pane("log")) == ["#1", "#2"]
        await screen.press("u", "u", "x", "k", "x")
        assert re.findall(r"#\d+", screen.pane("log")) == ["#1", "#3"]
