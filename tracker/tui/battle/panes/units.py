"""The Units pane: every unit by side, with its strength and state."""

from typing import NamedTuple

from rich.cells import cell_len

from rules.forces.worth import Worth, worth
from rules.language.badges import badges
from rules.play.actions import awaited
from rules.ruleset.ruleset import rules_of
from rules.state.battle import Battle, Side, Unit
from rules.state.display import Tag
from tracker.core.words import side_points, strength, unit_tags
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
    name: int
    gauge: int
    strength: int
    tags: int = 0


class UnitsPane(Pane):
    def __init__(self, id: str) -> None:
        super().__init__(id)
        self.filter = ""
        self.selected: Unit | None = None
        self._rows: list[Side | Unit] = []
        self._listed: tuple[object, str] = (None, "")
        self._wanted = Columns(0, 0, 0)
        self._shape: object = None  # what those widths were measured from
        # By unit, with what each was made from.
        self._worths: dict[str, tuple[tuple[object, ...], Worth]] = {}
        self._unit_lines: dict[str, tuple[tuple[object, ...], Line]] = {}
        self._cursor = 0
        self._scroll = Scroll()

    def select(self, unit_id: str) -> None:
        for index, row in enumerate(self._rows):
            if isinstance(row, Unit) and row.id == unit_id:
                self._cursor, self.selected = index, row

    def bring_up(self, battle: Battle, unit_id: str) -> None:
        """Selects the unit, and clears the filter if that hides it."""
        if self.filter and not self._matches(battle, battle.units[unit_id]):
            self.filter = ""
        self.follow(battle)
        self.select(unit_id)

    def move(self, rows: int) -> None:
        self._settle(self._cursor + rows, -1 if rows < 0 else 1)

    def move_group(self, direction: int) -> None:
        starts = [index + 1 for index, row in enumerate(self._rows) if isinstance(row, Side)]
        onward = [start for start in starts[::direction] if (start - self._cursor) * direction > 0]
        self._settle(next(iter(onward or starts[::direction]), 0), 1)

    def point_at(self, y: int) -> None:
        self._settle(self._scroll.top + y, 1)

    def follow(self, battle: Battle) -> None:
        """Lists this battle's units. The cursor stays on its unit, wherever that has moved to."""
        if battle.units is self._listed[0] and self.filter == self._listed[1]:
            return
        self._listed = (battle.units, self.filter)
        listed = [unit for unit in battle.units.values() if unit.figures]
        if self.filter:
            listed = [unit for unit in listed if self._matches(battle, unit)]
        self._rows = []
        for side in battle.sides.values():
            if units := [unit for unit in listed if unit.side == side.id]:
                self._rows += [side, *units]
        shape = (battle.profiles, [(unit.name, len(unit.figures)) for unit in battle.units.values()])
        if shape != self._shape:
            self._shape, self._wanted = shape, _wanted_columns(battle)
        previous = self.selected
        self._settle(self._cursor, 1)
        if previous and self.selected and self.selected.id != previous.id:
            self.select(previous.id)

    def draw(self, shown: ShownStep, *, current: bool, with_statistics: bool) -> None:
        """`with_statistics` puts the first line of the selected unit's card at its foot."""
        battle = shown.battle
        width, height = self.inner
        visible, position = self._scroll.window(self._rows, height, self._cursor)
        columns = _columns(self._wanted, width)
        names = short_names(battle, columns.name)
        touched = {unit for line in shown.entry.lines for unit in line.units} if shown.entry.step else set()
        hit = shown.hit
        touched |= {battle.find(figure)[0].id for figure in hit}
        lines: list[Line] = []
        for row in visible:
            if isinstance(row, Side):
                lines.append(self._heading(battle, battle.sides[row.id], width))
            else:
                line = self._unit_line(
                    battle, row, names[row.id], columns, hit if row.id in touched else None
                )
                lines.append(list_row(line, width, selected=row is self.selected, highlight=current))
        title = f"1 Units: {self.filter}" if self.filter else "1 Units"
        foot = _statistics(battle, self.selected, width) if with_statistics and self.selected else None
        self.show(lines or [[Span(" No unit matches.", "quiet")]], position, title=title, subtitle=foot)

    def _unit_line(
        self, battle: Battle, unit: Unit, name: str, columns: Columns, hit: set[str] | None
    ) -> Line:
        """`hit` is None unless the step on screen involves the unit."""
        (mark, tone), tags = _mark(battle, unit), unit_tags(battle, unit)
        source = (unit, battle.profiles, badges(battle), name, columns, mark, tags, hit)
        kept = self._unit_lines.get(unit.id)
        if kept is None or kept[0] != source:
            left, full = strength(battle, unit)
            line = [
                mark,
                Span(" "),
                badge(battle, unit),
                Span(" " if hit is None else "*", "warn strong"),
                Span(fit(name, columns.name), tone if hit is None else f"{tone} strong"),
                *([Span(" "), *gauge(battle, unit, columns.gauge, hit or ())] if columns.gauge else []),
                Span(f"{left}/{full}".rjust(columns.strength + 1), tone),
                *_fitting(tags, columns.tags),
            ]
            kept = self._unit_lines[unit.id] = (source, line)
        return kept[1]

    def _heading(self, battle: Battle, side: Side, width: int) -> Line:
        title = Span(f" {side.title.upper()}", f"{side_tone(battle, side.id)} strong")
        name = Span(f" {side.name}", "quiet")
        points = Span(f" {side_points(battle, side.id, self._worth)}", "quiet")
        return spread([title, name] if length([title, name, points]) <= width else [title], [points], width)

    def _worth(self, battle: Battle, unit: Unit) -> Worth:
        source, kept = (unit, battle.profiles, battle.options), self._worths.get(unit.id)
        if kept is None or kept[0] != source:
            kept = self._worths[unit.id] = (source, worth(battle, unit))
        return kept[1]

    def _matches(self, battle: Battle, unit: Unit) -> bool:
        turn = "" if not unit.in_play else "done activated" if unit.activated else "ready"
        tags = (tag.text for tag in unit_tags(battle, unit))
        about = " ".join([unit.id, unit.name, badges(battle)[unit.id], unit.side, turn, *tags])
        return all(word in about.casefold() for word in self.filter.casefold().split())

    def _settle(self, index: int, direction: int) -> None:
        """Puts the cursor on the unit nearest to a row, stepping over headings."""
        if not self._rows:
            self.selected = None
            return
        index = clamp(index, 1, len(self._rows) - 1)
        if isinstance(self._rows[index], Side):
            index += direction
        row = self._rows[index]
        assert isinstance(row, Unit)  # a heading always has a unit on each side, but for the first
        self._cursor, self.selected = index, row


def _wanted_columns(battle: Battle) -> Columns:
    units = list(battle.deployed())
    fulls = (len(unit.figures) if len(unit.figures) > 1 else strength(battle, unit)[1] for unit in units)
    return Columns(
        max((cell_len(unit.name) for unit in units), default=0),
        max([10, *(len(unit.figures) for unit in units)]),
        2 * len(str(max(fulls, default=0))) + 1,
    )


def _columns(wanted: Columns, width: int) -> Columns:
    """Strength comes first, then the name, then one tag, then the gauge, and then more of each."""
    room = width - _MARKS - wanted.strength - 1
    name = clamp(min(wanted.name, 13), 0, max(room - _TAG, min(room - 2, 12), 0))
    spare = room - name - _TAG
    gauge = min(wanted.gauge, spare - 1, max(spare // 2, 12), 24) if spare > _SHORTEST_GAUGE else 0
    spare -= gauge + bool(gauge)
    name = min(wanted.name, name + max(spare - _TAG // 2, 0), 32)
    return Columns(name, gauge, wanted.strength, room - name - gauge - bool(gauge))


def _fitting(tags: list[Tag], room: int) -> list[Span]:
    """Those that fit whole, the most urgent first. If not even the first does, a mark stands for it."""
    spans: list[Span] = []
    for tag in tags:
        if length(spans) + cell_len(tag.text) < room:
            spans.append(Span(f" {tag.text}", tag.tone))
        elif not spans and tag.tone != "quiet":
            word = tag.text.partition(" ")[0]
            spans.append(Span(f" {word}" if cell_len(word) < room else " !", tag.tone))
    return spans


def _statistics(battle: Battle, unit: Unit, width: int) -> str | None:
    first = next((row.text for row in rules_of(battle).display.card(battle, unit)), "")
    return next((text for text in (first, first.partition(": ")[2]) if 0 < cell_len(text) <= width - 4), None)


def _mark(battle: Battle, unit: Unit) -> tuple[Span, str]:
    """The mark for the unit's part in the turn, and the tone of the rest of its line."""
    if not unit.in_play:
        return Span("»" if unit.is_left else "✗", "quiet"), "quiet"
    if unit.id in battle.turn.active:
        return Span("▶", "good"), "good strong"
    if unit.activated:
        return Span("✓", "quiet"), "quiet"
    return Span("·" if unit.id in awaited(battle) else " ", "key"), ""
