"""Measures a drag on a phone's map of 2,000 figures, with the browser's processor slowed four times."""

import asyncio
import os
import subprocess
from itertools import pairwise
from math import cos, pi, sin
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.battlefield import mapped_save
from tests.browsers import connected_to, running_chromium
from tests.fingers import Fingers
from tests.pages import link_in, serving
from tests.terminal import PROGRAM

SLOWING, SECONDS, TOUCHES_A_SECOND = 4, 3, 60
_GRABBED = (74, 29)  # a figure in the northern army's front line
_OPEN_GROUND = (74, 3)

# Notes each frame's time, and whether the thing that is dragged has moved since the frame before.
_WATCH = """selector => {
    window.framesSeen = [];
    const seen = window.framesSeen;
    let last = "";
    requestAnimationFrame(function note() {
        const element = document.querySelector(selector);
        const place = element?.getAttribute("transform") ?? element?.style.transform ?? "";
        seen.push([performance.now(), place !== last]);
        last = place;
        if (seen === window.framesSeen) requestAnimationFrame(note);
    });
}"""


class Frames(NamedTuple):
    drawn: int
    moved: int  # those that showed a new place
    seconds: float
    usual_gap: float  # milliseconds
    longest_gap: float
    work: float  # the page's processor time for each frame that moved, which a busy machine hardly changes

    def __str__(self) -> str:
        rate = f"{self.drawn} frames in {self.seconds:.1f} s ({self.moved} at a new place)"
        gaps = f"median gap {self.usual_gap:.0f} ms, longest {self.longest_gap:.0f} ms"
        return f"{rate}; {gaps}; {self.work:.1f} ms of work a frame"


def report(scratch: Path) -> None:
    print("On a phone's page with 2,000 figures")
    for name, frames in asyncio.run(dragging(scratch)).items():
        print(f"  {name:26}{frames}")


async def dragging(scratch: Path) -> dict[str, Frames]:
    """The frames that are drawn while a finger carries a unit round in circles, and then while it pans."""
    home = scratch / "pages-map"
    home.mkdir()
    with (
        patch.dict(os.environ, WARLEDGER_HOME=str(home)),
        running_chromium(scratch / "map-chromium") as address,
    ):
        invite = [PROGRAM, "invite", str(mapped_save(home / "mapped.battle")), "referee", "--link"]
        link = link_in(subprocess.check_output(invite, text=True))
        async with serving(None) as site, connected_to(address) as browser:
            page = await browser.new_page()
            await site.visit(page, link)
            fingers = await Fingers.on(page)
            await fingers.pinch(_GRABBED, 3)
            await fingers.devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
            found = {}
            for slowing in (1, SLOWING):
                await fingers.devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowing})
                found[f"Dragging, slowed {slowing}x"] = await _circling(fingers, _GRABBED, ".ghost > g")
                await page.keyboard.press("Escape")
                found[f"Panning, slowed {slowing}x"] = await _circling(fingers, _OPEN_GROUND, ".map .stage")
            return found


async def _seconds_worked(fingers: Fingers) -> float:
    metrics = (await fingers.devtools.send("Performance.getMetrics"))["metrics"]
    return next(float(each["value"]) for each in metrics if each["name"] == "TaskDuration")


async def _circling(fingers: Fingers, point: tuple[float, float], selector: str) -> Frames:
    await asyncio.sleep(1)
    x, y = await fingers.pixel_of(point)
    await fingers.touch("Start", (x, y))
    await fingers.page.evaluate(_WATCH, selector)
    touches, before = [], await _seconds_worked(fingers)
    for number in range(SECONDS * TOUCHES_A_SECOND):
        angle = 2 * pi * number / TOUCHES_A_SECOND
        # A finger doesn't wait for the page.
        touches.append(
            asyncio.create_task(fingers.touch("Move", (x + 60 * sin(angle), y + 60 - 60 * cos(angle))))
        )
        await asyncio.sleep(1 / TOUCHES_A_SECOND)
    await asyncio.gather(*touches)
    frames = await fingers.page.evaluate("framesSeen")
    work = 1000 * (await _seconds_worked(fingers) - before)
    await fingers.touch("End")
    moved = sum(has_moved for _, has_moved in frames)
    gaps = [later - earlier for (earlier, _), (later, _) in pairwise(frames)]
    return Frames(len(frames), moved, sum(gaps) / 1000, median(gaps), max(gaps), work / moved)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        report(Path(folder))
