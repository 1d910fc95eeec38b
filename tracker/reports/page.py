"""The HTML report: one page that fetches nothing."""

from itertools import pairwise
from typing import NamedTuple

from rules.language.badges import badges
from rules.state.battle import Side, side_title
from tracker.core.plain import plain_lines
from tracker.core.summaries import luck_rows, outcome_words, round_label
from tracker.core.truth.chains import campaign_battles, careers
from tracker.core.truth.history import History
from tracker.core.truth.statistics import Progress
from tracker.reports import drawing
from tracker.reports.content import Report, gather_report
from tracker.reports.luck import luck_of
from tracker.reports.rendering import render
from tracker.reports.replay import replay_steps

_MOST_ROUNDS = 20  # in the chart; a longer battle's are taken several at a time


class Bar(NamedTuple):
    side: Side
    strength: int
    percent: float
    fallen: int  # figures, since the bar before


def html(history: History, progress: Progress, runs: int | None = 0) -> str:
    report = gather_report(history, progress, plain_lines)
    battle = report.stats.battle
    classes = {side: drawing.side_class(battle, side) for side in battle.sides}
    replay = {
        "sides": [[classes[side.id], side.title] for side in battle.sides.values()],
        "units": [[badges(battle)[unit.id], classes[unit.side]] for unit in battle.units.values()],
        "steps": list(replay_steps(history, progress)),
    }
    return render(
        "report.html",
        report=report,
        battle=battle,
        classes=classes,
        badges=badges(battle),
        chart=_chart(report),
        luck=luck_rows(report.stats),
        review=luck_of(history, progress, runs),
        earlier=_earlier(history) if history.save.start.past else None,
        ground=drawing.background(battle),
        markers=[(classes[unit.side], drawing.marker(battle, unit)) for unit in battle.units.values()],
        replay=replay,
    )


def _chart(report: Report) -> list[tuple[str, list[Bar]]]:
    stats, groups = report.stats, []
    for before, index in pairwise([0, *stats.sample_rounds(_MOST_ROUNDS)]):
        bars = []
        for side in stats.battle.sides.values():
            left = stats.strengths[index][side.id]
            fallen = sum(report.fallen[number, side.id] for number in range(before + 1, index + 1))
            bars.append(Bar(side, left, round(100 * left / stats.greatest_strength, 1), fallen))
        groups.append((round_label(index), bars))
    return groups


def _earlier(history: History) -> dict[str, object]:
    """The campaign's earlier results, and the units that did not come through them."""
    *past, _ = battles = campaign_battles(history)
    results = [
        (
            each.name,
            outcome_words(each),
            ", ".join(f"{side_title(side.id)} {side.score}" for side in each.sides),
        )
        for each in past
    ]
    lost = [
        (career.latest.name, side_title(career.latest.side), career.battles[-1][0])
        for career in careers(battles)
        if any(career.latest in each.units for each in past) and career.latest.losses == career.latest.figures
    ]
    return {"results": results, "lost": lost}
