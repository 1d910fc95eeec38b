"""The Queue pane: the order of play, with a unit to a cell."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import attrgetter

from rich.cells import cell_len

from rules.language.badges import unit_names
from rules.state.battle import Battle, Unit
from rules.state.display import QueueEntry
from tracker.core.queue import queue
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
_LOOK = attrgetter("id", "name", "activated", "in_play")  # all that its cell is drawn from
_BADGE = 3  # cells, with the gap after it
_NARROWEST_CELL, _WIDEST_CELL = 14, 26


class QueuePane(Pane):
    """Where there is no room to name every unit, the least urgent are shown by their badges alone."""

    def __init__(self, id: str, units: UnitsPane) -> None:
        super().__init__(id)
        self._units = units  # whose cursor it shares
        self._scroll = Scroll()
        self._entries: list[QueueEntry] = []
        self._blocks: list[tuple[object, _Block]] = []  # each with what it was made from

    def move(self, rows: int) -> None:
        selected = self._units.selected
        order = list(dict.fromkeys(unit.id for entry in self._entries for unit in entry.units))
        at = order.index(selected.id) + rows if selected and selected.id in order else 0
        if order:
            self._units.select(order[clamp(at, 0, len(order) - 1)])

    def draw(self, battle: Battle, *, current: bool) -> None:
        """With the keyboard, it names every unit, and scrolls."""
        width, height = self.inner
        selected = self._units.selected.id if self._units.selected else ""
        self._entries, kept = queue(battle), self._blocks
        self._blocks = []
        for entry in self._entries:
            in_view = entry.units if current else entry.units[:_MOST_BADGES]
            heading = (entry.label, entry.heading, entry.notes, len(entry.units))
            source = (
                heading,
                list(map(_LOOK, in_view)),
                battle.turn.active,
                selected,
                width,
                unit_names(battle),
            )
            same = (block for made_from, block in kept if made_from == source)
            self._blocks.append((source, next(same, None) or _Block(battle, entry, width, selected)))
        blocks = [block for _, block in self._blocks]
        lines = [line for block in blocks for line in block.named] if current else _fitted(blocks, height)
        cursor = next((y for y, line in enumerate(lines) if _CURSOR in line), None) if current else 0
        self.show(*self._scroll.window(lines, height, cursor), title="2 Queue")


class _Block:
    """One entry of the Queue, which can be drawn at more than one size."""

    def __init__(self, battle: Battle, entry: QueueEntry, width: int, selected: str) -> None:
        self.entry = entry
        self._battle, self._width, self._selected = battle, max(width, 2 * _BADGE + 2), selected
        self._heading = _heading(entry, self._width)
        sample = entry.units[:_MOST_MEASURED]
        wanted = _BADGE + 1 + max((cell_len(self._with_note(unit, unit.name)) for unit in sample), default=0)
        has_notes = entry.notes and len(entry.units) < 4
        cell = wanted if has_notes else min(wanted, _NARROWEST_CELL if width < 45 else _WIDEST_CELL)
        self._columns = max(self._width // max(cell, _NARROWEST_CELL), 1)
        self._badges_in_a_row = (self._width - 1) // _BADGE
        self._badges: dict[int, list[Line]] = {}  # by the number of rows

    @cached_property
    def named_rows(self) -> int:
        if self._is_named_in_heading:
            return len(self._heading)
        return len(self._heading) + -(-len(self.entry.units) // self._columns)

    @cached_property
    def badge_rows(self) -> int:
        beside = (self._width - length(self._heading[-1]) - 1) // _BADGE
        under = 0 if len(self.entry.units) <= beside else -(-len(self.entry.units) // self._badges_in_a_row)
        return len(self._heading) + (under if len(self.entry.units) <= _MOST_BADGES else 1)

    @cached_property
    def named(self) -> list[Line]:
        units, cell = self.entry.units, self._width // self._columns
        if self._is_named_in_heading:
            room = self._width - length(self._heading[-1])
            return [*self._heading[:-1], [*self._heading[-1], *self._cell(units[0], room, {})]]
        names = short_names(self._battle, cell - _BADGE - 1)
        rows = (units[start : start + self._columns] for start in range(0, len(units), self._columns))
        return [
            *self._heading,
            *([span for unit in row for span in self._cell(unit, cell, names)] for row in rows),
        ]

    def badges(self, rows: int) -> list[Line]:
        """In that many rows. Any units that are left over are counted."""
        if rows not in self._badges:
            self._badges[rows] = self._lay_out_badges(rows)
        return self._badges[rows]

    def _lay_out_badges(self, rows: int) -> list[Line]:
        heading, units, each = self._heading[:rows], self.entry.units, self._badges_in_a_row
        if len(heading) == rows:
            room = (self._width - length(heading[-1]) - 1) // _BADGE
            return [*heading[:-1], [*heading[-1], *self._badge_row(units, room)]]
        starts = range(0, each * (rows - len(heading)), each)
        parts = [units[start : None if start == starts[-1] else start + each] for start in starts]
        return [*heading, *(self._badge_row(part, each) for part in parts)]

    @property
    def _is_named_in_heading(self) -> bool:
        units, room = self.entry.units, self._width - length(self._heading[-1]) - _BADGE - 1
        return len(units) == 1 and cell_len(self._with_note(units[0], units[0].name)) <= room

    def _with_note(self, unit: Unit, name: str) -> str:
        return f"{name} {self.entry.notes.get(unit.id, '')}".rstrip()

    def _cell(self, unit: Unit, width: int, names: Mapping[str, str]) -> Line:
        """A note that doesn't fit is dropped whole."""
        name, room = names.get(unit.id, unit.name), width - _BADGE - 1
        note = self._with_note(unit, name)[len(name) :]
        note = note if cell_len(name + note) <= room else ""
        words = [
            Span(f" {name}", "quiet" if self.entry.tone == "quiet" else "", item=unit.id),
            Span(fit(note, room - cell_len(name)), "warn", item=unit.id),
        ]
        marked = toned(words, "selected") if unit.id == self._selected else words
        return [self._cursor(unit), badge(self._battle, unit), *marked]

    def _badge_row(self, units: Sequence[Unit], room: int) -> Line:
        shown = units if len(units) <= room else units[: max(room - 1, 0)]
        spans = [span for unit in shown for span in (self._cursor(unit), badge(self._battle, unit))]
        return [*spans, Span(f" +{len(units) - len(shown)}", "quiet")] if shown and shown != units else spans

    def _cursor(self, unit: Unit) -> Span:
        return _CURSOR if unit.id == self._selected else _GAP


def _heading(entry: QueueEntry, width: int) -> list[Line]:
    tone = entry.tone or "quiet"
    mark = Span(_MARKS.get(entry.label, " "), "good" if tone == "strong" else tone)
    label = "" if entry.label in ("Now", "Objective") and entry.heading else entry.label
    first, *rest = wrap(f"{label} {entry.heading}".strip(), width - 2, 4)
    return [[mark, Span(f" {first}", tone)], *([Span(f"  {text}", tone)] for text in rest)]


def _fitted(blocks: list[_Block], height: int) -> list[Line]:
    """Every entry gets a line, then its badges, and then names go to the most urgent while there is room."""
    rows = share_out([block.badge_rows for block in blocks], height)
    spare, named = height - sum(rows), set()
    for place in sorted(range(len(blocks)), key=lambda place: blocks[place].entry.label in _LAST_TO_BE_NAMED):
        if (more := blocks[place].named_rows - rows[place]) <= max(spare, 0) and len(
            blocks[place].entry.units
        ) <= _MOST_BADGES:
            spare -= more
            named.add(place)
    parts = (
        block.named if place in named else block.badges(rows[place]) for place, block in enumerate(blocks)
    )
    return [line for part in parts for line in part]
