"""Force files on disk."""

from pathlib import Path

from rules.engine import limits
from rules.forces.force import Force
from saves.errors import FileProblem, explained
from saves.folders import user_path


def load_force(file: str | Path) -> Force:
    from rules.forces.reading import read_force

    return read_force(read_text(file, "force file"), str(file))


def read_text(file: str | Path, kind: str) -> str:
    with explained(f"Can't read the {kind} {file}"), user_path(file).open("rb") as opened:
        data = opened.read(limits.FORCE_FILE_BYTES + 1)
    if len(data) > limits.FORCE_FILE_BYTES:
        raise FileProblem(f"{file} is over the limit of {limits.FORCE_FILE_BYTES >> 20} MB for a {kind}.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileProblem(f"{file}, line {line}: this is not UTF-8 text; save the file as UTF-8.") from None
