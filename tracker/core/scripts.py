"""Files of commands, one to a line."""

from collections.abc import Iterable, Iterator


def commands_in(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each command with its line number, as it arrives. Blank lines and `#` comments are skipped."""
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.lstrip().startswith("#"):
            yield number, line.rstrip("\r\n")
