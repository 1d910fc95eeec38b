"""Finds a browser for Playwright to drive: one that is installed, or else its own download."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

_ON_THE_PATH = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge")
_MAC_APPS = ("Chromium", "Google Chrome", "Microsoft Edge")
_ON_WINDOWS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")


def usual_places() -> list[Path]:
    mac_folders = (Path("/Applications"), Path.home() / "Applications")
    windows_folders = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    return [
        *(folder / f"{app}.app/Contents/MacOS/{app}" for folder in mac_folders for app in _MAC_APPS),
        *(Path(folder, program) for folder in windows_folders for program in _ON_WINDOWS),
        Path("/opt/google/chrome/chrome"),
        Path("/opt/microsoft/msedge/msedge"),
    ]


def installed_browser() -> str | None:
    """The path of Chromium, Chrome or Edge. Given None, Playwright uses its own download."""
    return next(filter(None, map(shutil.which, (*_ON_THE_PATH, *map(str, usual_places())))), None)


def get_browser() -> None:
    """Has Playwright download its Chromium if none is installed. It keeps the download for the next time."""
    if installed_browser():
        return
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False).returncode:
        sys.exit("The tests need a browser, and none could be downloaded. Install Chromium, Chrome or Edge.")


if __name__ == "__main__":
    get_browser()
