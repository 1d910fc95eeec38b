"""A private copy of a save that is open, for when the file is deleted or written over."""

from contextlib import suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile

from saves.disk.errors import explained
from saves.disk.files import write_new
from saves.disk.paths import free_path
from saves.journal.file import Journal

_IN_MEMORY = 1 << 20  # bytes; a longer save goes to a temporary file


class HeldCopy:
    def __init__(self, journal: Journal) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 - it is open as long as the save is
        self._journal, self._size = journal, 0
        self.follow(journal)

    def follow(self, journal: Journal) -> None:
        """Adds what the journal has read since. With no room for that, play goes on without it."""
        if journal is not self._journal:  # the file has been opened afresh
            self._journal, self._size = journal, 0
        with suppress(OSError):
            self._file.seek(self._size)
            for chunk in journal.chunks(self._size, journal.end):
                self._size += self._file.write(chunk)

    def read(self) -> bytes:
        self._file.seek(0)
        return self._file.read(self._size)

    def keep_if_lost(self, path: Path, step: int) -> Path | None:
        """Writes the copy beside the save, unless the save still starts with all of it. Returns where."""
        held, kept = self.read(), path.with_stem(f"{path.stem}-step-{step}")
        with explained(f"Can't read {path}"):
            if path.read_bytes().startswith(held):
                return None
            if kept.exists() and kept.read_bytes() == held:  # another player's screen was first
                return kept
        kept = free_path(kept)
        write_new(kept, held)
        return kept

    def close(self) -> None:
        self._file.close()
