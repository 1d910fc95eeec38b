"""The pages that chart a battle: its statistics, and its result."""

from functools import partial

from rules.state.display import Row
from rules.state.phrases import counted
from tracker.core.analysis.story import StatisticsView, round_label
from tracker.core.views.battle import BattleView, SideView
from tracker.tui.drawing.badges import badge, score_line, side_tone
from tracker.tui.drawing.chart import Series, chart, groups_that_fit
from tracker.tui.drawing.lines import Line, Span, centred, flowed
from tracker.tui.modes.page import Page, Tab

_TALLEST_CHART = 22


def statistics_page(view: BattleView, stats: StatisticsView) -> Page:
    """The battle's statistics, with its result as the first tab once it is over."""
    tabs: list[Tab] = [
        ("Strength", partial(_strength, view, stats)),
        ("Kills", _kill_rows(view, stats)),
        ("Dice", list(stats.dice)),
    ]
    return Page(("Result", partial(_result, view, stats)), *tabs) if view.over else Page(*tabs)


def _kill_rows(view: BattleView, stats: StatisticsView) -> list[Row]:
    rows = []
    for side in view.sides.values():
        units = (unit for unit in view.units.values() if unit.side == side.id)
        rows.append(Row("", side.full_title, "strong"))
        for unit in sorted(units, key=lambda unit: -stats.kills[unit.id]):
            rows.append(Row(unit.name, f"{stats.kills[unit.id]:>3} killed  {stats.losses[unit.id]:>3} lost"))
    return rows


def _strength(view: BattleView, stats: StatisticsView, width: int, height: int) -> list[Line]:
    rounds = stats.sample_rounds(max(groups_that_fit(len(view.sides), width) - 1, 1))
    series = [
        Series(side.title, side_tone(side), [stats.strengths[index][side.id] for index in rounds])
        for side in view.sides.values()
    ]
    roomy = width // len(rounds) > len(round_label(rounds[-1])) + 2
    labels = [round_label(index) if roomy else str(index) for index in rounds]
    title = [Span(f"{stats.measure.capitalize()} in play, by round", "quiet")]
    return [title, *chart(labels, series, width, min(height - 1, _TALLEST_CHART))]


def _result(view: BattleView, stats: StatisticsView, width: int, height: int) -> list[Line]:
    tone = side_tone(view.teams[view.winner]) if view.winner else ""
    result = view.situation[-1]  # such as "Empire won"
    banner = Span(f"  {result.upper()}  ", f"{tone} reverse strong")
    after = Span(f"after {counted(view.round, 'round')}", "quiet")
    lines: list[Line] = [[], centred([banner], width)]
    lines += [centred(line, width) for line in flowed([score_line(view), [after]], width)]
    lines.append([])
    for side in view.sides.values():
        lines += flowed(_side_summary(view, stats, side), width)
    return [*lines, [], *_strength(view, stats, width, max(height - len(lines) - 1, 8))]


def _side_summary(view: BattleView, stats: StatisticsView, side: SideView) -> list[Line]:
    units = [unit for unit in view.units.values() if unit.side == side.id]
    lost = sum(stats.losses[unit.id] for unit in units)
    parts: list[Line] = [
        [Span(side.full_title, f"{side_tone(side)} strong")],
        [Span(f"{side.points} left")],
        [Span(f"{lost} lost")],
    ]
    best = max(units, key=lambda unit: stats.kills[unit.id], default=None)
    if best and stats.kills[best.id]:
        parts.append([badge(best), Span(f" {best.name} killed {stats.kills[best.id]}")])
    return parts
