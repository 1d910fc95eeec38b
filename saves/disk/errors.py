"""What can be wrong with a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rules.state.errors import WarledgerError


class FileProblem(WarledgerError):
    """A file can't be read or written."""


class NotSaved(FileProblem):
    """A write failed, so the step was not taken."""


class Overtaken(NotSaved):
    """Another program changed the save between this one's reading it and writing to it."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            f"The step was not taken, as another program changed {path} at the same moment; give it again."
        )


class Replaced(FileProblem):
    """The save's file no longer holds all that it did."""


class Damaged(FileProblem):
    def __init__(self, path: Path, offset: int, step: int | None = None) -> None:
        after = "" if step is None else f", after step {step}"
        cure = "is read-only until `warledger repair` mends it"
        if offset == 0:
            cure = "can't be opened without its first record; `warledger repair` can restore one wrong byte"
        super().__init__(f"{path} is damaged at byte {offset:,}{after}, and {cure}.")


class NeedsUpgrade(FileProblem):
    def __init__(self, path: Path, what: str) -> None:
        super().__init__(f"{path} holds {what} that this release doesn't know; upgrade Warledger to open it.")


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turns the system's error into a sentence that starts with `failure`."""
    try:
        yield
    except OSError as error:
        raise FileProblem(f"{failure}: {cause(error)}.") from None


def without_paths(error: WarledgerError, save: Path) -> WarledgerError:
    """The error as a remote player may read it, with the battle's name in place of the host's path."""
    error.args = (str(error).replace(str(save), save.stem).replace(str(save.parent), "the host's folder"),)
    return error
