"""The Queue pane: the order of play, with a unit to a cell."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from rich.cells import cell_len

from tracker.core.views.battle import BattleView, QueuePart, UnitView
from tracker.tui.battle.panes.units import UnitsPane
from tracker.tui.drawing.badges import badge
from tracker.tui.drawing.lines import Line, Span, fit, length, share_out, toned, wrap
from tracker.tui.drawing.lists import Scroll, clamp
from tracker.tui.drawing.pane import Pane
from tracker.tui.drawing.short_names import short_names

_MARKS = {"Choice": "!", "Due": "!", "Out": "!", "Now": "▶", "Active": "▶", "Done": "✓", "Objective": "◆"}
_LAST_TO_BE_NAMED = ("Then", "Done", "Hidden", "Reserve")
_MOST_MEASURED = 24  # names; more than that are seldom shown, and are shortened to fit
_GAP, _CURSOR = Span(" "), Span("›", "key")
_MOST_BADGES = 48  # more than that is a wall of letters, so one row and a count stand for them
_BADGE = 3  # cells, with the gap after it
_NARROWEST_CELL, _WIDEST_CELL = 14, 26


class QueuePane(Pane):
    """The Queue's pane. If it has no room to name every unit, the least urgent get only their badges."""

    def __init__(self, id: str, units: UnitsPane) -> None:
        super().__init__(id)
        self._units = units  # whose cursor it shares
        self._scroll = Scroll()
        self._parts: Sequence[QueuePart] = ()

    def move(self, rows: int) -> None:
        selected = self._units.selected
        order = list(dict.fromkeys(key for part in self._parts for key in part.units))
        at = order.index(selected.id) + rows if selected and selected.id in order else 0
        if order:
            self._units.select(order[clamp(at, 0, len(order) - 1)])

    def draw(self, battle: BattleView, *, current: bool) -> None:
        """Draws the Queue. The `current` pane has the keyboard, so it names every unit, and scrolls."""
        width, height = self.inner
        selected = self._units.selected.id if self._units.selected else ""
        self._parts = battle.queue
        blocks = [_Block(battle, part, width, selected) for part in battle.queue]
        lines = [line for block in blocks for line in block.named] if current else _fitted(blocks, height)
        cursor = next((y for y, line in enumerate(lines) if _CURSOR in line), None) if current else 0
        self.show(*self._scroll.window(lines, height, cursor), title="2 Queue")


class _Block:
    """One part of the Queue, which can be drawn at more than one size."""

    def __init__(self, battle: BattleView, part: QueuePart, width: int, selected: str) -> None:
        self.part = part
        self._units = [battle.units[key] for key in part.units]
        self._battle, self._width, self._selected = battle, max(width, 2 * _BADGE + 2), selected
        self._heading = _heading(part, self._width)
        sample = self._units[:_MOST_MEASURED]
        wanted = _BADGE + 1 + max((cell_len(self._with_note(unit, unit.name)) for unit in sample), default=0)
        has_notes = part.notes and len(part.units) < 4
        cell = wanted if has_notes else min(wanted, _NARROWEST_CELL if width < 45 else _WIDEST_CELL)
        self._columns = max(self._width // max(cell, _NARROWEST_CELL), 1)
        self._badges_in_a_row = (self._width - 1) // _BADGE

    @cached_property
    def named_rows(self) -> int:
        if self._is_named_in_heading:
            return len(self._heading)
        return len(self._heading) + -(-len(self._units) // self._columns)

    @cached_property
    def badge_rows(self) -> int:
        beside = (self._width - length(self._heading[-1]) - 1) // _BADGE
        under = 0 if len(self._units) <= beside else -(-len(self._units) // self._badges_in_a_row)
        return len(self._heading) + (under if len(self._units) <= _MOST_BADGES else 1)

    @cached_property
    def named(self) -> list[Line]:
        units, cell = self._units, self._width // self._columns
        if self._is_named_in_heading:
            room = self._width - length(self._heading[-1])
            return [*self._heading[:-1], [*self._heading[-1], *self._cell(units[0], room, {})]]
        names = short_names(self._battle.units, cell - _BADGE - 1)
        rows = (units[start : start + self._columns] for start in range(0, len(units), self._columns))
        return [
            *self._heading,
            *([span for unit in row for span in self._cell(unit, cell, names)] for row in rows),
        ]

    def badges(self, rows: int) -> list[Line]:
        """The heading and the units' badges in that many rows, with a count of any that are left over."""
        heading, units, each = self._heading[:rows], self._units, self._badges_in_a_row
        if len(heading) == rows:
            room = (self._width - length(heading[-1]) - 1) // _BADGE
            return [*heading[:-1], [*heading[-1], *self._badge_row(units, room)]]
        starts = range(0, each * (rows - len(heading)), each)
        runs = [units[start : None if start == starts[-1] else start + each] for start in starts]
        return [*heading, *(self._badge_row(run, each) for run in runs)]

    @property
    def _is_named_in_heading(self) -> bool:
        units, room = self._units, self._width - length(self._heading[-1]) - _BADGE - 1
        return len(units) == 1 and cell_len(self._with_note(units[0], units[0].name)) <= room

    def _with_note(self, unit: UnitView, name: str) -> str:
        return f"{name} {self.part.notes.get(unit.id, '')}".rstrip()

    def _cell(self, unit: UnitView, width: int, names: Mapping[str, str]) -> Line:
        """A unit's badge, name and note. A note that doesn't fit is dropped whole."""
        name, room = names.get(unit.id, unit.name), width - _BADGE - 1
        note = self._with_note(unit, name)[len(name) :]
        note = note if cell_len(name + note) <= room else ""
        words = [
            Span(f" {name}", "quiet" if self.part.tone == "quiet" else "", item=unit.id),
            Span(fit(note, room - cell_len(name)), "warn", item=unit.id),
        ]
        marked = toned(words, "selected") if unit.id == self._selected else words
        return [self._cursor(unit), badge(unit), *marked]

    def _badge_row(self, units: Sequence[UnitView], room: int) -> Line:
        shown = units if len(units) <= room else units[: max(room - 1, 0)]
        spans = [span for unit in shown for span in (self._cursor(unit), badge(unit))]
        return [*spans, Span(f" +{len(units) - len(shown)}", "quiet")] if shown and shown != units else spans

    def _cursor(self, unit: UnitView) -> Span:
        return _CURSOR if unit.id == self._selected else _GAP


def _heading(part: QueuePart, width: int) -> list[Line]:
    tone = part.tone or "quiet"
    mark = Span(_MARKS.get(part.label, " "), "good" if tone == "strong" else tone)
    label = "" if part.label in ("Now", "Objective") and part.heading else part.label
    first, *rest = wrap(f"{label} {part.heading}".strip(), width - 2, 4)
    return [[mark, Span(f" {first}", tone)], *([Span(f"  {text}", tone)] for text in rest)]


def _fitted(blocks: list[_Block], height: int) -> list[Line]:
    """Every part gets a line, then its badges, and then names go to the most urgent while there is room."""
    rows = share_out([block.badge_rows for block in blocks], height)
    spare, named = height - sum(rows), set()
    for place in sorted(range(len(blocks)), key=lambda place: blocks[place].part.label in _LAST_TO_BE_NAMED):
        if (more := blocks[place].named_rows - rows[place]) <= max(spare, 0) and len(
            blocks[place].part.units
        ) <= _MOST_BADGES:
            spare -= more
            named.add(place)
    drawn = (
        block.named if place in named else block.badges(rows[place]) for place, block in enumerate(blocks)
    )
    return [line for lines in drawn for line in lines]
