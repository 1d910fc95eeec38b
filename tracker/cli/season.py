"""The calls that are otherwise for a campaign than for a battle: new and show."""

from argparse import Namespace

from rules.campaign.ruleset import campaign_rules
from rules.state.errors import NotUnderstood
from rules.state.force import Force
from rules.state.phrases import slug
from saves.library.folders import CAMPAIGN_SUFFIX, new_save_path
from saves.library.option_files import load_options
from saves.library.scenarios import named_scenario
from saves.starting import write_start
from tracker.cli.output import page, say, say_json, table
from tracker.core import season
from tracker.core.truth.chains import CarryOver
from tracker.core.truth.fixtures import start_of_campaign
from tracker.core.truth.history import History
from tracker.core.words import muster_rows


def new_campaign(options: Namespace, forces: list[Force], after: CarryOver | None) -> None:
    path = new_save_path(options.save, CAMPAIGN_SUFFIX)
    rules = campaign_rules(after.aftermath.battle.rules if after else forces[0].rules)
    settings = dict(load_options(rules, options.options, options.set))
    if options.no_map:
        raise NotUnderstood("--no-map is for one battle; in a campaign, add `no_map` to `fight`.")
    if options.scenario:
        named_scenario(options.scenario).options(rules.id)  # so that a wrong one is refused now
        settings["scenario"] = slug(options.scenario)
    start = start_of_campaign(forces, settings, overruled=options.overrule, after=after)
    if options.dry_run:
        say(*page(muster_rows(start.battle)))
    else:
        write_start(path, start, options.seed)
        say(str(path))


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
