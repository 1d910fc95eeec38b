"""The call that lists campaign packs."""

from argparse import Namespace

from msgspec import to_builtins

from saves.library.packs import own_packs
from tracker.cli.output import say, say_json, table, warn
from tracker.core.library.packs import pack_listings


def packs(options: Namespace) -> None:
    found = pack_listings(warn)
    if options.json:
        say_json({"packs": to_builtins(found)})
        return
    origins = {True: "invented for Warledger", False: "your own"}
    say(*table([(each.name, each.summary, origins[each.shipped]) for each in found]))
    say("", f"Start one with `warledger new ... --campaign --pack NAME`. Your own go in {own_packs()}.")
