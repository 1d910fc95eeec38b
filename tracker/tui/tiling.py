"""Where each pane goes, for the size of the terminal."""

from collections.abc import Callable, Mapping

from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

ROOMY = Size(120, 30)  # from here up, the map is large enough to steer on without the whole screen


def tiles(size: Size, *, mapped: bool) -> dict[str, Region]:
    """By the panes' ids."""
    height = size.height
    if not mapped:
        left, right = size.region.split_vertical(min(size.width * 3 // 5, 96))
        units, card = left.split_horizontal(height - min(max(height * 29 // 100, 5), 16))
        queue, log = right.split_horizontal(min(height * 45 // 100, 18))
        return {"units": units, "card": card, "queue": queue, "log": log}
    left, right = size.region.split_vertical(min(max(size.width * 2 // 5, min(size.width // 2, 46)), 70))
    table, log = right.split_horizontal(height - min(max(height * 28 // 100, 7), 14))
    units, queue = left.split_horizontal(height - log.height)
    found = {"units": units, "queue": queue, "map": table, "log": log}
    if height >= ROOMY.height:
        found["units"], found["card"] = units.split_horizontal(units.height - min(height // 5, 12))
    return found


class Tiled(Widget):
    """Puts its panes where `regions` says, by their ids, and hides those that it leaves out."""

    def __init__(self, regions: Callable[[Size], Mapping[str, Region]], *panes: Widget) -> None:
        super().__init__(*panes)
        self._tiling = _Tiling(regions)
        self._tiles = panes

    @property
    def layout(self) -> Layout:
        return self._tiling

    def retile(self) -> Mapping[str, Region]:
        """Hiding or showing a pane is what makes Textual lay the others out afresh."""
        regions = self._tiling.regions(self.size or self.app.size)
        for pane in self._tiles:
            if pane.display != (pane.id in regions):
                pane.display = pane.id in regions
        return regions


class _Tiling(Layout):
    name = "tiling"

    def __init__(self, regions: Callable[[Size], Mapping[str, Region]]) -> None:
        self.regions = regions

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        regions = self.regions(size)
        return [
            WidgetPlacement(regions[str(child.id)], NULL_OFFSET, NULL_SPACING, child)
            for child in children
            if child.id in regions
        ]
