"""Touches the map of a page as fingers do. Playwright's own touchscreen can only tap."""

import asyncio
from typing import Any

Pair = tuple[float, float]


class Fingers:
    def __init__(self, page: Any, devtools: Any) -> None:
        self.page, self.devtools = page, devtools

    @classmethod
    async def on(cls, page: Any) -> "Fingers":
        await page.wait_for_selector(".map .cloth")
        return cls(page, await page.context.new_cdp_session(page))

    async def pixel_of(self, point: Pair) -> Any:
        """Where a point of the table is on the screen."""
        return await self.page.evaluate(
            """async point => {
                const [{toScreen}, {onPlane}, {server}] = await Promise.all(
                    ["map/camera", "map/geometry", "lib/server"].map(name => import(`./static/${name}.js`)));
                const [x, y] = toScreen(onPlane(server.state.view.map, point));
                const {left, top} = document.querySelector(".map").getBoundingClientRect();
                return [left + x, top + y];
            }""",
            list(point),
        )

    async def touch(self, stage: str, *pixels: Pair) -> None:
        """`stage` is Start, Move or End."""
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(pixels)]
        await self.devtools.send("Input.dispatchTouchEvent", {"type": f"touch{stage}", "touchPoints": points})

    async def tap(self, point: Pair) -> None:
        await self.page.touchscreen.tap(*await self.pixel_of(point))

    async def drag(self, start: Pair, end: Pair, *, held: float = 0) -> None:
        """Drags from one point of the table to another, after holding still for so many seconds."""
        (x, y), (to_x, to_y) = await self.pixel_of(start), await self.pixel_of(end)
        await self.touch("Start", (x, y))
        await asyncio.sleep(held)
        for part in (0.25, 0.5, 0.75, 1):
            await self.touch("Move", (x + (to_x - x) * part, y + (to_y - y) * part))
        await self.touch("End")

    async def pinch(self, point: Pair, factor: float) -> None:
        x, y = await self.pixel_of(point)
        await self.touch("Start", (x - 20, y), (x + 20, y))
        await self.touch("Move", (x - 20 * factor, y), (x + 20 * factor, y))
        await self.touch("End")
