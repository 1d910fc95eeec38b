"""Tab completion in a shell, by argcomplete."""

from argparse import Action, ArgumentParser, Namespace
from collections.abc import Iterable

import argcomplete
from argcomplete.completers import FilesCompleter
from argcomplete.shell_integration import shellcode

from saves.library.folders import all_campaigns, all_saves
from saves.library.forces import library_forces, named_examples
from saves.library.packs import pack_files
from saves.library.scenarios import scenario_files
from tracker.cli.output import say
from tracker.core.library.rule_sets import RULE_SET_IDS


def script(options: Namespace) -> None:
    for line in shellcode(["warledger"], shell=options.shell).splitlines():
        say(line)


def complete(parser: ArgumentParser) -> None:
    """Answers the shell, and exits."""
    argcomplete.autocomplete(parser, always_complete_options=False, default_completer=_suggestions)  # type: ignore[arg-type]


def _suggestions(prefix: str, action: Action, **_: object) -> Iterable[str]:
    if action.dest == "rules":
        return RULE_SET_IDS
    if action.dest == "scenario":
        return scenario_files()
    if action.dest == "pack":
        return [*pack_files(), *FilesCompleter()(prefix)]
    if action.dest in ("save", "after"):
        names = [path.stem for path in (*all_saves(), *all_campaigns())]
    elif action.dest in ("force", "file"):
        names = [*(path.stem for path in library_forces()), *named_examples()]
    else:
        names = []
    return [*names, *FilesCompleter()(prefix)]
