"""What `show` prints of a campaign."""

from tracker.cli.output import say, say_json, table
from tracker.core import season
from tracker.core.truth.history import History


def show_season(history: History, step: int, *, as_json: bool) -> None:
    if as_json:
        say_json(season.season_data(history, step))
        return
    campaign = history.battle_at(step)
    states = season.fixture_states(history, campaign)
    say(
        f"{history.name} · {campaign.rules} campaign, by house rules · step {step} · night {campaign.turn.round}"
    )
    armies = (season.army_table(campaign, side) for side in campaign.sides)
    for title, headings, rows in (
        season.league_table(campaign),
        season.results_table(campaign, states),
        *armies,
    ):
        if rows:
            say("", title, *table([headings, *([str(cell) for cell in row] for row in rows)], indent="  "))
    for state in states.values():
        say(*filter(None, [state.problem]))
