"""A member's own page, and a season's. Each player has ten troopers at 5 points, and a hero at 30."""

from base64 import b64encode
from pathlib import Path

import pytest
from msgspec import json

from rules.games.registry import RULE_SETS
from rules.seats.seat import Seat
from rules.state import limits
from saves.disk.marks import save_id
from saves.library.forces import load_force
from tests.forces import EMPIRE, force
from tests.pages import link_in
from tests.tracker.core.season import Club
from tests.tracker.core.test_twins import stopped_clock  # noqa: F401
from tests.tracker.importing.samples import FORGE_TEXT
from tracker.core.opening import open_save
from tracker.core.starting.examples import example_forces
from tracker.core.starting.new_save import Terms, new_campaign
from tracker.web.asks import season
from tracker.web.state import state_of

PART = 21_000


@pytest.fixture
def links(warledger):
    for name in ("ann", "bob"):
        warledger("member", "add", name)
    return {name: link_in(warledger("member", "link", name).out) for name in ("ann", "bob")}


@pytest.fixture
def spring(warledger, links):
    club = Club(warledger).start("--set", "income=60", "--pack", "salt-basin")
    for name in links:
        warledger("invite", "spring", name, "--member", name)
    return club


async def upload(page, name, data, *, may_replace=False):
    for start in range(0, len(data), PART):
        part = b64encode(data[start : start + PART]).decode()
        if (reply := await page.ask("upload_part", upload="one", start=start, data=part))["problem"]:
            return reply
    return await page.ask(
        "keep_army", upload="one", size=len(data), name=name, rules="", may_replace=may_replace
    )


async def test_a_challenge_becomes_a_battle_on_both_pages(site, links):
    async with site.socket(links["ann"]) as ann, site.socket(links["bob"]) as bob:
        assert bob.state["view"]["online"] == ["ann"]
        for page in (ann, bob):
            await upload(page, "Mine", EMPIRE.encode())
        await ann.ask("make_challenge", rival="bob", scenario="crossroads", army="mine", spectators=False)
        await bob.until(lambda: bob.state["view"]["challenges"])
        battle = (await bob.ask("accept_challenge", rival="ann", army="mine"))["answer"]
        await ann.until(lambda: ann.state["view"]["battles"])
        assert [(each["id"], each["seat"]) for each in ann.state["view"]["battles"]] == [(battle, "ann")]


async def test_withdrawing_a_challenge_leaves_the_rivals_own(site, links):
    async with site.socket(links["ann"]) as ann, site.socket(links["bob"]) as bob:
        for page, rival in ((ann, "bob"), (bob, "ann")):
            await upload(page, "Mine", EMPIRE.encode())
            await page.ask(
                "make_challenge", rival=rival, scenario="crossroads", army="mine", spectators=False
            )
        await ann.ask("drop_challenge", rival="bob", is_yours=True)
        assert [each["is_yours"] for each in ann.state["view"]["challenges"]] == [False]


async def test_an_upload_may_be_larger_than_a_message_and_replaces_nothing_unasked(site, links):
    async with site.socket(links["ann"]) as ann:
        await upload(ann, "Mine", (EMPIRE + "# a long note\n" * 5000).encode())
        assert ann.state["view"]["armies"]["mine"]["summary"] == "3 units, 21 figures, 148 points"
        assert "You have an army called" in (await upload(ann, "mine", FORGE_TEXT.encode()))["problem"]
        await upload(ann, "mine", FORGE_TEXT.encode(), may_replace=True)
        assert ann.state["view"]["armies"]["mine"]["summary"] == "2 units, 11 figures, 215 points"


async def test_an_upload_that_is_too_large_or_has_a_gap_is_refused(site, links, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 2 * PART)
    async with site.socket(links["ann"]) as ann:
        assert "over the limit" in (await upload(ann, "big", b"x" * (2 * PART + 1)))["problem"]
        assert "interrupted" in (await ann.ask("upload_part", upload="one", start=9, data=""))["problem"]


async def test_a_failed_write_names_none_of_the_hosts_paths(site, links, home):
    (home / "hosting" / "armies").write_text("a file, where a folder is needed")
    async with site.socket(links["ann"]) as ann:
        problem = (await upload(ann, "Mine", EMPIRE.encode()))["problem"]
    assert problem
    assert str(home) not in problem


async def test_a_new_link_closes_her_old_page(site, links, warledger):
    async with site.socket(links["ann"]) as ann:
        warledger("member", "link", "ann")
        await ann.until(lambda: ann.closed)
        assert ann.closed["is_for_good"]


async def test_a_season_follows_its_battles_files(site, spring, links, home, monkeypatch):
    monkeypatch.setattr("tracker.web.watching._OTHER_FILES_SECONDS", 0)
    spring.do("fight ann bob name=ford")
    async with site.socket(f"{links['ann']}/{save_id(home / 'spring.campaign')}") as ann:
        assert not ann.state["view"]["fixtures"]["ford"]["over"]
        spring.do("end winner=ann", save="ford")
        await ann.until(lambda: ann.state["view"]["fixtures"]["ford"]["over"])


async def test_a_seasons_referee_opens_its_battles_until_she_plays_in_one(
    site, spring, links, warledger, home
):
    spring.do("fight cat dan name=ford")
    warledger("member", "add", "eve")
    warledger("invite", "spring", "referee", "--member", "eve")
    eve, ford = link_in(warledger("member", "link", "eve").out), save_id(home / "ford.battle")
    async with site.socket(f"{links['ann']}/{ford}") as ann, site.socket(f"{eve}/{ford}") as page:
        assert "no seat" in ann.closed["reason"]
        assert page.state["is_referee"]
        warledger("invite", "ford", "cat", "--member", "eve")
        await page.until(lambda: page.closed)


def test_a_player_is_told_her_next_game(spring, home):
    def told():
        with open_save(home / "spring.campaign", Seat("ann", remote=True)) as opened:
            return opened.own_games().text

    assert told().startswith("The suggested game is against Bob")
    spring.do("away ann")
    assert told() == "You are away, so you are not being paired."
    spring.do("back ann", "fight ann+cat bob+dan")
    assert told() == "Your game is against Bob & Dan."
    spring.do("forfeit bob")
    assert told() == "You have played your game of night 1."


def test_a_referee_from_afar_is_not_offered_the_hosts_commands(spring, home):
    with open_save(home / "spring.campaign", Seat("referee", remote=True)) as opened:
        assert {"fight", "serve", "invite", "keep"} & opened.commands.keys() == {"fight"}


def test_the_shop_sells_a_unit_as_it_was_when_new(spring, home):
    spring.do("pay ann 50", "kill anns 4", "overrule promote anns attack=+1")
    with open_save(home / "spring.campaign", Seat("ann", remote=True)) as opened:
        shop = opened.shop("ann")
        assert [(each.like, each.figures, each.points) for each in shop.wares()] == [
            ("anns", "10 × Trooper", 50)
        ]
        opened.run(shop.line_for("anns"))
        assert opened.view_at(opened.step).armies["ann"].treasury == 0


@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_ware_costs_what_the_shop_says(rules):
    forces, path = list(map(load_force, example_forces(rules))), Path("spring.campaign")
    new_campaign(Terms(forces)).write(path)
    side = forces[0].side
    with open_save(path) as referee, open_save(path, Seat(side, remote=True)) as opened:
        wares = opened.shop(side).wares()
        referee.run(f"pay {side} {sum(ware.points for ware in wares) + 1}")
        for ware in wares:
            opened.run(opened.shop(side).line_for(ware.like))
        assert wares
        assert opened.view_at(opened.step).armies[side].treasury == 1


def test_a_rivals_page_is_the_same_whatever_unit_is_hidden(warledger):
    given = []
    for secret in ("scout = 8", "trooper = 9"):
        folder = Path(secret.split()[0])
        folder.mkdir()
        (folder / "ann.toml").write_text(force("ann", anns="trooper = 10"))
        (folder / "bob.toml").write_text(force("bob", bobs="militia = 10", spies=secret))
        path = folder / "spring.campaign"
        new_campaign(Terms([load_force(folder / f"{side}.toml") for side in ("ann", "bob")])).write(path)
        warledger("do", path, "hide spies", "result ann bob winner=ann losses=spies:2")
        with open_save(path, Seat("ann", remote=True)) as opened:
            asks = (season.ReadNews(), season.ListWares("ann"), season.ListWares("bob"), season.ReadReport())
            given.append(json.encode([state_of(opened), *(each.answer(opened) for each in asks)]))
    assert given[0] == given[1]


async def tap(page, name, role="button"):
    await page.get_by_role(role, name=name).last.tap()


@pytest.mark.slow
async def test_two_members_play_a_night_by_touch(site, spring, links, browser):
    spring.do("fight ann bob")
    ann, bob = await browser.new_page(), await browser.new_page()
    await site.visit(ann, links["ann"])
    await site.visit(bob, links["bob"])
    await tap(ann, "Spring", "link")
    for name in (
        "Enter a paper result",
        "Ann won",
        "One more lost from Anns",
        "One more lost from Anns",
        "Send it",
    ):
        await tap(ann, name)
    await tap(bob, "Confirm a result", "link")
    for name in ("Add losses", "One more lost from Bobs", "Confirm"):
        await tap(bob, name)
    await bob.get_by_text("You have played your game of night 1.").wait_for()
    for name in ("Army", "Refill for 10"):
        await tap(ann, name)
    await ann.locator(".confirm").tap()
    await ann.get_by_text("10/10").wait_for()
    assert [each["treasury"] for each in spring["sides"]] == [50, 60, 0, 0]
    assert spring.unit("bobs", "losses") == (1,)


@pytest.mark.slow
async def test_a_report_is_read_in_a_frame_and_back_leads_home(site, spring, links, page):
    spring.ford()
    await site.visit(page, links["ann"])
    await tap(page, "Report", "link")
    heading = page.frame_locator("iframe").locator("h1")
    assert "ford" in (await heading.inner_text()).lower()
    assert await heading.evaluate("() => origin") == "null"
    await page.go_back()
    await page.get_by_text("Ann at the club").wait_for()


@pytest.mark.slow
async def test_a_referees_link_pairs_the_sides(site, spring, page):
    await site.visit(page, site.link("spring", "referee"))
    for name in ("Pair the sides", "Bob", "Cat", "Start these games"):
        await tap(page, name)
    await page.get_by_role("button", name="Enter a paper result").nth(1).wait_for()
    assert sorted(sorted(each["sides"]) for each in spring["battles"]) == [["ann", "cat"], ["bob", "dan"]]
