"""The calls that make a save: new and branch."""

from argparse import Namespace

from rules.games.registry import ruleset
from rules.play.setup import set_up
from rules.state.draft import log_lines
from rules.state.errors import NotUnderstood
from saves.library.folders import CAMPAIGN_SUFFIX, existing_save, new_save_path, save_path
from saves.library.forces import load_force
from saves.library.option_files import load_options
from saves.library.scenarios import load_scenario
from saves.starting import write_branch, write_start
from tracker.cli.output import page, say, warn
from tracker.cli.reading import opened
from tracker.core.truth.chains import carry_over
from tracker.core.truth.history import History
from tracker.core.words import muster_rows


def new(options: Namespace) -> None:
    forces, after = [load_force(file) for file in options.force], None
    if options.after:
        with History.open(existing_save(options.after)) as history:
            after = carry_over(history)
    elif not forces:
        raise NotUnderstood("A new battle needs --force FILE for each side, or --after SAVE.")
    if options.campaign or options.save.casefold().endswith(CAMPAIGN_SUFFIX):
        from tracker.cli.season import new_campaign

        new_campaign(options, forces, after)
        return
    path, aftermath = new_save_path(options.save), after.aftermath if after else None
    rules = aftermath.battle.rules if aftermath else forces[0].rules
    settings = load_options(ruleset(rules), options.options, options.set)
    scenario = load_scenario(options.scenario, with_map=not options.no_map) if options.scenario else None
    start = set_up(forces, settings, overruled=options.overrule, after=aftermath, scenario=scenario)
    doubts = (line for line in log_lines(start.events) if line.tone == "warn" and not line.overruled)
    warn(*(f"Warning: {line.text}." for line in doubts))
    if options.dry_run:
        say(*page(muster_rows(start.battle)))
    else:
        write_start(path, start, options.seed, after.battles if after else ())
        say(str(path))


def branch(options: Namespace) -> None:
    path = save_path(options.new)
    with opened(options) as history:
        history.require_battle("branched")
        write_branch(history.save, history.find_step(options.at, options.round), path)
    say(str(path))
