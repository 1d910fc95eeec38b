"""Everything that the command line prints goes through here, so no control character gets out."""

import io
import os
import sys
from collections.abc import Iterable, Sequence
from shutil import get_terminal_size

from rich.cells import cell_len

from rules.state.display import Row
from rules.state.errors import Refusal, WarledgerError
from tracker.core.printing.safe import printable

REFUSED, NOT_UNDERSTOOD, INTERRUPTED = 1, 2, 130  # exit statuses


def set_up_streams() -> None:
    """Has a pipe or a file written in UTF-8. Windows would give it a code page that lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keep = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if keep else "utf-8", errors="replace")


def say(*lines: str) -> None:
    sys.stdout.write("".join(f"{printable(line)}\n" for line in lines))
    sys.stdout.flush()


def warn(*lines: str) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)


def report_error(error: WarledgerError, place: str = "") -> int:
    """Prints an error, and returns the exit status for it."""
    warn(*(place + line for line in error.lines))
    return REFUSED if isinstance(error, Refusal) else NOT_UNDERSTOOD


def say_json(data: object) -> None:
    import json

    print(json.dumps(data, indent=2), flush=True)


def table(rows: Sequence[Sequence[str]], indent: str = "") -> list[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return [(indent + "  ".join(map(_padded, row, widths))).rstrip() for row in rows]


def page(rows: Iterable[Row], indent: str = "") -> list[str]:
    """Labelled rows, wrapped for a terminal and left whole for a script."""
    rows = list(rows)
    margin = max((_width(row.label) + 2 for row in rows if row.label), default=0)
    width = min(get_terminal_size().columns, 110) if sys.stdout.isatty() else sys.maxsize
    lines = []
    for row in rows:
        start = indent + (_padded(row.label, margin) if row.label else "")
        first, *rest = _wrapped(printable(row.text.rstrip()), max(width - _width(start), 20))
        lines += [start + first, *(" " * _width(start) + text for text in rest)]
    return lines


def _wrapped(text: str, width: int) -> list[str]:
    if _width(text) <= width:
        return [text]
    from rich.console import Console  # slow to import, and a script's lines are never wrapped
    from rich.text import Text

    return [line.plain.rstrip() for line in Text(text).wrap(Console(), width)]


def _width(text: str) -> int:
    """The width in a terminal's cells, where a Chinese character takes two and a combining accent none."""
    return cell_len(printable(text))


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _width(text))
