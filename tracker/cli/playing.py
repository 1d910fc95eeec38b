"""The calls that start a battle and move it on: new, do and preview."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator

from rules.engine import limits
from rules.engine.errors import NotUnderstood, WarledgerError
from rules.engine.phrases import quoted
from rules.forces.muster import set_up
from saves.campaign import previous
from saves.folders import existing_save, save_path
from saves.forces import load_force
from saves.history import History
from saves.ledger import Ledger, Taken, create
from saves.scripts import commands_in
from tracker.cli.main import report
from tracker.cli.output import page, say, say_json
from tracker.views.words import log_text, muster_rows


def new(options: Namespace) -> None:
    from saves.option_files import load_options

    path = save_path(options.save)
    forces, after = [load_force(file) for file in options.force], None
    if options.after:
        with History(existing_save(options.after)) as history:
            after = previous(history)
    elif not forces:
        raise NotUnderstood("A new battle needs --force FILE for each side, or --after SAVE.")
    settings = load_options(
        after.aftermath.battle.rules if after else forces[0].rules, options.options, options.set
    )
    if options.dry_run:
        say(
            *page(
                muster_rows(
                    set_up(
                        forces, settings, overruled=options.overrule, after=after.aftermath if after else None
                    ).battle
                )
            )
        )
    else:
        create(path, forces, settings, seed=options.seed, overruled=options.overrule, after=after)
        say(str(path))


def do(options: Namespace) -> int:
    with Ledger(existing_save(options.save)) as ledger:
        for number, line in commands_in(options.commands or _standard_input()):
            try:
                result = ledger.run(line)
            except WarledgerError as error:
                return report(error, f"Line {number}, {quoted(line)}: ")
            say(*(log_text(*result) if isinstance(result, Taken) else page(result)))
    return 0


def preview(options: Namespace) -> None:
    from tracker.views.data import preview_data
    from tracker.views.previews import preview_rows

    with Ledger(existing_save(options.save)) as ledger:
        if ledger.damage:
            raise ledger.damage
        result = ledger.preview(" ".join(options.command))
    if options.json:
        say_json(preview_data(result))
    else:
        say(*(page(preview_rows(result)) or ["The rules allow it."]))


def _standard_input() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
    # A line is read no further than the limit, so an endless one is refused and not stored.
    longest = limits.COMMAND_CHARACTERS + 1
    while line := sys.stdin.readline(longest):
        yield line
        while not line.endswith("\n") and line:  # the rest of a long comment
            line = sys.stdin.readline(longest)
