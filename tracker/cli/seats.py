"""Opens the save that a call names, from the seat that `--as` gives."""

from argparse import Namespace
from typing import TypeVar, cast

from saves.library.folders import existing_save
from tracker.core.opening import open_save
from tracker.core.truth.history import History

H = TypeVar("H", bound=History)


def opened(kind: type[H], options: Namespace) -> H:
    history = cast(H, open_save(existing_save(options.save)).ledger)
    if options.seat is not None:
        history.sit_as(options.seat)
    return history
