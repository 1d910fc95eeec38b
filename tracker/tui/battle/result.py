"""The pages that chart a battle: its statistics, and its result."""

from functools import partial

from rules.state.battle import Battle, Side
from rules.state.phrases import counted
from tracker.core import summaries
from tracker.core.colours import side_number
from tracker.core.truth.statistics import Statistics
from tracker.core.view import battle_view, unit_view
from tracker.core.words import result_words, side_points
from tracker.tui.drawing.badges import badge, colour_tone, score_line
from tracker.tui.drawing.chart import Series, chart, groups_that_fit
from tracker.tui.drawing.lines import Line, Span, centred, flowed
from tracker.tui.modes.page import Page, Tab

_TALLEST_CHART = 22


def statistics_page(stats: Statistics) -> Page:
    """It opens on the result, once the battle is over."""
    tabs: list[Tab] = [
        ("Strength", partial(_strength, stats)),
        ("Kills", summaries.tally_rows(stats)),
        ("Dice", summaries.luck_rows(stats)),
    ]
    return Page(("Result", partial(_result, stats)), *tabs) if stats.battle.over else Page(*tabs)


def _strength(stats: Statistics, width: int, height: int) -> list[Line]:
    battle = stats.battle
    rounds = stats.sample_rounds(max(groups_that_fit(len(battle.sides), width) - 1, 1))
    series = [
        Series(
            side.title,
            colour_tone(side_number(battle, side.id)),
            [stats.strengths[index][side.id] for index in rounds],
        )
        for side in battle.sides.values()
    ]
    roomy = width // len(rounds) > len(summaries.round_label(rounds[-1])) + 2
    labels = [summaries.round_label(index) if roomy else str(index) for index in rounds]
    title = [Span(f"{stats.measure.capitalize()} in play, by round", "quiet")]
    return [title, *chart(labels, series, width, min(height - 1, _TALLEST_CHART))]


def _result(stats: Statistics, width: int, height: int) -> list[Line]:
    battle = stats.battle
    tone = colour_tone(side_number(battle, battle.winner)) if battle.winner else ""
    banner = Span(f"  {result_words(battle).upper()}  ", f"{tone} reverse strong")
    after = Span(f"after {counted(battle.turn.round, 'round')}", "quiet")
    lines: list[Line] = [[], centred([banner], width)]
    lines += [centred(line, width) for line in flowed([score_line(battle_view(battle)), [after]], width)]
    lines.append([])
    for side in battle.sides.values():
        lines += flowed(_side_summary(stats, battle, side), width)
    return [*lines, [], *_strength(stats, width, max(height - len(lines) - 1, 8))]


def _side_summary(stats: Statistics, battle: Battle, side: Side) -> list[Line]:
    units = list(battle.deployed(side.id))
    lost = sum(stats.losses[unit.id] for unit in units)
    parts: list[Line] = [
        [Span(side.title, f"{colour_tone(side_number(battle, side.id))} strong")],
        [Span(f"{side_points(battle, side.id)} left")],
        [Span(f"{lost} lost")],
    ]
    best = max(units, key=lambda unit: stats.kills[unit.id], default=None)
    if best and stats.kills[best.id]:
        parts.append([badge(unit_view(battle, best)), Span(f" {best.name} killed {stats.kills[best.id]}")])
    return parts
