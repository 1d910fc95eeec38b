"""Splits a line into words. Unlike a shell, it keeps apostrophes and backslashes as they are.

A space after a backslash stays in its word, since that is how a terminal writes a dropped file's path.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.state.errors import NotUnderstood

_WORD = re.compile(
    r"""(?:(?P<key>[A-Za-z][\w-]*)\s*=\s*(?![A-Za-z][\w-]*=))?
        (?:  "(?P<double>(?:[^"]|"")*)"(?P<figure>\.\d+)?(?!\S)
           | '(?P<single>.*?)'(?!\S)
           | “(?P<curly>[^”]*)”(?!\S)
           | (?P<bare>(?:\\\ (?![A-Za-z][\w-]*=)|[^\s,]|,\s+(?![A-Za-z][\w-]*=)|,)+)
           | (?!\S) )""",
    re.VERBOSE,
)
_SPACE = re.compile(r"\s*")


class Token(NamedTuple):
    key: str | None
    value: str
    start: int
    quoted: bool


def words(line: str, start: int = 0) -> Iterator[Token]:
    """Yields the line's words one at a time, so that free text further on is never split."""
    while (start := _skip_space(line, start)) < len(line):
        match = _WORD.match(line, start)
        assert match  # the last two branches between them match anything
        bare = match["bare"]
        if bare and bare[0] in '"“':
            raise NotUnderstood(f"The quotation mark at character {match.start('bare') + 1} is not closed.")
        double = (match["double"] or "").replace('""', '"') + (match["figure"] or "")
        value = bare or match["single"] or match["curly"] or double
        yield Token(match["key"], value, start, quoted=bare is None)
        start = match.end()


def as_word(value: str) -> str:
    """The value, quoted if it would otherwise not be read back as one word."""
    plain = value and not re.search(r"""[\s=]|^["'“]|[,\\]$""", value)
    return value if plain else '"' + value.replace('"', '""') + '"'


def _skip_space(line: str, start: int) -> int:
    match = _SPACE.match(line, start)
    return match.end() if match else start
