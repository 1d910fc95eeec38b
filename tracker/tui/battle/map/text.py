"""The whole map at once: as a picture, and as plain text with a key."""

from math import ceil

from rules.geometry.objectives import holders, objective_name, on_the_map
from rules.geometry.positions import require_table
from rules.language.badges import badges
from rules.state.battle import Battle, side_title
from rules.state.values import as_typed
from tracker.core.words import strength, whereabouts
from tracker.tui.battle.map import rulers
from tracker.tui.battle.map.armies import ArmyPainter, symbol
from tracker.tui.battle.map.markings import draw_objectives
from tracker.tui.battle.map.scenery import scenery, terrain_marks
from tracker.tui.battle.map.view import View, far_corner
from tracker.tui.drawing.lines import Line

_COLUMNS, _MOST_ROWS = 79, 60


def map_picture(battle: Battle, columns: int, rows: int, *, coloured: bool) -> list[Line]:
    """The whole table with its rulers, no larger than that."""
    far, on_hexes = far_corner(battle)
    view = View(columns - rulers.COLUMNS, rows - rulers.ROWS, far, on_hexes)
    view = view._replace(columns=ceil(2 * far[0] * view.scale) + 1, rows=ceil(far[1] * view.scale) + 1)
    grid = scenery(battle, view, coloured=coloured)
    draw_objectives(grid, view.projection(), battle)
    ArmyPainter().draw(grid, view.projection(), battle, None, coloured=coloured)
    return rulers.with_rulers(grid.lines(), view)


def map_text(battle: Battle) -> list[str]:
    require_table(battle)
    picture, on_hexes = map_picture(battle, _COLUMNS, _MOST_ROWS, coloured=False), battle.ruleset.on_hexes
    lines = ["".join(span.text for span in line).rstrip() for line in picture]
    kinds = {piece.kind for piece in battle.table.terrain}
    lines.append(
        "   ".join(
            f"{sign} {kind}" for kind, (sign, _) in terrain_marks(coloured=False).items() if kind in kinds
        )
    )
    for key, at in on_the_map(battle).items():
        holder = holders(battle)[key]
        held = f"held by {side_title(holder)}" if holder else "nobody's"
        lines.append(f"{'◆' if holder else '◇'} {objective_name(key)}, at {as_typed(at)}, {held}")
    for side in battle.sides.values():
        lines += ["", f"{symbol(battle, side.id, int(on_hexes))} {side.title}"]
        for unit in battle.in_play(side.id):
            left, full = strength(battle, unit)
            lines.append(
                f"  {badges(battle)[unit.id]} {unit.name}, {left}/{full}, {''.join(whereabouts(battle, unit))}"
            )
    return lines
