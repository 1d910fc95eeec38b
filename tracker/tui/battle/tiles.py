"""Where each pane of the battle screen goes, at any size."""

from textual.geometry import Region, Size

from tracker.tui.drawing.lists import clamp

_ROOM_FOR_CARD, _THREE_ACROSS = 100, 160
_CARD_ROWS = 5


def foot_rows(size: Size) -> int:
    """The height of the Log, whose place a form takes, so that the other panes stay in view."""
    return min(clamp(size.height * 28 // 100, 6, 13), size.height)


def tiles(size: Size, *, mapped: bool, unit_rows: int, form_rows: int) -> dict[str, Region]:
    """Each visible pane's region, by its id. `form_rows` is 0 unless a form is open."""
    top, foot = size.region.split_horizontal(max(size.height - max(foot_rows(size), form_rows), 0))
    if size.width < _ROOM_FOR_CARD:
        return _small_map(size, top, foot, form_rows) if mapped else _small(top, foot, unit_rows)
    units_width = clamp(size.width * (2 if mapped else 3) // 5, 48, 60 if mapped else 72)
    units, rest = top.split_vertical(units_width)
    card, log = foot.split_vertical(units_width if mapped else 48)
    found = {"units": units, "queue": rest, "card": card, "log": log}
    if mapped and size.width >= _THREE_ACROSS:
        found["queue"], found["map"] = rest.split_vertical(32)
    elif mapped:
        found["units"], found["queue"] = units.split_horizontal(min(units.height * 3 // 5, unit_rows + 2))
        found["map"] = rest
    elif size.width >= _THREE_ACROSS:
        found["queue"], found["log"] = rest.split_vertical(rest.width * 2 // 5)
        found["log"] = found["log"].grow((0, 0, 0 if form_rows else foot.height, 0))
        found["card"] = foot.split_vertical(units_width + found["queue"].width)[0]
    return found


def _small(top: Region, foot: Region, unit_rows: int) -> dict[str, Region]:
    units, queue = top.split_vertical(top.width * 5 // 8)
    found = {"units": units, "queue": queue, "log": foot}
    if unit_rows + 2 + _CARD_ROWS <= units.height:
        found["units"], found["card"] = units.split_horizontal(unit_rows + 2)
    return found


def _small_map(size: Size, top: Region, foot: Region, form_rows: int) -> dict[str, Region]:
    left_width = size.width * 2 // 5
    left = (top if form_rows else size.region).split_vertical(left_width)[0]
    units, queue = left.split_horizontal(max(left.height - 8, left.height // 3))
    table, log = (part.split_vertical(left_width)[1] for part in (top, foot))
    return {"units": units, "queue": queue, "map": table, "log": log}
