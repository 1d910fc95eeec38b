"""Writes a new file so that a crash leaves either all of it or none."""

import os
from contextlib import suppress
from pathlib import Path

from saves.errors import FileProblem, explained


def write_new(path: Path, data: bytes, *, replace: bool = False, private: bool = False) -> None:
    aside = path.with_name(f".{os.urandom(6).hex()}.part")
    with explained(f"Can't write {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            aside.touch(0o600 if private else 0o666, exist_ok=False)
            with aside.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if not replace:
                _claim(path)
            aside.replace(path)
        finally:
            aside.unlink(missing_ok=True)
        _sync_folder(path.parent)


def free_path(path: Path) -> Path:
    """`path`, or the first of name-2, name-3... that doesn't exist."""
    candidate, number = path, 1
    while candidate.exists():
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate


def _claim(path: Path) -> None:
    # Only one of two racing writers can create the name. A hard link would too, but not on a FAT memory stick.
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise FileProblem(f"{path} already exists, and is never overwritten; choose another name.") from None


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows can't open a folder, and needs no such sync
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
