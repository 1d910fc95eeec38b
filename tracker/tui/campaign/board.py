"""The campaign screen's panes."""

from functools import partial

from rich.cells import cell_len
from textual.geometry import Region, Size

from rules.campaign.fixtures import result_words
from rules.campaign.standings import Standing, standings
from rules.campaign.state import as_campaign, treasury
from rules.state.battle import Battle, Unit, side_title
from tracker.core.campaign import OpenCampaign
from tracker.core.colours import side_number
from tracker.core.season import States, army_points, army_tags, progress, record
from tracker.core.view import unit_view
from tracker.core.words import strength
from tracker.tui.battle.panes.gauges import gauge
from tracker.tui.battle.panes.log import LogPane
from tracker.tui.battle.tiles import foot_rows
from tracker.tui.drawing.badges import badge, colour_tone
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
        self._history, self._form_rows = opened.ledger, 0

    def follow(self, campaign: Battle) -> None:
        """Lists what the campaign now holds: the best player first, and the battles still to be collected."""
        self.table.list([row.side for row in standings(campaign)])
        self.army.list([unit.id for unit in campaign.deployed(self.table.selected)])
        latest_first = reversed(list(as_campaign(campaign).fixtures.values()))
        self.battles.list(
            [each.name for each in sorted(latest_first, key=lambda each: each.result is not None)]
        )

    def bring_up(self, unit_id: str) -> None:
        """Selects the unit, in its side's army."""
        self.table.selected = self._history.battle.units[unit_id].side
        self.army.selected, self.current = unit_id, self.army
        self.follow(self._history.battle)

    def draw(self, states: States, size: Size, form_rows: int) -> None:
        history, self._form_rows = self._history, form_rows
        campaign, side = history.battle, self.table.selected
        for pane in self.order:
            pane.heavy = pane is self.current and not form_rows
        visible = self.retile(size)
        if "table" in visible:
            rows = {row.side: (place, row) for place, row in enumerate(standings(campaign), 1)}
            heading = spread(
                [], [Span(_numbers("P", "W", "D", "L", "Pts", "Sc"), "quiet")], self.table.inner.width
            )
            self.table.draw("1 Table", heading, lambda key: self._standing(campaign, *rows[key]))
        if "army" in visible:
            longest = max((cell_len(unit.name) for unit in campaign.deployed(side)), default=0)
            width = clamp(longest, 8, max(self.army.inner.width - _RECORD_WIDTH - _BADGE_WIDTH - 2, 8))
            heading = [
                Span(" " * (_BADGE_WIDTH + width + 1) + _record("Left", "XP", "Kills", "Lost"), "quiet")
            ]
            foot = f"{army_points(campaign, side)} pts · treasury {treasury(campaign, side)}"
            self.army.draw(
                f"2 {side_title(side)}",
                heading,
                lambda key: self._unit(campaign, campaign.units[key], width),
                foot,
            )
        if "battles" in visible:
            heading = [Span(" Night" if as_campaign(campaign).fixtures else " None yet", "quiet")]
            self.battles.draw("3 Battles", heading, partial(self._battle, campaign, states))
        if "log" in visible:
            self.log_pane.draw(history.step, current=self.current is self.log_pane)

    def _standing(self, campaign: Battle, place: int, row: Standing) -> Line:
        name = [
            Span(f"{place:>2} ", "quiet"),
            Span(side_title(row.side), f"{colour_tone(side_number(campaign, row.side))} strong"),
        ]
        return spread(name, [Span(_numbers(*row[1:]))], self.table.inner.width - 1)

    def _unit(self, campaign: Battle, unit: Unit, width: int) -> Line:
        tone, figures = "" if unit.living else "quiet", record(unit)
        numbers = _record(
            "{}/{}".format(*strength(campaign, unit)), figures["xp"], figures["kills"], figures["losses"]
        )
        line = [badge(unit_view(campaign, unit)), Span(f" {fit(unit.name, width)}{numbers}", tone)]
        spare = self.army.inner.width - _BADGE_WIDTH - width - _RECORD_WIDTH - 1
        if spare > 30:
            line, spare = [*line, Span(" "), *gauge(unit_view(campaign, unit), 12, ())], spare - 13
        for tag in army_tags(campaign, unit):
            text = tag.text if len(tag.text) < spare else _MARKS.get(tag.text, "")
            line, spare = [*line, Span(f" {text}", tag.tone)], spare - len(text) - 1
        return line

    def _battle(self, campaign: Battle, states: States, name: str) -> Line:
        fixture = as_campaign(campaign).fixtures[name]
        state = progress(fixture, states)
        words = [
            Span(f"{fixture.night:>2} ", "quiet"),
            Span(result_words(fixture), "" if fixture.result else "strong"),
        ]
        return spread(
            words,
            [] if fixture.result else [Span(f" {state.text}", state.tone)],
            self.battles.inner.width - 1,
        )

    def _regions(self, size: Size) -> dict[str, Region]:
        if size.width < NARROW:
            return {self.current.id: size.region.shrink((0, 0, self._form_rows, 0))}
        top, foot = size.region.split_horizontal(max(size.height - max(foot_rows(size), self._form_rows), 0))
        left, army = top.split_vertical(
            clamp(size.width * 2 // 5, 38, 56) if size.width >= 76 else size.width // 2
        )
        table, battles = left.split_horizontal(min(len(self._history.battle.sides) + 3, left.height * 3 // 5))
        return {"table": table, "army": army, "battles": battles, "log": foot}


def _numbers(*cells: object) -> str:
    return "{:>3}{:>3}{:>3}{:>3}{:>4}{:>4}".format(*cells)


def _record(*cells: object) -> str:
    return "{:>8}{:>3}{:>6}{:>5}".format(*cells)
