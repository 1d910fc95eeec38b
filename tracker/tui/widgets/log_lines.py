"""One step as lines of the Log, with units' names in their sides' colours."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from tracker.core.printing.safe import printable
from tracker.core.views.log import LineView, StepView
from tracker.core.views.log_index import LogIndex
from tracker.tui.drawing.badges import colour_tone
from tracker.tui.drawing.lines import Line, Span, wrap


class Look(NamedTuple):
    """How a step is to be laid out."""

    width: int
    most: int  # lines
    search: str
    faded: bool  # it is still to come, in a replay
    opening_keys: str


def step_lines(index: LogIndex, step: StepView, look: Look) -> list[Line]:
    label = f"#{step.step} " if step.step else ""
    # A narrow pane can't spare the whole label's width on every line.
    indent = " " * (len(label) if look.width > 50 else min(len(label), 2))
    lines: list[Line] = []
    for logged, whole in zip(step.lines[: look.most + 1], step.texts, strict=False):
        start = indent if lines else label
        more = "\N{NO-BREAK SPACE}▸" if logged.details else ""
        text = printable(whole[: look.width * (look.most + 1)]) + more
        tones = _tones(logged, text, index.name_colours(logged.units), look)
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


def _tones(line: LineView, text: str, colours: Mapping[str, int], look: Look) -> list[str]:
    """The tone of each character. Good and bad news colour only the step's number, so that the names stand out."""
    usual = "" if line.tone in ("good", "bad") else line.tone
    tones: list[str] = ["quiet" if look.faded else usual] * len(text)
    for name, colour in () if look.faded else colours.items():
        for start in _places_of(name, text):
            tones[start : start + len(name)] = [colour_tone(colour)] * len(name)
    if look.search and (found := re.search(re.escape(look.search), text, re.IGNORECASE)):
        tones[found.start() : found.end()] = ["reverse"] * len(found[0])
    return tones


def _places_of(name: str, text: str) -> Iterator[int]:
    """Where a name stands as a whole word. A pattern for each name would take longer to compile than to use."""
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
