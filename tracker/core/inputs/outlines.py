"""Outlining an area of the map, such as a wood or a starting zone."""

from collections.abc import Sequence

from msgspec import Struct

from rules.geometry.grids import grid_of
from rules.language.command import fields
from rules.language.points import is_outlined, rectangle
from rules.state.events import Point
from tracker.core.truth.history import History


class OutliningView(Struct, frozen=True, kw_only=True):
    areas: Sequence[str]  # the lines that corners can be added to, such as "terrain cover"
    centre: Point
    far_corner: Point  # the last point that is on the table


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


def outline(corners: Sequence[Point]) -> list[Point]:
    """The shape that these corners make. Two corners make a rectangle."""
    distinct = list(dict.fromkeys(corners))
    return list(dict.fromkeys(rectangle(*distinct))) if len(distinct) == 2 else distinct
