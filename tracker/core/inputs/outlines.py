"""Outlining an area of the map, such as a wood or a starting zone."""

from collections.abc import Sequence

from msgspec import Struct

from rules.geometry.distances import tidy
from rules.geometry.grids import grid_of
from rules.language.command import fields
from rules.language.points import is_outlined, rectangle
from rules.parts.commands.map import Erase
from rules.state.events import Point
from rules.state.values import as_typed
from tracker.core.inputs.previews import Previews, PreviewView
from tracker.core.truth.history import History


class OutliningView(Struct, frozen=True, kw_only=True):
    areas: Sequence[str]  # the lines that corners can be added to, such as "terrain cover"
    centre: Point
    far_corner: Point  # the last point that is on the table


class OutlinePreview(Struct, frozen=True, kw_only=True):
    line: str
    shape: Sequence[Point]
    verdict: PreviewView | None  # there is none until the corners make an area
    erasing: str  # the line that takes away the terrain under a lone corner, if there is any


def outlining_view(history: History, verb: str) -> OutliningView:
    """Every kind of area that can be outlined, starting with those of this verb."""
    battle, context = history.battle, history.game.context
    commands = sorted(filter(is_outlined, history.commands.values()), key=lambda each: each.verb != verb)
    last = grid_of(battle).last_point
    return OutliningView(
        areas=[f"{each.verb} {word}" for each in commands for word in fields(each)[0].kind.suggest(context)],
        centre=(battle.table.width // 2, battle.table.height // 2),
        far_corner=(battle.table.width + last, battle.table.height + last),
    )


def outline_preview(previews: Previews, area: str, corners: Sequence[Point]) -> OutlinePreview:
    """What drawing an area would do. `area` is one of `OutliningView.areas`."""
    shape = outline(list(map(tidy, corners)))
    line = " ".join([area, *map(as_typed, shape)])
    erasing = f"{Erase.verb} {as_typed(shape[0])}" if len(shape) == 1 else ""
    return OutlinePreview(
        line=line,
        shape=shape,
        verdict=previews.of(line) if len(shape) > 2 else None,
        erasing=erasing if erasing and not previews.of(erasing).refused else "",
    )


def outline(corners: Sequence[Point]) -> list[Point]:
    """The shape that these corners make. Two corners make a rectangle."""
    distinct = list(dict.fromkeys(corners))
    return list(dict.fromkeys(rectangle(*distinct))) if len(distinct) == 2 else distinct
