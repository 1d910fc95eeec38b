"""A whole battle or campaign as bytes, for the checkpoints that make a long save quick to open."""

import zlib
from types import GenericAlias
from typing import Any

from msgspec import MsgspecError, convert, msgpack, to_builtins
from msgspec.structs import astuple, fields, replace

from rules.state.apply import apply_all
from rules.state.battle import Battle, Figure, Schema, Side, Tabletop, Unit
from rules.state.events import ProfileSet, SheetSet
from rules.state.round_state import BasicFigureRound, RoundState


def _layout(state: type[Battle]) -> bytes:
    """A checksum of the fields' names. State is stored by position, so another layout must not be trusted."""
    names = [kind.__struct_fields__ for kind in (state, Side, Unit, Figure, Tabletop)]
    return zlib.crc32(repr(names).encode()).to_bytes(4, "big")


def snapshot(battle: Battle) -> bytes:
    # Only the rule set knows the class of a profile or a sheet, so they travel as the events that make them.
    typed = [ProfileSet(key, to_builtins(profile)) for key, profile in battle.profiles.items()]
    sheets = [SheetSet(key, to_builtins(sheet)) for key, sheet in battle.sheets.items()]
    _ruleset, *values = astuple(replace(battle, profiles={}, sheets={}))
    packed = msgpack.encode(([*typed, *sheets], *values), enc_hook=RoundState.counters)
    return _layout(type(battle)) + zlib.compress(packed)


def restore(data: bytes, ruleset: Schema) -> Battle | None:
    """The state, or None if this release can't read the snapshot."""
    state = type(ruleset.blank_state())
    if not data.startswith(layout := _layout(state)):
        return None
    blanks = {RoundState: ruleset.unit_round(), BasicFigureRound: ruleset.figure_round()}

    def round_state(kind: type[RoundState], counters: Any) -> object:
        if kind not in blanks:  # one of a profile's statistics, which may be anything
            return counters
        restored = blanks[kind]
        for counter, value in convert(counters, dict[str, int]).items() if counters else ():
            restored = restored.with_counter(counter, value)
        return restored

    stored_as = GenericAlias(tuple, (list[ProfileSet | SheetSet], *(each.type for each in fields(state)[1:])))
    try:
        packed = zlib.decompress(data.removeprefix(layout))
        typed, *values = msgpack.decode(packed, type=stored_as, dec_hook=round_state)
        return apply_all(state(ruleset, *values), typed)
    except (MsgspecError, zlib.error):
        return None
