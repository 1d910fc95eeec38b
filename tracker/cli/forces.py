"""The calls that check, import and begin force files."""

import sys
from argparse import Namespace
from collections.abc import Mapping

from rules.forces import muster
from rules.games.registry import ruleset
from rules.play import setup
from rules.ruleset.ruleset import unapplied
from rules.state import limits
from rules.state.events import OptionValue
from rules.state.force import Force
from rules.state.phrases import counted, listed, tallied
from saves.disk.paths import free_path, user_path
from saves.library.forces import library_path, load_force, save_force, with_own_abilities
from saves.library.option_files import load_options
from tracker.cli.output import REFUSED, page, say, say_json, table
from tracker.core.data import muster_data


def check(options: Namespace) -> int:
    force = load_force(options.file)
    given = load_options(ruleset(force.rules), options.options, options.set)
    checked, game = (
        (setup.check(force, given), "") if options.options else _check_by_suited_game(force, given)
    )
    if options.json:
        say_json(muster_data(checked))
        return REFUSED if checked.problems else 0
    _list_units(force, checked, game)
    for unit in checked.units:
        if sheet := ruleset(force.rules).forces.record_sheet(checked.battle, unit)[0]:
            say("", f"Record sheet: {unit.name}", *page(sheet, indent="  "))
            if unit is checked.units[-1]:
                say("")
    return _verdict(checked)


def import_army(options: Namespace) -> int:
    from tracker.importing import armies

    cards = armies.load_cards(options.cards, options.rules) if options.cards else None
    if options.file == "-":
        data, file = sys.stdin.buffer.read(limits.ROSTER_BYTES + 1), "pasted list"
        imported = armies.import_bytes(data, file, options.rules, cards, options.side)
    else:
        imported = armies.import_file(options.file, options.rules, cards, options.side)
    force = imported.force
    checked, game = _check_by_suited_game(with_own_abilities(force), {})
    path = user_path(options.output) if options.output else free_path(library_path(force.name))
    save_force(force, path, replace=options.overwrite)
    _list_units(force, checked, game)
    for title, sentences in (("Guessed:", imported.guessed), ("Left out:", imported.left_out)):
        if sentences:
            say(title, *(f"  {sentence}" for sentence in sentences))
    status = _verdict(checked)
    say(f"Written to {path}")
    return status


def template(options: Namespace) -> None:
    from saves.library.forces import EXAMPLES

    say(*(EXAMPLES / ruleset(options.rules).id / "template.csv").read_text("utf-8").splitlines())


def _check_by_suited_game(force: Force, given: Mapping[str, OptionValue]) -> tuple[muster.Muster, str]:
    """Checks it under the game file that suits it, and names that. The name is empty if none does."""
    from tracker.importing.games.house_game_files import suited_game

    game = suited_game(force)
    return (
        (setup.check(force, {**game.options, **given}), game.name)
        if game
        else (setup.check(force, given), "")
    )


def _list_units(force: Force, checked: muster.Muster, game: str) -> None:
    say(f"{force.name} ({force.rules}): {checked.summary}")
    rows = [
        (unit.id, unit.name, str(checked.points[unit.id]), tallied(map(checked.battle.name_of, unit.figures)))
        for unit in checked.units
    ]
    say(*table(rows, indent="  "))
    left = {
        unit.name: listed(words, most=99)
        for unit in checked.units
        if (words := unapplied(checked.battle, unit))
    }
    if game:
        say(f"Its statistics suit a game file: start the battle with --options {game}.")
    if left:
        heading = (
            f"Abilities that are not applied{' by that game file' if game else ''}, for you to add by hand:"
        )
        say(heading, *table(list(left.items()), indent="  "))


def _verdict(checked: muster.Muster) -> int:
    verdict = f"Illegal, with {counted(len(checked.problems), 'problem')}:" if checked.problems else "Legal."
    say(verdict, *(f"  {problem}" for problem in checked.problems))
    say(*(f"Warning: {doubt}" for doubt in checked.warnings))
    return REFUSED if checked.problems else 0
