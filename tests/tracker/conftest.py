import pytest

from screenshots.browser import installed_browser


@pytest.fixture
async def page():
    """In Chromium, at a phone's size."""
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=installed_browser())
        page = await browser.new_page(viewport={"width": 390, "height": 800}, has_touch=True)
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        await browser.close()
        assert not errors
