"""One Chromium for each test process, which Playwright connects to from each test's own event loop."""

import re
import subprocess
from contextlib import asynccontextmanager, contextmanager

from screenshots.browser import installed_browser

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
_FLAGS = (
    "--headless",
    "--no-sandbox",  # which root can't have
    "--no-first-run",
    "--no-proxy-server",
    "--no-startup-window",
    "--hide-scrollbars",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-extensions",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton",  # each starts a process
    "--disable-gpu",
    "--password-store=basic",
    "--use-mock-keychain",
    "--remote-debugging-port=0",
)


class Browser:
    def __init__(self, browser):
        self._browser, self.errors = browser, []

    async def new_context(self, **options):
        """A phone, unless Playwright's options say otherwise. Its pages are its tabs."""
        context = await self._browser.new_context(**PHONE | options)
        context.set_default_timeout(20_000)
        context.on("weberror", lambda thrown: self.errors.append(thrown.error.stack or str(thrown.error)))
        return context

    async def new_page(self, **options):
        return await (await self.new_context(**options)).new_page()


@contextmanager
def running_chromium(folder):
    command = [installed_browser() or _downloaded_chromium(), *_FLAGS, f"--user-data-dir={folder}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            while not (address := re.search(r"ws://\S+", said)):
                line = process.stderr.readline()
                assert line, f"Chromium did not start: {said}"
                said += line
            process.stderr.close()
            yield address[0]
        finally:
            process.terminate()


@asynccontextmanager
async def connected_to(address):
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.connect_over_cdp(address)
        try:
            yield Browser(browser)
        finally:
            await browser.close()  # which closes only this connection's pages


def _downloaded_chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return playwright.chromium.executable_path
