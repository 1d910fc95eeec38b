"""The key that opens the battle in the host's own browser."""

import re
import stat
import sys
from pathlib import Path
from urllib.request import url2pathname

import pytest

from rules.seats.seat import Seat
from saves.disk.marks import save_id
from saves.library.invitations import all_invitations, hosting_folder
from saves.library.visits import visiting, visits
from tests.pages import Site, link_in
from tests.screen import tracker


@pytest.fixture
def started(monkeypatch):
    """What each browser was started with."""
    addresses = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("webbrowser.open", lambda address: addresses.append(address) or True)
    return addresses


def file_at(address):
    return Path(url2pathname(address.removeprefix("file://")))


def follow(address):
    """The server and the link that the file leads to."""
    found = re.search(r'href="(http://127\.0\.0\.1:(\d+)/[^"]+)"', file_at(address).read_text("utf-8"))
    return Site(found[2]), link_in(found[1])


async def seat_opened_by(address):
    site, link = follow(address)
    async with site.socket(link) as page:
        return page.state["view"]["seat"]


async def test_the_browser_gets_the_hosts_seat_by_a_private_file(hoth, started):
    async with tracker(hoth) as screen:
        await screen.press("&")
        assert await seat_opened_by(started[0]) == "referee"
        assert follow(started[0])[1].removeprefix("s/") not in started[0]
        assert sys.platform == "win32" or stat.S_IMODE(file_at(started[0]).stat().st_mode) == 0o600
    assert not any(all_invitations().values())
    assert [each for each in hosting_folder().iterdir() if each.suffix in (".visit", ".html")] == []


async def test_a_shared_keyboard_opens_the_side_to_play_and_never_the_referees_seat(warledger, hoth, started):
    warledger("do", hoth, "initiative first=rebels", "set referee=false")
    async with tracker(hoth) as screen:
        await screen.press("&")
        assert await seat_opened_by(started[0]) == "rebels"


@pytest.mark.skipif(sys.platform != "linux", reason="the others always have a desktop")
async def test_with_no_desktop_the_link_is_shown(hoth, started, monkeypatch):
    monkeypatch.delenv("DISPLAY")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    async with tracker(hoth) as screen:
        await screen.press("&")
        assert "http://127.0.0.1:" in screen.words("popup")
        await screen.press("tab")
        assert "█ ███ █" in screen.words("popup")
    assert started == []


async def test_a_guest_starts_no_browser_at_the_host(hoth, started):
    async with tracker(hoth, seat=Seat("rebels", remote=True)) as screen:
        await screen.press("&")
    assert started == []


async def test_the_link_works_on_another_server_until_its_maker_leaves(site, hoth):
    with visiting(save_id(hoth), Seat("rebels")) as link:
        assert (await site.submit(f"s/{link.secret}", "say Here"))["type"] != "refused"
    assert await site.submit(f"s/{link.secret}", "say Gone") is None


def test_a_link_that_a_crash_left_opens_nothing():
    with visiting("0" * 32, Seat()):
        (path,) = hosting_folder().glob("*.visit")
        left = path.read_bytes()
    path.write_bytes(left)
    assert visits() == []
