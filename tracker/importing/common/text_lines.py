"""A list's text as lines, within the limits."""

import re
import unicodedata
from typing import NamedTuple

from rules.state import limits
from rules.state.errors import NotUnderstood

_UNSEEN = re.compile(r"[\0\u200b\ufeff]|\x1b\[[\d;]*m")  # the last is a terminal's colour code


class TextLine(NamedTuple):
    number: int
    indent: int
    words: str  # with single spaces


def numbered_lines(text: str) -> list[TextLine]:
    """The lines that have a letter or a digit, with their numbers."""
    found = []
    for number, line in enumerate(unicodedata.normalize("NFC", text).splitlines(), 1):
        if len(line) > limits.LIST_LINE_CHARACTERS:
            limit = f"{limits.LIST_LINE_CHARACTERS:,} characters"
            raise NotUnderstood(f"line {number} is over the limit of {limit} for a line of a list.")
        if re.search(r"\w", line):
            line = _UNSEEN.sub("", line.expandtabs(4))
            found.append(TextLine(number, len(line) - len(line.lstrip()), " ".join(line.split())))
        if len(found) > limits.LIST_LINES:
            raise NotUnderstood(f"it is over the limit of {limits.LIST_LINES:,} lines in a list.")
    return found
