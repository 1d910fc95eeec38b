"""A club's data folder as release 0.2 wrote it: a season in mid-night, a proposal open, members and links.

These files stand for users' own. Never regenerate one: a failure here needs a migration.
"""

import json
import shutil
from pathlib import Path

import aiohttp
import asyncssh
import pytest

from tests.pages import Site
from tests.saves.comparing import contains
from tests.served import served

FROZEN = Path(__file__).with_name("frozen") / "club"
# The secrets that were printed when the folder was made. They open nothing else.
PASSPHRASES = {"bob": "r7qkh-4b95j-qw4ap-3skk9", "ruth": "4b5jd-hdrp4-w6a6d-gukm9"}
BOBS_LIST = "/m/iFLgcNuPBt4XiqpeeMnLE2hKrv3K6zj1"
BOBS_SEAT = "/s/AOykWK3_Ebc6roM2ecJwp4oJWD1hzRBT"
SPECTATORS_SEAT = "/s/2S06UJi3pN1pJH2VzSfp83enMcrhdhpK"


@pytest.fixture(autouse=True)
def club(home):
    shutil.copytree(FROZEN / "data", home)


def expected(name):
    return (FROZEN / "expected" / name).read_text("utf-8")


@pytest.mark.parametrize("name", ["spring", "ford", "mill", "weir", "duel"])
def test_each_save_opens_whole(warledger, name):
    assert contains(warledger.json("show", name), json.loads(expected(f"{name}.json")))
    assert warledger("log", name, "--full").out == expected(f"{name}.log")
    assert warledger("verify", name).status == 0


def test_a_seats_json_and_the_logs_are_unchanged(warledger):
    assert contains(warledger.json("show", "duel", "--as", "ann"), json.loads(expected("duel-as-ann.json")))
    assert contains(warledger.json("log", "duel"), json.loads(expected("duel-log.json")))


def test_the_night_is_played_to_its_end(warledger):
    warledger("do", "weir", "end winner=bob")
    assert warledger("do", "spring", "collect", "fight ann cat").err == ""
    points = {row["side"]: row["points"] for row in warledger.json("show", "spring")["table"]}
    assert points == {"dan": 6, "ann": 3, "bob": 3, "cat": 0}


def test_the_open_proposal_takes_back_the_shot_that_it_meant(warledger):
    assert warledger("do", "duel", "--as", "bob", "accept").err == ""
    assert warledger.json("show", "duel")["step"] == 7


async def seen_at(server, path):
    """What a browser is sent, once it has followed the link to where the server points it."""
    site = Site(server.web)
    async with aiohttp.ClientSession() as client, client.get(site.address + path[1:]) as page:
        assert page.url.path == "/"
        return await site.seen_by(page.real_url.fragment)


async def test_members_and_links_still_open_their_seats():
    with served() as server:
        assert "weir" in await seen_at(server, BOBS_LIST)
        assert "Bob-Hero" in await seen_at(server, BOBS_SEAT)
        assert "Anns" in await seen_at(server, SPECTATORS_SEAT)
        assert "Bob-Hero" not in await seen_at(server, SPECTATORS_SEAT)
        for name, seat in (("bob", "bob"), ("ruth", "referee")):
            login = {
                "username": name,
                "password": PASSPHRASES[name],
                "known_hosts": None,
                "client_keys": None,
            }
            async with asyncssh.connect("127.0.0.1", int(server.port), config=None, **login) as connection:
                status = json.loads((await connection.run("status --json")).stdout)
            assert [(each["name"], each["seat"]) for each in status["campaigns"]] == [("spring", seat)]
