"""Keeps an Escape that is typed ahead from being lost.

Textual takes whatever follows Escape within a few milliseconds for one sequence. In a burst from a slow link it
then drops the Escape, or makes it a ^. Its drivers have no setting for that, so this wraps their parser's `feed`.
"""

import re
from collections.abc import Iterator

from textual._parser import Parser
from textual._xterm_parser import XTermParser
from textual.message import Message

_ESCAPE = "\x1b"
_SEQUENCE_STARTS = "[O"
_ALT_KEYS = ("\x1bb", "\x1bf", "\x1b\x7f", "\x1b\t")  # editing keys, if nothing else comes with them
_AFTER_ESCAPE = "_is_after_escape"


def keep_typed_escapes() -> None:
    XTermParser.feed = _feed  # type: ignore[method-assign, assignment]


def _feed(parser: XTermParser, data: str) -> Iterator[Message]:
    pieces = [data] if data in ("", *_ALT_KEYS) else filter(None, re.split(f"(?<={_ESCAPE})", data))
    for piece in pieces:
        is_waiting = getattr(parser, _AFTER_ESCAPE, False) and parser._timeout_time is not None
        if is_waiting and piece[:1] not in _SEQUENCE_STARTS:
            parser._timeout_time = 0  # so it stops waiting for the rest of a sequence
            yield from parser.tick()
        setattr(parser, _AFTER_ESCAPE, piece.endswith(_ESCAPE))
        yield from Parser.feed(parser, piece)
