"""Writes files so that a crash leaves all of one or none."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from saves.disk.errors import FileProblem, explained
from saves.disk.marks import require_no_save
from saves.disk.paths import WINDOWS, require_possible

if sys.platform != "win32":
    import fcntl

_RENAME_TRIES, _RENAME_PAUSE_SECONDS = 10, 0.02


def write_new(path: Path, data: bytes, *, replace: bool = False, private: bool = False) -> None:
    """Writes a whole file or nothing. Even with `replace`, a save is never written over."""
    require_possible(path)
    require_no_save(path)
    with explained(f"Can't write {path}"):
        _write_whole(path, data, replace=replace, private=private)


def rewrite_save(path: Path, data: bytes) -> None:
    """Replaces a save. Only `repair` may, as it holds the lock and has made a copy."""
    with explained(f"Can't write {path}"):
        try:
            _write_whole(path, data, replace=True, private=False)
        except PermissionError:
            if not WINDOWS:
                raise
            # Windows won't replace a file that a tracker has open, but lets it be written to.
            with path.open("r+b") as file:
                file.write(data)
                file.truncate()
                sync(file)


def sync(file: BinaryIO) -> None:
    """Returns once what was written is on the disk itself."""
    file.flush()
    if sys.platform == "darwin":  # where fsync stops at the drive's cache, which a power cut empties
        with suppress(OSError):  # some drives and network shares refuse it
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)
            return
    os.fsync(file.fileno())


def open_to_watch(path: Path) -> BinaryIO:
    """Opens a file for reading, and lets it stay open while other programs add to it or replace it."""
    return path.open("rb", buffering=0)


def open_to_append(path: Path) -> BinaryIO:
    """Opens a file so that every write goes to its end. Unlike mode "a", it never creates the file."""
    return open(path, "ab", buffering=0, opener=lambda name, flags: os.open(name, flags & ~os.O_CREAT))


class FileVersion(NamedTuple):
    inode: int
    size: int
    modified: int  # nanoseconds since 1970


def file_version(path: str | Path) -> FileVersion | None:
    """A cheap value that changes whenever the file is written to or replaced. None if there is no file."""
    try:
        found = os.stat(path)  # noqa: PTH116 - an idle server does little else, and Path is twice as slow
    except OSError:
        return None
    return FileVersion(found.st_ino, found.st_size, found.st_mtime_ns)


def write_unsynced(path: Path, data: bytes) -> None:
    """Replaces a file that can be worked out again. It doesn't wait for the disk, and a failure is ignored."""
    aside = path.with_name(f".{os.urandom(6).hex()}.part")
    with suppress(OSError):
        try:
            path.parent.mkdir(exist_ok=True)
            aside.write_bytes(data)
            aside.replace(path)
        finally:
            aside.unlink(missing_ok=True)


def _write_whole(path: Path, data: bytes, *, replace: bool, private: bool) -> None:
    aside = path.with_name(f".{os.urandom(6).hex()}.part")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        aside.touch(0o600 if private else 0o666, exist_ok=False)
        with aside.open("wb") as file:
            file.write(data)
            sync(file)
        if not replace:
            _claim(path)
        _rename(aside, path)
    finally:
        aside.unlink(missing_ok=True)
    _sync_folder(path.parent)


def _claim(path: Path) -> None:
    # Only one of two racing writers can create the name. A hard link would too, but not on a FAT memory stick.
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise FileProblem(f"{path} already exists, and is never overwritten; choose another name.") from None


def _rename(aside: Path, path: Path) -> None:
    # Windows refuses for the moment that another program, such as a virus scanner, is reading either file.
    for _ in range(_RENAME_TRIES if WINDOWS else 0):
        with suppress(PermissionError):
            aside.replace(path)
            return
        time.sleep(_RENAME_PAUSE_SECONDS)
    aside.replace(path)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows can't open a folder, and needs no such sync
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
