"""Prints a campaign, for `show` and `campaign`."""

from tracker.cli.output import say, say_json, table
from tracker.core.campaign import OpenCampaign
from tracker.core.views.campaign_tables import army_table, league_table, results_table


def show_season(campaign: OpenCampaign, step: int, *, as_json: bool) -> None:
    if as_json:
        say_json(campaign.state_json(step))
        return
    view = campaign.view_at(step)
    say(f"{view.name} · {view.rules} campaign, by house rules · step {step} · night {view.night}")
    tables = (league_table(view), results_table(view), *map(army_table, view.armies.values()))
    for title, headings, rows in tables:
        if rows:
            say("", title, *table([headings, *([str(cell) for cell in row] for row in rows)], indent="  "))
    say(*(fixture.problem for fixture in view.fixtures.values() if fixture.problem))
