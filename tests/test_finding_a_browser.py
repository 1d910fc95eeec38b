import pytest

from screenshots import browser


def program(path, script=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


@pytest.fixture(autouse=True)
def fresh_machine(tmp_path, monkeypatch):
    """No browser is installed, and Python is a stand-in that records what it is asked."""
    places = browser.usual_places
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(
        browser, "usual_places", lambda: [each for each in places() if tmp_path in each.parents]
    )
    monkeypatch.setattr("sys.executable", program(tmp_path / "python", 'echo "$@" >asked'))


@pytest.mark.parametrize(
    "place", ["bin/google-chrome", "Applications/Google Chrome.app/Contents/MacOS/Google Chrome"]
)
def test_an_installed_browser_is_used_and_nothing_is_downloaded(tmp_path, place):
    chrome = program(tmp_path / place)
    browser.get_browser()
    assert browser.installed_browser() == chrome
    assert not (tmp_path / "asked").exists()


def test_with_no_browser_playwright_downloads_its_own(tmp_path):
    browser.get_browser()
    assert (tmp_path / "asked").read_text() == "-m playwright install chromium\n"


def test_a_failed_download_says_what_to_install(tmp_path):
    program(tmp_path / "python", "exit 1")
    with pytest.raises(SystemExit, match="Install Chromium, Chrome or Edge"):
        browser.get_browser()
