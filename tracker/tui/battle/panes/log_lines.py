"""One step as lines of the Log, with units' names in their sides' colours."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rules.state.battle import Battle
from rules.state.events import Logged
from saves.entries import Entry
from tracker.core.plain import plain_lines
from tracker.core.safe import printable
from tracker.tui.drawing.badges import side_tone
from tracker.tui.drawing.lines import Line, Span, wrap


class Look(NamedTuple):
    width: int
    most: int  # lines
    search: str
    faded: bool  # it is still to come, in a replay
    opening_keys: str


def entry_lines(battle: Battle, entry: Entry, look: Look) -> list[Line]:
    label = f"#{entry.step} " if entry.step else ""
    # A narrow pane can't spare the whole label's width on every line.
    indent = " " * (len(label) if look.width > 50 else min(len(label), 2))
    lines: list[Line] = []
    for logged in plain_lines(battle, entry)[: look.most + 1]:
        start = indent if lines else label
        more = "\N{NO-BREAK SPACE}▸" if logged.details else ""
        text = printable(logged.text[: look.width * (look.most + 1)]) + more
        tones = _tones(battle, logged, text, look)
        first = wrap(text, look.width - len(start), 2)[0]
        rest = text[len(first) :].lstrip()
        at = 0
        for part in (first, *(wrap(rest, look.width - len(indent), look.most) if rest else ())):
            at = max(text.find(part, at), at)
            number = Span(start, "quiet" if look.faded else logged.tone or "quiet")
            lines.append([number, *_spans(part, tones[at : at + len(part)])])
            at, start = at + len(part), indent
    if len(lines) <= look.most:
        return lines
    return [*lines[: look.most - 1], [Span(f"{indent}… {look.opening_keys} shows all", "quiet")]]


def _names(battle: Battle, line: Logged) -> dict[str, str]:
    """The sides, and the units that the line speaks of, each with its colour."""
    units = (battle.units[key] for key in line.units if key in battle.units)
    sides = {side.title: side.id for side in battle.sides.values()} | {unit.name: unit.side for unit in units}
    return {name: side_tone(battle, side) for name, side in sides.items()}


def _tones(battle: Battle, line: Logged, text: str, look: Look) -> list[str]:
    """Of each character. Good and bad news colour only the step's number, so that the names stand out."""
    usual = "" if line.tone in ("good", "bad") else line.tone
    tones: list[str] = ["quiet" if look.faded else usual] * len(text)
    names = {} if look.faded else _names(battle, line)
    for name, tone in names.items():
        for start in _places_of(name, text):
            tones[start : start + len(name)] = [tone] * len(name)
    if look.search and (found := re.search(re.escape(look.search), text, re.IGNORECASE)):
        tones[found.start() : found.end()] = ["reverse"] * len(found[0])
    return tones


def _places_of(name: str, text: str) -> Iterator[int]:
    """Where it stands as a whole word. A pattern for each name would take longer to compile than to use."""
    start = -1
    while name and (start := text.find(name, start + 1)) >= 0:
        end = start + len(name)
        if not re.search(r"\w", text[max(start - 1, 0) : start] + text[end : end + 1]):
            yield start


def _spans(text: str, tones: list[str]) -> list[Span]:
    spans, at = [], 0
    for tone, run in groupby(tones):
        end = at + len(list(run))
        spans.append(Span(text[at:end], tone))
        at = end
    return [*spans, Span(text[at:])]
