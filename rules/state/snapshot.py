"""A whole battle as bytes, for the checkpoints that make a long save quick to open."""

import zlib
from typing import Any

from msgspec import MsgspecError, convert, msgpack, to_builtins
from msgspec.structs import astuple, replace

from rules.state.apply import apply_all
from rules.state.battle import Battle, Figure, Schema, Season, Side, Table, Unit
from rules.state.events import (
    Due,
    Handover,
    Objective,
    ProfileSet,
    Proposal,
    Question,
    SheetSet,
    Turn,
    Waiting,
)
from rules.state.round_state import BasicFigureRound, RoundState

# The state is stored by position, so a snapshot made before a field moved must not be trusted.
_STATE = (
    Battle,
    Side,
    Unit,
    Figure,
    Turn,
    Due,
    Waiting,
    Question,
    Table,
    Objective,
    Handover,
    Proposal,
    Season,
)
_LAYOUT = zlib.crc32(repr([kind.__struct_fields__ for kind in _STATE]).encode())
# Earlier layouts that this one only extends, so that a long save made with them still opens at once.
_READABLE = (_LAYOUT, 248565099, 3457118163, 3646685427, 4015155505, 2723846295)


class _StoredBattle(Battle, frozen=True):
    ruleset: str  # type: ignore[assignment]


def snapshot(battle: Battle) -> bytes:
    # Only the rule set knows the class of a profile or a sheet, so they travel as the events that make them.
    typed = [ProfileSet(key, to_builtins(profile)) for key, profile in battle.profiles.items()]
    sheets = [SheetSet(key, to_builtins(sheet)) for key, sheet in battle.sheets.items()]
    plain = replace(battle, ruleset=battle.rules, profiles={}, sheets={})
    return zlib.compress(msgpack.encode((_LAYOUT, plain, [*typed, *sheets]), enc_hook=RoundState.counters))


def restore(data: bytes, ruleset: Schema) -> Battle | None:
    """The battle, or None if this release can't read the snapshot."""
    blanks = {RoundState: ruleset.unit_round(), BasicFigureRound: ruleset.figure_round()}

    def round_state(kind: type[RoundState], counters: Any) -> object:
        if kind not in blanks:  # one of a profile's statistics, which may be anything
            return counters
        state = blanks[kind]
        for counter, value in convert(counters, dict[str, int]).items() if counters else ():
            state = state.with_counter(counter, value)
        return state

    stored_as = tuple[int, _StoredBattle, list[ProfileSet | SheetSet]]
    try:
        layout, stored, typed = msgpack.decode(zlib.decompress(data), type=stored_as, dec_hook=round_state)
        return apply_all(Battle(ruleset, *astuple(stored)[1:]), typed) if layout in _READABLE else None
    except (MsgspecError, zlib.error):
        return None
