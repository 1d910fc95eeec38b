"""Where each of a battle's panes goes, for the size of the terminal."""

from textual.geometry import Region, Size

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
