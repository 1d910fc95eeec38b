"""Completes the path of a force file."""

from contextlib import suppress

from saves.folders import user_path


def force_paths(partial: str) -> list[str]:
    folder = partial[: partial.rfind("/") + 1]
    start = partial[len(folder) :]
    with suppress(OSError):
        entries = [entry for entry in user_path(folder or ".").iterdir() if entry.name.startswith(start)]
        return sorted(
            folder + entry.name + "/" * entry.is_dir()
            for entry in entries
            if (entry.is_dir() or entry.suffix.casefold() == ".toml") and (start or entry.name[0] != ".")
        )
    return []
