"""One step as lines of the Log, with units' names in their sides' colours."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from textual.content import Content

from tracker.core.views.log import LineView, StepView
from tracker.core.views.log_index import LogIndex
from tracker.tui.drawing.badges import colour_tone
from tracker.tui.drawing.text import line, wrap
from tracker.tui.drawing.tones import style_of


class Look(NamedTuple):
    """How a step is to be laid out."""

    width: int
    most: int  # lines
    search: str
    faded: bool  # it is still to come, in a replay
    opening_keys: str


def step_lines(index: LogIndex, step: StepView, look: Look) -> list[Content]:
    label = f"#{step.step} " if step.step else ""
    # A narrow pane can't spare the whole label's width on every line.
    indent = " " * (len(label) if look.width > 50 else min(len(label), 2))
    lines: list[Content] = []
    for logged, whole in zip(step.lines[: look.most + 1], step.texts, strict=False):
        words = whole[: look.width * (look.most + 1)] + (" ▸" if logged.details else "")
        start = line((indent if lines else label, "quiet" if look.faded else logged.tone or "quiet"))
        text = _coloured(logged, words, index.name_colours(logged.units), look)
        first = wrap(text, look.width - start.cell_length)[0]
        rest = text[len(text) - len(text.plain[len(first) :].lstrip()) :]
        lines.append(line(start, first))
        if rest:
            lines += (part.pad_left(len(indent)) for part in wrap(rest, look.width - len(indent), look.most))
    if len(lines) <= look.most:
        return lines
    return [*lines[: look.most - 1], line((f"{indent}… {look.opening_keys} shows all", "quiet"))]


def _coloured(logged: LineView, words: str, colours: Mapping[str, int], look: Look) -> Content:
    """Good and bad news colour only the step's number, so that the names stand out."""
    text = line((words, "quiet" if look.faded else "" if logged.tone in ("good", "bad") else logged.tone))
    for name, colour in () if look.faded else colours.items():
        for start in _places_of(name, words):
            text = text.stylize(style_of(colour_tone(colour)), start, start + len(name))
    if look.search and (found := re.search(re.escape(look.search), words, re.IGNORECASE)):
        text = text.stylize(style_of("reverse"), *found.span())
    return text


def _places_of(name: str, text: str) -> Iterator[int]:
    """Where a name stands as a whole word. A pattern for each name would take longer to compile than to use."""
    start = -1
    while name and (start := text.find(name, start + 1)) >= 0:
        end = start + len(name)
        if not re.search(r"\w", text[max(start - 1, 0) : start] + text[end : end + 1]):
            yield start
