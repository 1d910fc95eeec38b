"""A page under a hasty finger, and on a bad connection."""

import asyncio
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.forces import force
from tests.pages import Site
from tests.served import served

slow = pytest.mark.slow
# While `window.held` is a list, what the server sends waits in it, as on a bad connection.
HOLDING = """
WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    window.socket = this;
    this.addEventListener("message", event => {
      if (!window.held) return;
      window.held.push(event.data);
      event.stopImmediatePropagation();
    });
  }
}"""
RELEASE = """() => {
  const held = window.held;
  window.held = null;
  for (const data of held) window.socket.dispatchEvent(new MessageEvent("message", {data}));
}"""
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def do(warledger, hoth):
    """Runs commands from a seat's shell, in a battle with no referee where the Empire is to act."""
    warledger("do", hoth, "initiative first=empire", "set referee=false")

    def run(seat, *lines):
        assert warledger("do", hoth, "--as", seat, *lines).err == ""

    return run


def button(page, name):
    return page.get_by_role("button", name=name).first


async def middle_of(control):
    await control.tap(trial=True)  # which waits until it would take a tap
    box = await control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def type_message(page, text):
    await button(page, "Chat").tap()
    await page.get_by_label("Message").fill(text)


@pytest.mark.parametrize("is_answered_between", [True, pytest.param(False, marks=slow)])
async def test_a_double_tap_acts_once(site, hoth, page, warledger, is_answered_between):
    warledger("do", "hoth", "note One", "note Two", "note Three")
    await page.clock.install(time=0)
    await page.add_init_script(HOLDING)
    await site.visit(page, site.link("hoth", "referee"))
    point = await middle_of(button(page, "Undo"))
    await page.clock.pause_at(20)  # so the taps are quick by the page's clock, however slow the machine is
    await page.evaluate("isHeld => { window.held = isHeld ? [] : null; }", not is_answered_between)
    await page.touchscreen.tap(*point)
    if is_answered_between:
        await page.get_by_text("Taken back: Note: Three").wait_for()
    await page.clock.run_for(250)
    await page.touchscreen.tap(*point)
    if not is_answered_between:
        await page.evaluate(RELEASE)
    await page.clock.resume()
    await type_message(page, "Sent after both")
    await button(page, "Send").tap()
    await page.get_by_role("log").get_by_text("Sent after both").wait_for()
    assert warledger.json("show", "hoth")["step"] == 2


@slow
async def test_a_double_tap_on_send_says_it_once(site, hoth, page, warledger):
    await site.visit(page, site.link("hoth", "rebels"))
    await type_message(page, "Hello")
    await button(page, "Send").evaluate("send => { send.click(); send.click(); }")
    await expect(page.get_by_label("Message")).to_have_value("")
    await page.get_by_label("Message").fill("Bye")
    await button(page, "Send").tap()
    await page.get_by_role("log").get_by_text("Bye").wait_for()
    assert [each["text"] for each in warledger.json("log", "hoth")["chat"]] == ["Hello", "Bye"]


@slow
async def test_a_stale_page_does_not_agree_to_another_proposal(do, site, page, warledger):
    do("empire", "activate alpha", "propose undo")
    await page.add_init_script(HOLDING)
    await site.visit(page, site.link("hoth", "rebels"))
    point = await middle_of(button(page, "Agree"))
    await page.evaluate("window.held = []")
    do("empire", "decline", "propose end winner=empire")
    await page.touchscreen.tap(*point)
    await page.evaluate(RELEASE)
    await page.get_by_role("alert").get_by_text("The battle has moved on").wait_for()
    assert not warledger.json("show", "hoth")["over"]


async def test_a_harmless_command_from_a_stale_page_is_taken(do, site):
    async with site.socket(site.link("hoth", "rebels")) as page:
        do("empire", "activate alpha", "say Your turn soon")
        assert (await page.submit("kill red"))["step"] == 4


@slow
async def test_a_whisper_reaches_only_the_team(site, ford, page, warledger):
    await site.visit(page, site.link("ford", "ann"))
    await type_message(page, "Left flank")
    await button(page, "To my team only").tap()
    await button(page, "Send").tap()
    await page.get_by_role("log").get_by_text("Left flank").wait_for()
    assert [len(warledger.json("log", ford, "--as", side)["chat"]) for side in ("bob", "cat")] == [1, 0]


@slow
async def test_a_restart_of_the_server_is_shown_and_loses_nothing(hoth, page, warledger):
    with served() as server:
        site = Site(server.web, warledger)
        await site.visit(page, site.link("hoth", "rebels"))
        await type_message(page, "<b>Back</b>")
        server.process.kill()
    await page.get_by_role("alert").get_by_text("Not connected").wait_for()
    await expect(button(page, "Send")).to_be_disabled()
    warledger("do", "hoth", "note Meanwhile")
    with served(web=server.web):
        await button(page, "Send").tap()
        await page.get_by_role("log").get_by_text("<b>Back</b>").wait_for()
        await button(page, "Log").tap()
        await page.get_by_text("Note: Meanwhile").first.wait_for()


@slow
async def test_a_link_that_is_revoked_while_the_phone_sleeps_shows_nothing_when_it_wakes(
    site, hoth, page, warledger
):
    await page.add_init_script(HOLDING)
    await site.visit(page, site.link("hoth", "rebels"))
    await page.evaluate(SET_HIDDEN, True)
    await page.evaluate("socket.onclose = socket.onmessage = null")  # its connection dies unnoticed
    warledger("uninvite", "hoth", "rebels")
    await page.evaluate(SET_HIDDEN, False)
    await page.get_by_text("may have been revoked").wait_for(
        timeout=15_000
    )  # sooner than a missed beat would
    assert "Gold" not in await page.content()


@slow
async def test_ten_tabs_of_one_browser_all_keep_up(site, hoth, browser):
    """A browser has only six HTTP connections to a server."""
    context, link = await browser.new_context(), site.link("hoth", "rebels")
    tabs = [await context.new_page() for _ in range(10)]
    for tab in tabs:
        await site.visit(tab, link)
        await button(tab, "Chat").tap()
    await tabs[-1].get_by_label("Message").fill("From the tenth")
    await button(tabs[-1], "Send").tap()
    await asyncio.gather(*(tab.get_by_role("log").get_by_text("From the tenth").wait_for() for tab in tabs))


@slow
async def test_any_id_and_any_name_are_shown_as_they_are(site, page, warledger):
    ids = ("501", "__proto__", "constructor", "7")
    Path("a.toml").write_text(force("empire", alpha="trooper = 10"))
    Path("b.toml").write_text(force("rebels", **dict.fromkeys(ids, "trooper = 10")))
    assert warledger("new", "ford", "--force=a.toml", "--force=b.toml", "--overrule").err == ""
    assert warledger("do", "ford", "hide __proto__", "hide constructor").err == ""
    await site.visit(page, site.link("ford", "empire"))
    lines = ("reveal __proto__", "reveal constructor", "kill __proto__ 3", 'correct 501 name="<img src=x>"')
    assert warledger("do", "ford", *lines).err == ""
    for name in ("__Proto__", "Constructor", "7", "<img src=x>"):
        await button(page, f"Open the card of {name}").wait_for()
    await button(page, "Open the card of __Proto__").tap()
    await expect(page.get_by_role("dialog")).to_contain_text("7/10")
    assert await page.locator("img").count() == 0
