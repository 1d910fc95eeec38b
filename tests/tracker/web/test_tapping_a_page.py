"""A live page under a finger, in Chromium at a phone's width."""

import asyncio
import re

import pytest

from tracker.hosting.onlookers import Onlookers
from tracker.web.server import Pages

pytestmark = pytest.mark.slow
CASUALTY = "button[data-line='kill red']"
NO_UPDATES = "EventSource = class { addEventListener() {} close() {} }"
NOTING_UPDATES = """
EventSource = class extends EventSource {
  constructor(address) {
    super(address);
    this.addEventListener("message", event => { window.stepReceived = JSON.parse(event.data).step; });
  }
}"""


@pytest.fixture
def do(warledger, hoth):
    """Runs commands from a seat's shell, in a battle with no referee where the Empire is to act."""
    warledger("do", hoth, "initiative first=empire", "set referee=false")

    def run(seat, *lines):
        assert warledger("do", hoth, "--as", seat, *lines).err == ""

    return run


@pytest.fixture
async def visit(warledger, hoth, page):
    """Opens a seat's page. One that is not `live` gets no updates, as on a bad connection."""
    async with Pages(None, 500, Onlookers()).serving("127.0.0.1", 0) as port:

        async def open_page(seat, *, live=True):
            link = re.search(r"/s/\S+", warledger("invite", "hoth", seat, "--link").out)[0]
            await page.add_init_script(NOTING_UPDATES if live else NO_UPDATES)
            await page.goto(f"http://127.0.0.1:{port}{link}")

        yield open_page


async def middle_of(page, selector):
    await page.locator(selector).scroll_into_view_if_needed()
    box = await page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def tap_at(page, point):
    """Taps a point of the screen, and returns the server's answer."""
    async with page.expect_response("**/do") as response:
        await page.touchscreen.tap(*point)
    return await (await response.value).json()


async def tap(page, selector):
    async with page.expect_response("**/do") as response:
        await page.tap(selector)
    return await (await response.value).json()


async def stop_the_clock(page):
    """Makes two taps quick by the page's clock, however slow the machine is."""
    await page.clock.install(time=0)
    await page.clock.pause_at(1000)


@pytest.mark.parametrize(
    ("seat", "selector"), [("rebels", CASUALTY), ("empire", "button[data-line='activate alpha']")]
)
async def test_a_double_tap_acts_once_though_the_server_answers_between(
    do, visit, page, warledger, seat, selector
):
    await stop_the_clock(page)
    await visit(seat)
    await page.clock.run_for(10)  # it connects
    point = await middle_of(page, selector)
    await tap_at(page, point)
    async with asyncio.timeout(30):
        while await page.evaluate("window.stepReceived") != 3:
            await asyncio.sleep(0.05)
    await page.clock.run_for(300)
    assert (await tap_at(page, point))["is_repeat"]
    assert warledger.json("show", "hoth")["step"] == 3


async def test_two_taps_with_a_look_between_act_twice(do, visit, page):
    await visit("rebels")
    for left in (9, 8):
        await page.tap(CASUALTY)
        await page.wait_for_selector(f".line:has({CASUALTY}) >> text={left}/10")


async def test_a_double_tap_on_send_says_it_once(do, visit, page):
    await visit("rebels")
    await page.fill("#say input", "Hello")
    async with page.expect_response("**/do"):
        await page.evaluate("[1, 2].forEach(() => document.querySelector('#say button').click())")
    await page.wait_for_selector("text=rebels: Hello")
    await page.fill("#say input", "Bye")
    await page.tap("text=Send")
    await page.wait_for_selector("text=rebels: Bye")
    assert await page.locator("#messages p").all_inner_texts() == ["rebels: Hello", "rebels: Bye"]


async def test_a_stale_accept_does_not_accept_another_proposal(do, visit, page, warledger):
    do("empire", "activate alpha", "propose undo")
    await visit("rebels", live=False)
    do("empire", "decline", "propose end winner=empire")
    await page.tap("text=Accept: undo")
    await page.wait_for_selector("#problem >> text=The battle has moved on")
    assert not warledger.json("show", "hoth")["over"]


async def test_a_proposal_that_has_only_just_appeared_cannot_be_tapped(do, visit, page):
    do("empire", "activate alpha", "propose undo")
    await stop_the_clock(page)
    await visit("rebels")
    await page.clock.run_for(10)
    do("empire", "decline", "propose end winner=empire")
    accept = page.locator("text=Accept: end")
    assert await accept.is_disabled()
    await page.clock.run_for(600)
    assert await accept.is_enabled()


async def test_a_harmless_stale_tap_is_taken(do, visit, page):
    await visit("rebels", live=False)
    do("empire", "activate alpha", "say Your turn soon")
    assert (await tap(page, CASUALTY))["step"] == 4


async def test_a_refusal_gives_its_reason_and_a_way_out(do, visit, page, warledger):
    await visit("empire", live=False)
    do("empire", "activate beta", "activate boss", "done")
    refusal = await tap(page, "button[data-line='activate alpha']")
    await page.wait_for_selector("#way-out")
    assert await page.inner_text("#reason") == refusal["reason"]
    await tap(page, "#way-out")
    assert warledger.json("show", "hoth")["proposal"]["line"] == "overrule activate alpha"


async def test_a_spectator_has_no_button_but_send(do, visit, page):
    await visit("spectator")
    assert await page.locator("button:visible").all_inner_texts() == ["Send"]
