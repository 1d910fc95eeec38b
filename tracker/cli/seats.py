"""Opens the save that a call names, from the seat that `--as` gives."""

from argparse import Namespace
from typing import TypeVar

from saves.library.folders import existing_save
from tracker.core.hosting_commands import all_commands
from tracker.core.truth.history import History

H = TypeVar("H", bound=History)


def opened(kind: type[H], options: Namespace) -> H:
    history = kind.open(existing_save(options.save))
    history.commands = all_commands(history.battle)
    if options.seat is not None:
        history.sit_as(options.seat)
    return history
