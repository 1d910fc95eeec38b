"""Puts panes where a function says."""

from collections.abc import Callable, Mapping

from textual.geometry import Region, Size

from tracker.tui.drawing.pane import Pane

NARROW = 60  # columns; under this, no two panes stand side by side
_UNDER_THE_STATUS_BAR = (0, 1)


class Tiled:
    """A set of panes. Each goes where `regions` says, by its id, and is hidden if it is left out."""

    def __init__(self, regions: Callable[[Size], Mapping[str, Region]], *panes: Pane) -> None:
        self._regions_for, self._tiles = regions, panes
        self.visible: list[Pane] = []

    def retile(self, size: Size) -> Mapping[str, Region]:
        regions = self._regions_for(size)
        self.visible = [pane for pane in self._tiles if pane.id in regions]
        for pane in self.visible:
            pane.region = regions[pane.id].translate(_UNDER_THE_STATUS_BAR)
        return regions
