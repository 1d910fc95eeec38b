"""Finds the payloads in a damaged file, mending those that the checksums can vouch for."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import NamedTuple
from zlib import crc32

from saves.disk.marks import FRAME_START
from saves.journal.frames import HEAD, INNER, declared_length, is_interrupted, read_frame


class Fragment(NamedTuple):
    payload: bytes | None  # None for a stretch that can't be read
    mended: bool = False
    inside: Sequence[bytes] = ()  # the sound payloads that are left of an amendment that can't be read


def fragments(data: bytes) -> Iterator[Fragment]:
    file, view, offset = BytesIO(data), memoryview(data), 0
    while offset < len(data):
        if (payload := read_frame(file, offset)) is not None:
            end = offset + HEAD.size + len(payload)
            yield Fragment(payload)
        elif is_interrupted(data[offset:]) and _next_head(data, offset + 1) == len(data):
            return
        else:
            length = declared_length(view[offset:])
            end = _next_head(data, offset + 1)
            if length is not None and _is_frame_boundary(view, offset + HEAD.size + length):
                end = offset + HEAD.size + length
            payload = _mended(data[offset:end])
            yield Fragment(payload, mended=True, inside=() if payload else list(_inside(data[offset:end])))
        offset = end


def _inside(broken: bytes) -> Iterator[bytes]:
    file, offset = BytesIO(broken), -1
    while (offset := broken.find(INNER.to_bytes(2), offset + 1)) >= 0:
        if (payload := read_frame(file, offset, (INNER,))) is not None:
            yield payload


def _is_frame_boundary(view: memoryview, offset: int) -> bool:
    return offset == len(view) or declared_length(view[offset:]) is not None


def _next_head(data: bytes, offset: int) -> int:
    while (offset := data.find(FRAME_START, offset)) >= 0:
        if declared_length(data[offset : offset + HEAD.size]) is not None:
            return offset
        offset += 1
    return len(data)


def _mended(broken: bytes) -> bytes | None:
    """The payload of one frame whose damage is confined to its head, or to a single byte."""
    if len(broken) <= HEAD.size:
        return None
    payload = bytearray(broken[HEAD.size :])
    difference = crc32(payload) ^ HEAD.unpack_from(broken)[3]
    if sum(byte != 0 for byte in difference.to_bytes(4)) <= 1:
        return bytes(payload)
    if declared_length(broken) != len(payload):
        return None
    # A CRC is linear: run backwards, the difference shrinks to the one wrong byte's flipped bits at its place.
    table = [crc32(bytes([byte])) ^ crc32(b"\0") for byte in range(256)]
    by_top_byte = {entry >> 24: byte for byte, entry in enumerate(table)}
    for place in reversed(range(len(payload))):
        byte = by_top_byte[difference >> 24]
        difference = (difference ^ table[byte]) << 8 | byte
        if difference < 256:
            payload[place] ^= difference
            return bytes(payload)
    return None
