"""On a crowded map, the units' counters keep apart and keep still."""

import re

import pytest

from tracker.core.opening import open_save
from tracker.core.starting.examples import make_demo
from tracker.tui.battle.map.armies import draw_armies
from tracker.tui.battle.map.scenery import scenery
from tracker.tui.battle.map.viewport import Viewport, far_corner


def counters(battle, selected, coloured):
    """The row and the column at which each counter starts, and the cells that the counters cover."""
    viewport = Viewport(44, 11, far_corner(battle.map), battle.map.on_hexes)
    grid = scenery(battle, battle.map, viewport, coloured=coloured)
    draw_armies(grid, viewport.projection(), battle, selected, coloured=coloured)
    rows = ["".join(span.text for span in line) for line in grid.lines()]
    badges = "|".join(unit.badge for unit in battle.units.values())
    starts = {each[0]: (each.start(), y) for y, row in enumerate(rows) for each in re.finditer(badges, row)}
    return starts, grid.kept


@pytest.mark.parametrize("coloured", [True, False])
def test_counters_never_touch_and_do_not_move_with_the_selection(coloured):
    with open_save(make_demo("swm-mass", mapped=True)) as opened:
        battle = opened.view
    starts, covered = counters(battle, None, coloured)
    assert len(starts) == sum(unit.in_play for unit in battle.units.values())
    assert [badge for badge, (x, y) in starts.items() if (x - 1, y) in covered] == []
    assert [key for key in battle.units if counters(battle, key, coloured)[0] != starts] == []
