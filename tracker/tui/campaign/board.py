"""The campaign screen's panes."""

from rich.cells import cell_len
from textual.geometry import Region, Size

from tracker.core.campaign import OpenCampaign
from tracker.core.views.campaign import ArmyUnitView, ArmyView, FixtureView, Standing
from tracker.tui.battle.panes.gauges import gauge
from tracker.tui.battle.panes.log import LogPane
from tracker.tui.battle.tiles import foot_rows
from tracker.tui.drawing.badges import badge, side_tone
from tracker.tui.drawing.lines import Line, Span, fit, spread
from tracker.tui.drawing.list_pane import ListPane
from tracker.tui.drawing.lists import clamp
from tracker.tui.drawing.pane import Pane
from tracker.tui.drawing.tiling import NARROW, Tiled

_MARKS = {"fighting": "▶", "may be promoted": "▲", "resting": "z", "wounded": "◐", "hidden": "?"}
_RECORD_WIDTH = 22
_BADGE_WIDTH = 3


class CampaignBoard(Tiled):
    def __init__(self, opened: OpenCampaign) -> None:
        self.table, self.army, self.battles = ListPane("table"), ListPane("army"), ListPane("battles")
        self.log_pane = LogPane("log", opened, title="4 Log")
        self.order: list[Pane] = [self.table, self.army, self.battles, self.log_pane]
        super().__init__(self._regions, *self.order)
        self.current: Pane = self.table
        self._opened, self._form_rows = opened, 0
        self.look_again()

    @property
    def selected_army(self) -> ArmyView:
        return self.view.armies[self.table.selected]

    def look_again(self) -> None:
        """Takes a new view of the campaign, and of the files of its battles."""
        self.view, self.revision = self._opened.view_at(self._opened.step), self._opened.revision
        self.follow()

    def follow(self) -> None:
        """Lists what the view holds: the best player first, and the battles still to be collected."""
        self.table.list([row.side for row in self.view.table])
        self.army.list(list(self.selected_army.units))
        latest_first = reversed(list(self.view.fixtures.values()))
        self.battles.list([each.name for each in sorted(latest_first, key=lambda each: each.has_result)])

    def bring_up(self, unit_id: str) -> None:
        """Selects the unit, in its side's army."""
        self.table.selected = self.view.units[unit_id].side
        self.army.selected, self.current = unit_id, self.army
        self.follow()

    def draw(self, size: Size, form_rows: int) -> None:
        view, self._form_rows = self.view, form_rows
        for pane in self.order:
            pane.heavy = pane is self.current and not form_rows
        visible = self.retile(size)
        if "table" in visible:
            rows = {row.side: (place, row) for place, row in enumerate(view.table, 1)}
            columns = [Span(_numbers("P", "W", "D", "L", "Pts", "Sc"), "quiet")]
            heading = spread([], columns, self.table.inner.width)
            self.table.draw("1 Table", heading, lambda key: self._standing(*rows[key]))
        if "army" in visible:
            self._draw_army(self.selected_army)
        if "battles" in visible:
            heading = [Span(" Night" if view.fixtures else " None yet", "quiet")]
            self.battles.draw("3 Battles", heading, lambda name: self._battle(view.fixtures[name]))
        if "log" in visible:
            self.log_pane.draw(self._opened.step, current=self.current is self.log_pane)

    def _draw_army(self, army: ArmyView) -> None:
        longest = max((cell_len(each.unit.name) for each in army.units.values()), default=0)
        width = clamp(longest, 8, max(self.army.inner.width - _RECORD_WIDTH - _BADGE_WIDTH - 2, 8))
        heading = [Span(" " * (_BADGE_WIDTH + width + 1) + _record("Left", "XP", "Kills", "Lost"), "quiet")]
        foot = f"{army.points} pts · treasury {army.treasury}"
        self.army.draw(f"2 {army.title}", heading, lambda key: self._unit(army.units[key], width), foot)

    def _standing(self, place: int, row: Standing) -> Line:
        army = self.view.armies[row.side]
        name = [Span(f"{place:>2} ", "quiet"), Span(army.title, f"{side_tone(army)} strong")]
        return spread(name, [Span(_numbers(*row.numbers))], self.table.inner.width - 1)

    def _unit(self, serving: ArmyUnitView, width: int) -> Line:
        unit = serving.unit
        numbers = _record(f"{unit.left}/{unit.full}", serving.xp, serving.kills, serving.losses)
        line = [badge(unit), Span(f" {fit(unit.name, width)}{numbers}", "" if unit.living else "quiet")]
        spare = self.army.inner.width - _BADGE_WIDTH - width - _RECORD_WIDTH - 1
        if spare > 30:
            line, spare = [*line, Span(" "), *gauge(unit, 12, ())], spare - 13
        for tag in serving.tags:
            text = tag.text if len(tag.text) < spare else _MARKS.get(tag.text, "")
            line, spare = [*line, Span(f" {text}", tag.tone)], spare - len(text) - 1
        return line

    def _battle(self, fixture: FixtureView) -> Line:
        words = [
            Span(f"{fixture.night:>2} ", "quiet"),
            Span(fixture.text, "" if fixture.has_result else "strong"),
        ]
        progress = [] if fixture.has_result else [Span(f" {fixture.progress.text}", fixture.progress.tone)]
        return spread(words, progress, self.battles.inner.width - 1)

    def _regions(self, size: Size) -> dict[str, Region]:
        if size.width < NARROW:
            return {self.current.id: size.region.shrink((0, 0, self._form_rows, 0))}
        top, foot = size.region.split_horizontal(max(size.height - max(foot_rows(size), self._form_rows), 0))
        left, army = top.split_vertical(
            clamp(size.width * 2 // 5, 38, 56) if size.width >= 76 else size.width // 2
        )
        table, battles = left.split_horizontal(min(len(self.view.armies) + 3, left.height * 3 // 5))
        return {"table": table, "army": army, "battles": battles, "log": foot}


def _numbers(*cells: object) -> str:
    return "{:>3}{:>3}{:>3}{:>3}{:>4}{:>4}".format(*cells)


def _record(*cells: object) -> str:
    return "{:>8}{:>3}{:>6}{:>5}".format(*cells)
