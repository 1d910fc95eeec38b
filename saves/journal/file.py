"""The save as a file of frames: reading what is new, and appending durably."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from xxhash import xxh3_64

from saves.disk.errors import Damaged, NotSaved, cause, explained
from saves.disk.files import open_to_watch, sync, write_new
from saves.disk.paths import free_path
from saves.journal import frames

_CHUNK = 1 << 18


class ReadSoFar(NamedTuple):
    """How far a journal has been read."""

    end: int
    checksum: int  # of all before that
    last: tuple[int, bytes]


class Journal:
    """Readers take no lock: a frame is sound or it isn't, and `was_replaced` notices a write rolled back."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with explained(f"Can't open {path}"):
            self._file = open_to_watch(path)
        self.end = 0  # of the sound frames read so far
        self.interrupted = 0  # bytes of an unfinished write after them
        self.damaged = False
        self._last = (0, b"")  # where the last frame starts, and its head
        self._checksum = xxh3_64()  # every opening sums the whole save, which CRC-32 does too slowly
        self._seen: tuple[int, ...] = ()

    def close(self) -> None:
        self._file.close()

    @property
    def bookmark(self) -> ReadSoFar:
        return ReadSoFar(self.end, self._checksum.intdigest(), self._last)

    def skip_to(self, bookmark: ReadSoFar) -> bool:
        """Takes all up to there as read, if it is still byte for byte what it was."""
        if bookmark.end > self._size():
            return False
        checksum = xxh3_64()
        self._sum_into(checksum, 0, bookmark.end)
        if checksum.intdigest() != bookmark.checksum:
            return False
        self.end, self._checksum, self._last = bookmark.end, checksum, bookmark.last
        return True

    def has_changed(self) -> bool:
        """Cheap enough to ask twenty times a second."""
        return self._signature() != self._seen

    def was_replaced(self) -> bool:
        """Whether what has been read is no longer what the path holds."""
        self._seen = self._signature()  # a save that has gone is reported once, and not at every look
        with explained(f"Can't open {self.path}"):
            if not os.path.samestat(self.path.stat(), os.fstat(self._file.fileno())):
                return True
            offset, head = self._last
            return self._size() < self.end or self._read(offset, len(head)) != head

    def read_new(self) -> Iterator[frames.Batch]:
        with explained(f"Can't read {self.path}"):
            self._seen = self._signature()
            if self._size() == self.end:
                self.damaged, self.interrupted = False, 0
                return
            batch = None
            for batch in frames.scan(self._file, self.end):
                yield batch
            if batch:
                start, last = self.end, batch.offsets[-1]
                self.end = last + frames.HEAD.size + len(batch.payloads[-1])
                self._sum_into(self._checksum, start, self.end)
                self._last = (last, self._read(last, frames.HEAD.size))
            tail = self._tail()
            # A frame that has only now been finished is read next time: the signature is already out of date.
            arriving = frames.read_frame(self._file, self.end) is not None
            self.damaged = bool(tail) and not arriving and not frames.is_interrupted(tail)
            self.interrupted = 0 if self.damaged or arriving else len(tail)

    def payload_at(self, offset: int) -> bytes:
        with explained(f"Can't read {self.path}"):
            payload = frames.read_frame(self._file, offset)
        if payload is None:
            raise Damaged(self.path, offset)
        return payload

    def append(self, data: bytes) -> None:
        """On disk when this returns; otherwise rolled back. The caller holds the lock and has read what is new."""
        try:
            with self.path.open("r+b", buffering=0) as file:
                if self.interrupted:
                    write_new(free_path(self.path.with_name(f"{self.path.name}.torn")), self._tail())
                    file.truncate(self.end)
                file.seek(self.end)
                try:
                    unwritten = memoryview(data)
                    while unwritten:
                        unwritten = unwritten[file.write(unwritten) :]
                    sync(file)
                except BaseException:
                    with suppress(OSError):
                        file.truncate(self.end)
                        sync(file)
                    raise
        except OSError as error:
            reason = f"{self.path} can't be written: {cause(error)}"
            raise NotSaved(f"The step was not taken, as {reason}.") from None

    def chunks(self, start: int, end: int) -> Iterator[bytes]:
        for offset in range(start, end, _CHUNK):
            yield self._read(offset, min(_CHUNK, end - offset))

    def _read(self, offset: int, size: int) -> bytes:
        self._file.seek(offset)
        return self._file.read(size)

    def _sum_into(self, checksum: xxh3_64, start: int, end: int) -> None:
        for chunk in self.chunks(start, end):
            checksum.update(chunk)

    def _tail(self) -> bytes:
        return self._read(self.end, -1)

    def _size(self) -> int:
        return os.fstat(self._file.fileno()).st_size

    def _signature(self) -> tuple[int, ...]:
        try:
            found = self.path.stat()
        except OSError:
            return (0,)
        return (found.st_ino, found.st_size, found.st_mtime_ns)
