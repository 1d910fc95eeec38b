"""A chain of battles, as rows."""

from rules.state.battle import side_title
from rules.state.display import Row
from rules.state.phrases import counted
from saves.journal.records import BattleSummary
from tracker.core.truth.chains import careers, standings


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
