"""What a frame holds. With the events, this is the save format: see docs/save-format.md before changing it."""

import os
import time
import zlib
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import DecodeError, Meta, Raw, Struct, msgpack
from msgspec.structs import astuple, replace

from rules.state.events import Event, Logged, Order, Stored
from saves.journal.frames import frame

VERSION = 1
_WORTH_PACKING, _MOST_DETAILS = 200, 1 << 24  # bytes

Kind = Literal["start", "step", "answer", "undo", "redo", "checkpoint", "chat"]


class Record(Stored, frozen=True, gc=False):
    version: int
    kind: Kind
    id: int
    parent: int  # the record in force before a step or answer; for the other kinds, the one in force after
    time: Annotated[int, Meta(ge=0, lt=2**47)]  # milliseconds since 1970, UTC
    actor: str
    round: int  # once it has taken effect
    body: Raw  # decoded only when it is shown or applied


class Versioned(Struct, array_like=True):
    """All that a record of any version is sure to start with."""

    version: int


class UnitSummary(Stored, frozen=True):
    """One unit's part in one battle of a campaign."""

    id: str
    name: str
    side: str
    veteran: bool  # it came from the battle before
    figures: int
    kills: int
    losses: int
    hidden: bool  # when the battle ended


class SideSummary(Stored, frozen=True):
    id: str
    name: str
    score: int  # its team's
    team: str = ""  # if it was in one


class BattleSummary(Stored, frozen=True):
    battle: str
    name: str
    rounds: int
    over: bool
    winner: str | None  # a team
    sides: tuple[SideSummary, ...]
    units: tuple[UnitSummary, ...]


class Start(Stored, frozen=True):
    magic: str
    battle: str  # an id that no other battle has
    rules: str
    seed: str | None
    events: tuple[Event, ...]
    past: tuple[BattleSummary, ...] = ()  # the campaign's earlier battles
    branched_from: tuple[str, ...] = ()  # the ids of the battles whose steps it copied


class Step(Stored, frozen=True):
    verb: str
    events: tuple[Event, ...]
    order: Order | None = None  # releases up to 0.2 kept none


class _PackedStep(Stored, frozen=True, omit_defaults=True):
    """An attack's details are most of its bytes, and repeat themselves, so they are deflated."""

    verb: str
    events: tuple[Event, ...]
    details: bytes | None = None  # of each log line, in order
    order: Order | None = None


decode_record = msgpack.Decoder(Record).decode
_decode_packed = msgpack.Decoder(_PackedStep).decode


def decode_step(body: Raw) -> Step:
    verb, events, packed, order = astuple(_decode_packed(body))
    if packed is None:
        return Step(verb, events, order)
    try:
        plain = zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, _MOST_DETAILS)
    except zlib.error as error:
        raise DecodeError(error) from None
    details = iter(msgpack.decode(plain, type=list[tuple[str, ...]]))
    return Step(verb, _with_details(events, details), order)


def decode_chat(body: Raw) -> tuple[str, tuple[str, ...]]:
    """A message's text and, for a whisper, the sides that may read it."""
    said: str | tuple[str, tuple[str, ...]] = msgpack.decode(body, type=str | tuple[str, tuple[str, ...]])
    return (said, ()) if isinstance(said, str) else said


def _with_details(events: tuple[Event, ...], details: Iterator[tuple[str, ...]]) -> tuple[Event, ...]:
    """Gives each log line the next of `details`, or none once those run out."""
    return tuple(replace(e, details=next(details, ())) if isinstance(e, Logged) else e for e in events)


def _packed(step: Step) -> _PackedStep:
    plain = msgpack.encode([each.details for each in step.events if isinstance(each, Logged)])
    if not _WORTH_PACKING < len(plain) <= _MOST_DETAILS:
        return _PackedStep(step.verb, step.events, None, step.order)
    events = _with_details(step.events, iter(()))
    return _PackedStep(step.verb, events, zlib.compress(plain, wbits=-zlib.MAX_WBITS), step.order)


def new_battle_id() -> str:
    return os.urandom(16).hex()


def new_record(kind: Kind, record_id: int, parent: int, actor: str, round_: int, body: object) -> Record:
    now = time.time_ns() // 1_000_000
    body = _packed(body) if isinstance(body, Step) else body
    return Record(VERSION, kind, record_id, parent, now, actor, round_, Raw(msgpack.encode(body)))


def framed(*records: Record) -> bytes:
    return b"".join(frame(msgpack.encode(record)) for record in records)
