"""Lays out a season's places, for the `season_map` macro in season_parts.html."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from tracker.core.views.campaign_nights import PlaceView

_CELL_WIDTH, _CELL_HEIGHT, _TOP = 110, 112, 34  # a place, with room for its name below it
_LABEL_LETTERS, _LABEL_LINES = 12, 2
_LOOSE_COLUMNS = 4


class Spot(NamedTuple):
    place: PlaceView
    x: int
    y: int
    label: list[str]  # its name, in lines


class MapDrawing(NamedTuple):
    width: int
    height: int
    spots: list[Spot]
    roads: list[tuple[Spot, Spot]]
    key: Mapping[str | None, list[PlaceView]]  # by holder, with the greatest first and nobody last
    taken: Collection[str]


def draw_map(places: Sequence[PlaceView], taken: Collection[str] = ()) -> MapDrawing | None:
    """The places whose ids are in `taken` get a star. A season with no places has no map."""
    if not places:
        return None
    spots = [
        Spot(place, round((column + 0.5) * _CELL_WIDTH), round(row * _CELL_HEIGHT + _TOP), _label(place.name))
        for place, (column, row) in zip(places, _cells(places), strict=True)
    ]
    roads = [(one, other) for one, other in combinations(spots, 2) if one.place.id in other.place.next_to]
    held: dict[str | None, list[PlaceView]] = {}
    for place in places:
        held.setdefault(place.holder, []).append(place)
    return MapDrawing(
        max(spot.x for spot in spots) + _CELL_WIDTH // 2,
        max(spot.y for spot in spots) + _CELL_HEIGHT - _TOP - 12,
        spots,
        roads,
        dict(sorted(held.items(), key=lambda item: (item[0] is None, -len(item[1])))),
        taken,
    )


def _cells(places: Sequence[PlaceView]) -> list[tuple[float, float]]:
    """Each place's column and row, scaled so that the nearest two are a cell apart.

    Places with no position of their own go in rows below the rest.
    """
    owners = {place.at: place.id for place in reversed(places) if place.at}
    cells: dict[str, tuple[float, float]] = {}
    if owners:
        gaps = (max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in combinations(owners, 2))
        gap, left, top = min(gaps, default=1), min(x for x, _ in owners), min(y for _, y in owners)
        cells = {key: ((x - left) / gap, (y - top) / gap) for (x, y), key in owners.items()}
    first_row = max((row + 1 for _, row in cells.values()), default=0)
    loose = [place.id for place in places if place.id not in cells]
    columns = ceil(len(loose) / ceil(len(loose) / _LOOSE_COLUMNS)) if loose else 0
    cells |= {key: (number % columns, first_row + number // columns) for number, key in enumerate(loose)}
    return [cells[place.id] for place in places]


def _label(name: str) -> list[str]:
    """A long name is cut short between words. The key has it whole."""
    return wrap(name, _LABEL_LETTERS, max_lines=_LABEL_LINES, placeholder="…", break_long_words=False)
