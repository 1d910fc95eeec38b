"""A campaign's report: the table, the results, strength by night, each unit's story, and the fallen."""

from tracker.core.analysis.story import view_words
from tracker.core.campaign import OpenCampaign
from tracker.core.views.campaign_tables import (
    TextTable,
    army_heading,
    army_table,
    league_table,
    results_table,
)
from tracker.reports.rendering import render
from tracker.reports.text import csv_text, escaped, markdown_table

_MOST_NIGHTS = 8  # as figures in the HTML report


def season_report(campaign: OpenCampaign, ending: str) -> str:
    view, chronicle = campaign.view_at(campaign.step), campaign.chronicle
    stories, strengths = chronicle.stories(), chronicle.strengths()
    league, results = league_table(view), results_table(view)
    losses = [(each.figures, each.unit, each.side, each.where) for each in chronicle.fallen()]
    fallen = TextTable("The fallen", ("Fallen", "Unit", "Player", "Battle"), losses)
    about = f"{view.game}, with house rules for campaigns. {view_words(campaign.seat)}."
    armies = view.armies.values()
    if ending.startswith(".htm"):
        return render(
            "season.html",
            name=view.name,
            about=about,
            armies=[view.armies[row.side] for row in view.table],
            army_heading=army_heading,
            tables={"league": league, "results": results, "fallen": fallen},
            strengths=strengths,
            most=max(1, *(value for values in strengths.values() for value in values)),
            most_nights=_MOST_NIGHTS,
            stories=stories,
        )
    nights = ["Start", *(f"Night {number}" for number in range(1, view.night + 1))]
    told = [
        (army.title, each.unit.name, ". ".join(line.text for line in stories[each.unit.id]))
        for army in armies
        for each in army.every_unit
    ]
    tables = [
        league,
        results,
        TextTable("Strength", ("Player", *nights), [[army.title, *strengths[army.side]] for army in armies]),
        *map(army_table, armies),
        TextTable("Stories", ("Player", "Unit", "Story"), told),
        fallen,
    ]
    return _markdown(view.name, about, tables) if ending == ".md" else _spreadsheet(tables)


def _markdown(name: str, about: str, tables: list[TextTable]) -> str:
    lines = [f"# {escaped(name)}", "", escaped(about)]
    for title, headings, rows in tables:
        lines += ["", f"## {escaped(title)}", "", *markdown_table(headings, rows)]
    return "\n".join(lines) + "\n"


def _spreadsheet(tables: list[TextTable]) -> str:
    """One table, whose `kind` column says which of the report's a row is from."""
    rows = [
        {"kind": title.partition(":")[0], **dict(zip(map(str.casefold, headings), row, strict=True))}
        for title, headings, cells in tables
        for row in cells
    ]
    return csv_text(list(dict.fromkeys(key for row in rows for key in row)), rows)
