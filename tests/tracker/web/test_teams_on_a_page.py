"""A partner's live page, in Chromium."""

import re

import pytest

from tracker.hosting.onlookers import Onlookers
from tracker.web.server import Pages

pytestmark = pytest.mark.slow


async def test_a_page_scores_by_team_and_whispers(warledger, ford, page):
    warledger("do", ford, "score bob 2")
    async with Pages(None, 500, Onlookers()).serving("127.0.0.1", 0) as port:
        link = re.search(r"/s/\S+", warledger("invite", ford, "ann", "--link").out)[0]
        await page.goto(f"http://127.0.0.1:{port}{link}")
        assert await page.locator(".score .name").all_inner_texts() == ["North 2", "South 0"]
        await page.get_by_label("Send to").select_option(label="To team")
        await page.get_by_label("Message").fill("Left flank")
        await page.get_by_role("button", name="Send").click()
        await page.get_by_text("ann (to team): Left flank").wait_for()
    assert warledger.json("log", ford, "--as", "cat")["chat"] == []
