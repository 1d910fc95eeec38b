"""What a frame holds. With the events, this is the save format: see docs/save-format.md before changing it."""

import os
import time
from typing import Literal

from msgspec import Raw, Struct, msgpack

from rules.engine.events import Event, Stored
from saves.frames import frame

VERSION = 1
MAGIC = "warledger"

Kind = Literal["start", "step", "answer", "undo", "redo", "checkpoint"]


class Record(Stored, frozen=True, gc=False):
    version: int
    kind: Kind
    id: int
    parent: int  # the record in force before a step or answer; for the other kinds, the one in force after
    time: int  # milliseconds since 1970, UTC
    actor: str
    round: int  # once it has taken effect
    body: Raw  # decoded only when it is shown or applied


class Versioned(Struct, array_like=True):
    """All that a record of any version is sure to start with."""

    version: int


class Service(Stored, frozen=True):
    """One unit's part in one battle of a campaign."""

    id: str
    name: str
    side: str
    veteran: bool  # it came from the battle before
    figures: int
    kills: int
    losses: int
    hidden: bool  # when the battle ended


class Standing(Stored, frozen=True):
    id: str
    name: str
    score: int


class Chapter(Stored, frozen=True):
    battle: str
    name: str
    rounds: int
    over: bool
    winner: str | None
    sides: tuple[Standing, ...]
    units: tuple[Service, ...]


class Start(Stored, frozen=True):
    magic: str
    battle: str  # an id that no other battle has
    rules: str
    seed: str | None
    events: tuple[Event, ...]
    past: tuple[Chapter, ...] = ()  # the campaign's earlier battles


class Step(Stored, frozen=True):
    verb: str
    events: tuple[Event, ...]


decode_record = msgpack.Decoder(Record).decode
decode_step = msgpack.Decoder(Step).decode


def new_battle_id() -> str:
    return os.urandom(16).hex()


def new_record(kind: Kind, record_id: int, parent: int, actor: str, round_: int, body: object) -> Record:
    now = time.time_ns() // 1_000_000
    return Record(VERSION, kind, record_id, parent, now, actor, round_, Raw(msgpack.encode(body)))


def framed(*records: Record) -> bytes:
    return b"".join(frame(msgpack.encode(record)) for record in records)
