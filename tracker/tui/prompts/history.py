"""The lines that were typed at `:`, kept from one run to the next. Losing them is no reason to stop play."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from xxhash import xxh64_hexdigest

from saves.library.folders import data_folder
from tracker.core.open_save import OpenSave

_KEPT = 200


class TypedLines:
    def __init__(self, opened: OpenSave) -> None:
        # A player's lines are their own, and must not be offered to another seat.
        seat = opened.seat
        self._owner = xxh64_hexdigest(f"{opened.id} {seat.actor}".encode()) if seat.remote else seat.id
        self._unwritten: list[str] = []

    @cached_property
    def lines(self) -> list[str]:
        with suppress(OSError):
            kept = self._path.read_text("utf-8", errors="replace").splitlines()
            if len(kept) > 2 * _KEPT:
                self._write(kept[-_KEPT:], "w")
            return kept[-_KEPT:]
        return []

    def add(self, line: str) -> None:
        if line and self.lines[-1:] != [line]:
            self.lines.append(line)
            self._unwritten.append(line)

    def save(self) -> None:
        """Writes the new lines. This is apart from `add`, so that no step waits for it."""
        if self._unwritten:
            self._write(self._unwritten, "a")
            self._unwritten = []

    @cached_property
    def _path(self) -> Path:
        return data_folder() / "typed" / f"{self._owner}.txt"

    def _write(self, lines: list[str], mode: str) -> None:
        with suppress(OSError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # they may hold secrets
            with self._path.open(mode, encoding="utf-8", errors="replace") as file:
                file.writelines(f"{line}\n" for line in lines)
