"""The calls that list scenarios and games, and save a scenario."""

from argparse import Namespace

from rules.state.display import Row
from rules.state.errors import WarledgerError
from saves.library.folders import existing_save
from saves.library.option_files import own_games, readable_games
from saves.library.scenarios import is_shipped, named_scenario, own_scenarios, scenario_files
from tracker.cli.output import page, say, say_json, table, warn
from tracker.core.opening import as_battle, open_save


def scenarios(options: Namespace) -> None:
    found = {}
    for name in scenario_files():
        try:
            found[name] = named_scenario(name).scenario
        except WarledgerError as error:
            warn(str(error))
    if options.json:
        listed = [
            {"name": name, "title": each.name, "rules": each.rules or None, "roles": each.roles}
            | {"briefing": each.briefing, "shipped": is_shipped(name), "path": str(scenario_files()[name])}
            for name, each in found.items()
        ]
        say_json({"scenarios": listed})
        return
    origins = {True: "invented for Warledger", False: "your own"}
    say(
        *table(
            [
                (name, each.name, each.rules or "any rules", origins[is_shipped(name)])
                for name, each in found.items()
            ]
        )
    )
    say("", f"Start one with `warledger new ... --scenario NAME`. Your own go in {own_scenarios()}.")


def games(options: Namespace) -> None:
    found = readable_games(warn)
    if options.json:
        say_json({"games": [each._asdict() | {"path": str(each.path)} for each in found.values()]})
        return
    say(*page([Row(name, f"{each.title}. {each.about}") for name, each in found.items()]))
    say("", f"Start one with `warledger new ... --options NAME`. Your own go in {own_games()}.")


def save(options: Namespace) -> None:
    with open_save(existing_save(options.save)) as opened:
        battle = as_battle(opened, "saved as a scenario")
        say(str(battle.save_scenario(options.name, replace=options.overwrite)))
