"""Keeps an Escape that is typed ahead from being lost.

Textual takes whatever follows Escape within a few milliseconds for one sequence. In a burst from a slow link it
then drops the Escape, or makes it a ^. In a paste, it sends what follows as keys, ahead of the rest. Its drivers
have no setting for that, so this wraps their parser's `feed`.
"""

import re
from collections.abc import Iterator

from textual._parser import Parser
from textual._xterm_parser import XTermParser
from textual.events import Paste
from textual.message import Message

_ESCAPE = "\x1b"
_SEQUENCE_STARTS = "[O"
_ALT_KEYS = ("\x1bb", "\x1bf", "\x1b\x7f", "\x1b\t")  # editing keys, if nothing else comes with them
_PASTE_START, _PASTE_END = "[200~", "[201~"
_AFTER_ESCAPE, _PASTING = "_is_after_escape", "_is_pasting"


def keep_typed_escapes() -> None:
    XTermParser.feed = _feed  # type: ignore[method-assign, assignment]


def _feed(parser: XTermParser, data: str) -> Iterator[Message]:
    pieces = [data] if data in ("", *_ALT_KEYS) else filter(None, re.split(f"(?<={_ESCAPE})", data))
    for piece in pieces:
        is_pasting = getattr(parser, _PASTING, False)
        if getattr(parser, _AFTER_ESCAPE, False) and parser._timeout_time is not None:
            goes_on = _PASTE_END.startswith(piece[:5]) if is_pasting else piece[:1] in _SEQUENCE_STARTS
            if not goes_on:
                parser._timeout_time = 0  # so it stops waiting for the rest of a sequence
                yield from (key for key in parser.tick() if not is_pasting)
            elif piece.startswith(_PASTE_START):
                setattr(parser, _PASTING, True)
        setattr(parser, _AFTER_ESCAPE, piece.endswith(_ESCAPE))
        for message in Parser.feed(parser, piece):
            if isinstance(message, Paste):
                setattr(parser, _PASTING, False)
            yield message
