"""The Units pane: every unit by side, with its strength and state."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from rules.state.display import Tag
from tracker.core.views.battle import BattleView, SideView, TeamView, UnitView
from tracker.tui.battle.panes.gauges import gauge
from tracker.tui.battle.panes.shown_step import ShownStep
from tracker.tui.drawing.badges import badge, side_tone
from tracker.tui.drawing.lines import Line, Span, fit, length, spread
from tracker.tui.drawing.lists import Scroll, clamp, list_row
from tracker.tui.drawing.pane import Pane
from tracker.tui.drawing.short_names import short_names

_MARKS = 6  # cells before the name: the cursor, the turn's mark, the badge and their gaps
_TAG = 11  # cells for one, such as MORALE DUE
_SHORTEST_GAUGE = 4


class Columns(NamedTuple):
    """The width of each part of a unit's line."""

    name: int
    gauge: int
    strength: int
    tags: int = 0


class UnitsPane(Pane):
    def __init__(self, id: str) -> None:
        super().__init__(id)
        self.filter = ""
        self.selected: UnitView | None = None
        self._rows: list[SideView | UnitView] = []
        self._cursor = 0
        self._scroll = Scroll()

    def select(self, unit_id: str) -> None:
        for index, row in enumerate(self._rows):
            if isinstance(row, UnitView) and row.id == unit_id:
                self._cursor, self.selected = index, row

    def bring_up(self, battle: BattleView, unit_id: str) -> None:
        """Selects the unit, and clears the filter if that hides it."""
        if self.filter and not self._matches(battle.units[unit_id]):
            self.filter = ""
        self.follow(battle)
        self.select(unit_id)

    def move(self, rows: int) -> None:
        self._settle(self._cursor + rows, -1 if rows < 0 else 1)

    def move_group(self, direction: int) -> None:
        starts = [index + 1 for index, row in enumerate(self._rows) if isinstance(row, SideView)]
        onward = [start for start in starts[::direction] if (start - self._cursor) * direction > 0]
        self._settle(next(iter(onward or starts[::direction]), 0), 1)

    def point_at(self, y: int) -> None:
        self._settle(self._scroll.top + y, 1)

    def follow(self, battle: BattleView) -> None:
        """Lists this battle's units. The cursor stays on its unit, wherever that has moved to."""
        listed = [unit for unit in battle.units.values() if unit.figures]
        if self.filter:
            listed = [unit for unit in listed if self._matches(unit)]
        self._rows = []
        for side in battle.sides.values():
            if units := [unit for unit in listed if unit.side == side.id]:
                self._rows += [side, *units]
        previous = self.selected
        self._settle(self._cursor, 1)
        if previous and self.selected and self.selected.id != previous.id:
            self.select(previous.id)

    def draw(self, shown: ShownStep, *, current: bool, statistics: str) -> None:
        """The selected unit's `statistics` go at the foot of the frame, if they fit."""
        battle, step = shown.battle, shown.step
        width, height = self.inner
        visible, position = self._scroll.window(self._rows, height, self._cursor)
        columns = _columns(_wanted_columns(battle), width)
        names = short_names(battle.units, columns.name)
        mentioned = {unit for line in step.lines for unit in line.units} if step.step else set()
        hit = set(step.hit)
        lines: list[Line] = []
        for row in visible:
            if isinstance(row, SideView):
                lines.append(_heading(row, battle.team_of(row.id), width))
            else:
                is_involved = row.id in mentioned or any(figure.id in hit for figure in row.figures)
                line = _unit_line(row, names[row.id], columns, hit, is_involved=is_involved)
                lines.append(list_row(line, width, selected=row is self.selected, highlight=current))
        title = f"1 Units: {self.filter}" if self.filter else "1 Units"
        feet = (statistics, statistics.partition(": ")[2])
        foot = next((text for text in feet if 0 < cell_len(text) <= width - 4), None)
        self.show(lines or [[Span(" No unit matches.", "quiet")]], position, title=title, subtitle=foot)

    def _matches(self, unit: UnitView) -> bool:
        turn = "" if not unit.in_play else "done activated" if unit.activated else "ready"
        about = " ".join(
            [unit.id, unit.name, unit.badge, unit.side, unit.team, turn, *(tag.text for tag in unit.tags)]
        )
        return all(word in about.casefold() for word in self.filter.casefold().split())

    def _settle(self, index: int, direction: int) -> None:
        """Puts the cursor on the unit nearest to a row, stepping over headings."""
        if not self._rows:
            self.selected = None
            return
        index = clamp(index, 1, len(self._rows) - 1)
        if isinstance(self._rows[index], SideView):
            index += direction
        row = self._rows[index]
        assert isinstance(row, UnitView)  # a heading always has a unit on each side, but for the first
        self._cursor, self.selected = index, row


def _heading(side: SideView, team: TeamView, width: int) -> Line:
    title = [Span(f" {side.title.upper()}", f"{side_tone(side)} strong")]
    if team.id != side.id:
        title.append(Span(f" ({team.title})", side_tone(side)))
    name, points = Span(f" {side.subtitle}", "quiet"), Span(f" {side.points}", "quiet")
    if side.subtitle and length([*title, name, points]) <= width:
        title.append(name)
    return spread(title, [points], width)


def _unit_line(
    unit: UnitView, name: str, columns: Columns, hit: Container[str], *, is_involved: bool
) -> Line:
    """A unit that the step on screen involves is starred."""
    mark, tone = _mark(unit)
    return [
        mark,
        Span(" "),
        badge(unit),
        Span("*" if is_involved else " ", "warn strong"),
        Span(fit(name, columns.name), f"{tone} strong" if is_involved else tone),
        *([Span(" "), *gauge(unit, columns.gauge, hit)] if columns.gauge else []),
        Span(f"{unit.left}/{unit.full}".rjust(columns.strength + 1), tone),
        *_fitting(unit.tags, columns.tags),
    ]


def _wanted_columns(battle: BattleView) -> Columns:
    units = [unit for unit in battle.units.values() if unit.figures]
    return Columns(
        max((cell_len(unit.name) for unit in units), default=0),
        max([10, *(len(unit.figures) for unit in units)]),
        2 * len(str(max((unit.full for unit in units), default=0))) + 1,
    )


def _columns(wanted: Columns, width: int) -> Columns:
    """Shares out the width: strength first, then the name, one tag and the gauge, and then more of each."""
    room = width - _MARKS - wanted.strength - 1
    name = clamp(min(wanted.name, 13), 0, max(room - _TAG, min(room - 2, 12), 0))
    spare = room - name - _TAG
    gauge = min(wanted.gauge, spare - 1, max(spare // 2, 12), 24) if spare > _SHORTEST_GAUGE else 0
    spare -= gauge + bool(gauge)
    name = min(wanted.name, name + max(spare - _TAG // 2, 0), 32)
    return Columns(name, gauge, wanted.strength, room - name - gauge - bool(gauge))


def _fitting(tags: Sequence[Tag], room: int) -> list[Span]:
    """The tags that fit whole, the most urgent first. If not even the first does, a mark stands for it."""
    spans: list[Span] = []
    for tag in tags:
        if length(spans) + cell_len(tag.text) < room:
            spans.append(Span(f" {tag.text}", tag.tone))
        elif not spans and tag.tone != "quiet":
            word = tag.text.partition(" ")[0]
            spans.append(Span(f" {word}" if cell_len(word) < room else " !", tag.tone))
    return spans


def _mark(unit: UnitView) -> tuple[Span, str]:
    """The mark for the unit's part in the turn, and the tone of the rest of its line."""
    if not unit.in_play:
        return Span("»" if unit.is_left else "✗", "quiet"), "quiet"
    if unit.is_active:
        return Span("▶", "good"), "good strong"
    if unit.activated:
        return Span("✓", "quiet"), "quiet"
    return Span("·" if unit.is_awaited else " ", "key"), ""
