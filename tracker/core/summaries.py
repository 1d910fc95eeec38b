"""Pages that look back: statistics, the campaign, undone steps, and a recap."""

from datetime import datetime
from itertools import islice

from rules.state.battle import Battle, side_title
from rules.state.display import Row
from rules.state.phrases import counted
from saves.journal.records import BattleSummary
from tracker.core.queue import queue_rows
from tracker.core.truth.chains import careers, standings
from tracker.core.truth.history import History
from tracker.core.truth.statistics import Statistics
from tracker.core.words import briefing_rows, signed, situation

_NOTES, _NOTES_REACH = 5, 5_000


def round_label(index: int) -> str:
    return f"Round {index}" if index else "Start"


def tally_rows(stats: Statistics) -> list[Row]:
    rows = []
    for side in stats.battle.sides.values():
        units = (unit for unit in stats.battle.units.values() if unit.side == side.id)
        rows.append(Row("", side.title, "strong"))
        for unit in sorted(units, key=lambda unit: -stats.kills[unit.id]):
            rows.append(Row(unit.name, f"{stats.kills[unit.id]:>3} killed  {stats.losses[unit.id]:>3} lost"))
    return rows


def luck_rows(stats: Statistics) -> list[Row]:
    rows = []
    for (side, sides), luck in sorted(stats.luck.items()):
        dice = counted(luck.dice, "die", "dice")
        text = f"{dice} averaged {luck.pips / luck.dice:.1f}, against {(sides + 1) / 2:g} expected"
        if luck.tests:
            text += f"; {luck.made} of {luck.tests} made their number, against {luck.expected:.1f} expected"
        rows.append(Row(f"{side_title(side)} d{sides}", text))
    return rows or [Row("", "No die has been rolled.", "quiet")]


def outcome_words(battle: BattleSummary) -> str:
    if not battle.over:
        return f"in round {battle.rounds}"
    winner = f"{side_title(battle.winner)} won" if battle.winner else "no winner"
    return f"{winner} in round {battle.rounds}"


def campaign_rows(battles: list[BattleSummary]) -> list[Row]:
    rows, table, units = [Row("", "Battles", "strong")], standings(battles), careers(battles)
    for battle in battles:
        scores = ", ".join(f"{side_title(side.id)} {side.score}" for side in battle.sides)
        rows.append(Row(battle.name, f"{outcome_words(battle)}; {scores}"))
    rows.append(Row("", "Standings", "strong"))
    rows += [Row(side_title(row.side), f"{counted(row.won, 'win')}, score {row.score}") for row in table]
    for side in (row.side for row in table):
        rows.append(Row("", f"{side_title(side)}: figures at the start and end of each battle", "strong"))
        for career in (each for each in units if each.latest.side == side):
            sizes = (f"{name} {each.figures}→{each.figures - each.losses}" for name, each in career.battles)
            gone = career.latest.figures == career.latest.losses
            totals = f"{career.kills} killed, {career.losses} lost{', destroyed' if gone else ''}"
            rows.append(Row(career.latest.name, f"{totals}; {', '.join(sizes)}", "quiet" if gone else ""))
    return rows


def undone_rows(history: History) -> list[Row]:
    rows = [
        Row(" " if place else f"was #{entry.step}", line.text, line.tone)
        for entry in history.undone()
        for place, line in enumerate(signed(entry))
    ]
    return rows or [Row("", "No step has been undone.", "quiet")]


def recap_rows(history: History) -> list[Row]:
    battle = history.battle
    briefing = briefing_rows(battle)
    if briefing and not history.step:
        return briefing
    played = f"{datetime.fromtimestamp(history.save.timeline.time // 1000):%Y-%m-%d %H:%M}"
    rows = [Row("", " · ".join(situation(battle)), "strong"), Row("Played", played), _recent_losses(battle)]
    if history.step:
        rows += [Row("Last step", line.text) for line in signed(history.entry(history.step))[:1]]
    rows += [row for row in queue_rows(battle) if row.label not in ("Then", "Done")]
    recent = map(history.entry, range(history.step, max(history.step - _NOTES_REACH, 0), -1))
    notes = list(islice((entry for entry in recent if entry.is_note), _NOTES))
    rows += [Row(f"Round {entry.round}", signed(entry)[0].text) for entry in reversed(notes)]
    return [*rows, Row("", ""), *briefing] if briefing else rows


def _recent_losses(battle: Battle) -> Row:
    since, losses = max(battle.turn.round - 1, 1), {}
    for side in battle.sides.values():
        figures = (figure for unit in battle.deployed(side.id) for figure in unit.figures)
        losses[side.title] = sum(figure.fell >= since for figure in figures)
    counts = ", ".join(f"{title} {count}" for title, count in losses.items())
    return Row("Losses", f"Since round {since} began: {counts}")
