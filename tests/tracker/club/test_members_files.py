"""Which file, and which seat in it, a member or a link reaches."""

import json
import shutil
import time

import pytest

from rules.state.errors import WarledgerError
from saves.library.members import Members
from tests.pages import Site, link_in
from tests.served import call, make_key, served
from tracker.club.seats import find_place, places_of, require_seat, sit, summaries
from tracker.core.truth.history import History

FORCES = ("--force=empire.toml", "--force=rebels.toml")


@pytest.fixture(autouse=True)
def ann(warledger, hoth):
    """A member who referees wherever she has no other seat."""
    warledger("member", "add", "ann", "--referee", "--key", make_key("ann"))


def seats():
    return {place.name: place.seat.id for place in places_of(Members().named("ann"))}


def opened(name):
    member = Members().named("ann")
    return sit(member, find_place(member, name))


def step_of(path):
    with History.open(path) as history:
        return history.step


async def test_with_the_server_on_a_copy_is_not_served_and_a_rename_is_followed(warledger, hoth):
    warledger("invite", "hoth", "rebels", "--member", "ann")
    link = link_in(warledger("invite", "hoth", "rebels", "--link").out)
    before = hoth.read_bytes()
    with served() as server:
        backup = shutil.copy(hoth, hoth.with_stem("hoth-backup"))
        assert [each["name"] for each in json.loads(call("ann", server, "status --json")[1])["battles"]] == [
            "hoth"
        ]
        assert (await Site(server.web).submit(link, "kill red"))["type"] == "done"
        weir = hoth.rename(hoth.with_stem("weir"))
        assert (await Site(server.web).submit(link, "kill red"))["type"] == "done"
        assert call("ann", server, "do weir kill red")[0] == 0
        assert step_of(weir) == 3
        weir.unlink()
        assert await Site(server.web).submit(link, "kill red") is None
    assert backup.read_bytes() == before


async def test_an_open_page_follows_a_rename_and_not_a_copy_under_the_old_name(warledger, hoth):
    link = link_in(warledger("invite", "hoth", "rebels", "--link").out)
    with served() as server:
        async with Site(server.web).socket(link) as page:
            weir = hoth.rename(hoth.with_stem("weir"))
            warledger("do", "weir", "kill red")
            shutil.copy(weir, hoth)
            warledger("do", "weir", "kill red")
            await page.until_step(2)
            await page.submit("kill red")
    assert [step_of(weir), step_of(hoth)] == [3, 1]


async def test_the_server_of_one_battle_follows_a_rename(warledger, hoth):
    warledger("invite", "hoth", "rebels", "--key", make_key("rebels"))
    link = link_in(warledger("invite", "hoth", "rebels", "--link").out)
    with served("hoth") as server:
        shutil.copy(hoth, hoth.with_stem("backup"))
        weir = hoth.rename(hoth.with_stem("weir"))
        call("rebels", server, "kill red")
        await Site(server.web).submit(link, "kill red")
    assert step_of(weir) == 2


def test_the_computer_plays_in_the_original_alone(warledger, home):
    warledger("new", "mill", *FORCES, "--scenario=crossroads")
    warledger("do", "mill", "computer empire", "computer rebels")
    backup = shutil.copy(home / "mill.battle", home / "mill-backup.battle")
    with served():
        deadline = time.monotonic() + 60
        while step_of(home / "mill.battle") < 4 and time.monotonic() < deadline:
            time.sleep(0.1)
    assert step_of(home / "mill.battle") >= 4
    assert step_of(backup) == 2


def test_a_copied_campaign_is_not_served(warledger, home):
    warledger("new", "spring", "--campaign", *FORCES)
    warledger("invite", "spring", "rebels", "--member", "ann")
    shutil.copy(home / "spring.campaign", home / "spare.campaign")
    warledger("do", "spring", "fight empire rebels name=ford")
    warledger("do", "spare", "note x")
    assert seats() == {"hoth": "referee", "spring": "rebels", "ford": "rebels"}


@pytest.mark.parametrize("how", [["--member", "ann"], ["--link"], []])
def test_inviting_to_a_copy_is_refused(warledger, hoth, how):
    shutil.copy(hoth, hoth.with_stem("backup"))
    assert "backup.battle is a copy of hoth" in warledger("invite", "backup", "rebels", *how).err


def test_inviting_to_a_copy_puts_it_in_the_place_of_an_original_that_is_gone(warledger, hoth):
    shutil.copy(hoth, hoth.with_stem("backup"))
    warledger("invite", "hoth", "rebels", "--member", "ann")
    assert seats() == {"hoth": "rebels"}
    hoth.unlink()
    assert seats() == {}
    warledger("invite", "backup", "spectator", "--link")
    assert seats() == {"backup": "rebels"}


def test_the_exact_name_wins_and_one_that_fits_two_is_refused(warledger, home):
    for name in ("Ford", "ford"):
        if warledger("new", name, *FORCES).status:
            pytest.skip("this file system ignores letter case")
    member = Members().named("ann")
    assert [find_place(member, name).name for name in ("Ford", "ford", "HOTH")] == ["Ford", "ford", "hoth"]
    with pytest.raises(WarledgerError, match=r"fits Ford\.battle and ford\.battle"):
        find_place(member, "FORD")


def test_a_place_is_not_taken_in_another_battle_that_has_come_under_its_name(warledger, hoth):
    member = Members().named("ann")
    place = find_place(member, "hoth")
    warledger("new", "endor", *FORCES)
    hoth.with_stem("endor").replace(hoth)
    with pytest.raises(WarledgerError, match="another battle"):
        sit(member, place)


def test_the_lobby_notices_a_save_replaced_by_one_of_the_same_size(warledger, hoth):
    other = shutil.copy(hoth, "other.battle")
    warledger("do", "hoth", "end winner=empire")
    warledger("do", other, "end winner=rebels")
    assert "Empire" in summaries(places_of(Members().named("ann")))[0].situation
    shutil.move(other, hoth)
    assert "Rebels" in summaries(places_of(Members().named("ann")))[0].situation


def test_one_who_has_played_referees_only_by_invitation(warledger):
    warledger("invite", "hoth", "rebels", "--member", "ann")
    assert "only if invited" in warledger("uninvite", "hoth", "rebels").out
    assert seats() == {}
    warledger("invite", "hoth", "spectator", "--member", "everyone")
    assert seats() == {"hoth": "spectator"}
    warledger("invite", "hoth", "referee", "--member", "ann")
    assert seats() == {"hoth": "referee"}


@pytest.mark.parametrize(
    "calls",
    [
        [("invite", "hoth", "spectator", "--member", "ann"), ("uninvite", "hoth", "spectator")],
        [("member", "remove", "ann"), ("member", "add", "ann", "--referee")],
    ],
)
def test_nor_does_a_detour_make_her_the_referee(warledger, calls):
    warledger("invite", "hoth", "rebels", "--member", "ann")
    for each in calls:
        warledger(*each)
    assert seats() == {}


def test_one_who_has_only_watched_goes_back_to_refereeing(warledger):
    warledger("invite", "hoth", "spectator", "--member", "ann")
    warledger("uninvite", "hoth", "spectator")
    assert seats() == {"hoth": "referee"}


def test_a_link_in_her_name_counts_as_playing(warledger):
    place = find_place(Members().named("ann"), "hoth")
    warledger("invite", "hoth", "rebels", "--link", "--name", "Ann")
    with pytest.raises(WarledgerError, match="no longer have a seat"):
        require_seat("ann", place)


def test_her_steps_show_that_she_has_played_in_a_branch_and_where_no_invitation_is_left(warledger, home):
    warledger("invite", "hoth", "rebels", "--member", "ann")
    with opened("hoth") as ledger:
        ledger.run("kill red")
    warledger("branch", "hoth", "what-if")
    for file in (home / "hosting").glob("?" * 32 + ".json"):
        file.unlink()
    assert seats() == {}


@pytest.mark.parametrize("making", [("branch", "hoth", "other"), ("new", "other", "--after", "hoth")])
def test_a_branch_or_a_sequel_does_not_show_her_the_secrets_of_her_battle(warledger, making):
    warledger("invite", "hoth", "rebels", "--member", "ann")
    warledger("do", "hoth", "hide boss", "end")
    assert warledger(*making).status == 0
    assert seats() == {"hoth": "rebels"}


def test_invitations_that_cannot_be_read_do_not_make_her_the_referee(warledger, home):
    warledger("invite", "hoth", "rebels", "--member", "ann")
    next((home / "hosting").glob("?" * 32 + ".json")).write_text("{")
    assert seats() == {}


@pytest.mark.parametrize("leaving", [("uninvite", "spring", "rebels"), ("do", "spring", "cancel ford")])
def test_one_who_has_played_through_a_campaign_does_not_referee_that_battle(warledger, leaving):
    warledger("new", "spring", "--campaign", *FORCES)
    warledger("invite", "spring", "rebels", "--member", "ann")
    warledger("do", "spring", "fight empire rebels name=ford")
    warledger(*leaving)
    assert [name for name, seat in seats().items() if seat == "referee"] == ["hoth"]


def test_a_campaign_is_no_way_round_to_the_secrets_of_her_battle(warledger, home):
    warledger("new", "spring", "--campaign", *FORCES)
    warledger("do", "spring", "fight empire rebels name=ford")
    warledger("invite", "ford", "rebels", "--member", "ann")
    assert "spring" not in seats()
    warledger("invite", "spring", "referee", "--member", "ann")
    with opened("spring") as campaign:
        with campaign.open_battle(home / "ford.battle") as battle:
            assert battle.seat.id == "rebels"
        warledger("uninvite", "ford", "rebels")
        with pytest.raises(WarledgerError, match="no seat in ford"):
            campaign.open_battle(home / "ford.battle")
