"""A campaign's view as tables of text, for the shell and the season report."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.core.views.campaign import ArmyView, CampaignView


class TextTable(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str | int]]


def league_table(view: CampaignView) -> TextTable:
    rows: list[Sequence[str | int]] = [(view.armies[row.side].title, *row.numbers) for row in view.table]
    return TextTable("Table", ("Player", "Played", "Won", "Drawn", "Lost", "Points", "Score"), rows)


def results_table(view: CampaignView) -> TextTable:
    rows = [(each.name, each.night, each.text, each.progress.text) for each in view.fixtures.values()]
    return TextTable("Battles", ("Battle", "Night", "Result", "State"), rows)


def army_heading(army: ArmyView) -> str:
    return f"{army.title}: {army.points} points, {army.treasury_text}"


def army_table(army: ArmyView) -> TextTable:
    rows = [
        (
            each.unit.name,
            each.unit.id,
            f"{each.unit.left}/{each.unit.full}",
            each.xp,
            each.battles,
            each.kills,
            each.losses,
            ", ".join(tag.text for tag in each.tags),
        )
        for each in army.units.values()
    ]
    return TextTable(
        army_heading(army), ("Unit", "Id", "Left", "XP", "Battles", "Kills", "Losses", "State"), rows
    )
