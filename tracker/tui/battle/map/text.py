"""The whole map at once: as a picture, and as plain text with a key."""

from math import ceil

from rules.state.values import as_typed
from tracker.core.views.battle import BattleView
from tracker.tui.battle.map import rulers
from tracker.tui.battle.map.armies import draw_armies, symbol
from tracker.tui.battle.map.grid import Line
from tracker.tui.battle.map.markings import draw_objectives
from tracker.tui.battle.map.scenery import scenery, terrain_marks
from tracker.tui.battle.map.viewport import Viewport, far_corner

_COLUMNS, _MOST_ROWS = 79, 60


def map_picture(battle: BattleView, columns: int, rows: int, *, coloured: bool) -> list[Line]:
    """The whole table with its rulers, no larger than that. It is empty if the battle has no map."""
    if not battle.map:
        return []
    east, south = corner = far_corner(battle.map)
    viewport = Viewport(columns - rulers.COLUMNS, rows - rulers.ROWS, corner, battle.map.on_hexes)
    scale = viewport.scale
    viewport = viewport._replace(columns=ceil(2 * east * scale) + 1, rows=ceil(south * scale) + 1)
    grid = scenery(battle, battle.map, viewport, coloured=coloured)
    draw_objectives(grid, viewport.projection(), battle)
    draw_armies(grid, viewport.projection(), battle, None, coloured=coloured)
    return rulers.with_rulers(grid.lines(), viewport)


def map_text(battle: BattleView) -> list[str]:
    """The map with no colour, and a key to it. Raises a refusal if the battle has no map."""
    table = battle.require_map()
    picture = map_picture(battle, _COLUMNS, _MOST_ROWS, coloured=False)
    lines = ["".join(span.text for span in line).rstrip() for line in picture]
    kinds, marks = {piece.kind for piece in table.terrain}, terrain_marks(coloured=False)
    lines.append("   ".join(f"{sign} {kind}" for kind, (sign, _) in marks.items() if kind in kinds))
    for objective in battle.objectives:
        if objective.at:
            holder = objective.holder
            held = f"held by {battle.teams[holder].title}" if holder else "nobody's"
            lines.append(f"{'◆' if holder else '◇'} {objective.name}, at {as_typed(objective.at)}, {held}")
    for side in battle.sides.values():
        lines += ["", f"{symbol(side, int(table.on_hexes))} {side.full_title}"]
        for unit in battle.units.values():
            if unit.side == side.id and unit.in_play:
                lines.append(f"  {unit.badge} {unit.name}, {unit.left}/{unit.full}, {unit.whereabouts}")
    return lines
