"""Opens the save that a call names, from the seat that `--as` gives."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from saves.library.folders import existing_save
from tracker.cli.output import warn
from tracker.core.battle import OpenBattle
from tracker.core.campaign import OpenCampaign
from tracker.core.opening import open_save


@contextmanager
def opened_save(options: Namespace, *, looking: bool = False) -> Iterator[OpenBattle | OpenCampaign]:
    """The call's save. A call that is only `looking` goes on with a damaged one, after a warning.

    Over SSH, `options.save` is no name, but the save that the session has open. There, only a referee
    may look from another seat: anyone else keeps their own.
    """
    if isinstance(save := options.save, OpenBattle | OpenCampaign):
        own = save.seat
        seat = own.id if options.seat is None else save.find_seat(options.seat)
        save.sit_as(seat if own.is_referee else own.id)
        try:
            yield save
        finally:
            save.sit_as(own.id)
        return
    with open_save(existing_save(options.save)) as save:
        if options.seat is not None:
            save.sit_as(options.seat)
        if looking and save.damage:
            warn(str(save.damage))
        yield save
