"""Tones: the plain names, such as "warn", by which text asks for one of the theme's colours."""

from functools import cache
from typing import NamedTuple

from textual.color import Color

from tracker.core.views.colours import SIDE_COLOURS


class Span(NamedTuple):
    text: str
    tone: str = ""  # one or more, with spaces between


_SIDES = range(len(SIDE_COLOURS))
_GROUNDS = ("selected", "table", "cover", "difficult", "blocking", *(f"tint{side}" for side in _SIDES))
_STYLES = {
    "plain": "$foreground",
    "good": "$text-success",
    "bad": "$text-error",
    "warn": "$text-warning",
    "quiet": "$foreground 60%",
    "faint": "$foreground 35%",
    "label": "$text-primary",
    "key": "$text-accent bold",
    "strong": "bold",
    "dim": "dim",
    "reverse": "reverse",
    "ink": "#000000 on #ffffff",  # in any theme, for a camera
    **{f"side{side}": f"$side{side}" for side in _SIDES},
    **{ground: f"on ${ground}" for ground in _GROUNDS},
}


@cache
def style_of(tones: str) -> str:
    """The Textual style for some tones. A background goes last, as every colour after "on" is taken for one."""
    return " ".join(_STYLES[tone] for tone in sorted(tones.split(), key=_GROUNDS.__contains__))


def theme_variables(accent: str, *, dark: bool, has_backgrounds: bool) -> dict[str, str]:
    """The colours that Warledger adds to any theme. A terminal's own colours are too solid for backgrounds."""
    sides = [colour.on_dark if dark else colour.on_light for colour in SIDE_COLOURS]
    ink = "#ffffff" if dark else "#000000"
    grounds = {
        "selected": _thinned(accent, 25),
        "table": _thinned(ink, 6),
        "cover": _thinned("#3f9d4f", 36),
        "difficult": _thinned("#b08a3c", 32),
        "blocking": _thinned(ink, 38),
        **{f"tint{side}": _thinned(colour, 22) for side, colour in enumerate(sides)},
    }
    inks = {f"side{side}": colour for side, colour in enumerate(sides)}
    return inks | (grounds if has_backgrounds else dict.fromkeys(grounds, "transparent"))


def _thinned(colour: str, percent: int) -> str:
    """The colour with an alpha. In a text's style, Textual ignores a percentage that a variable holds."""
    return Color.parse(colour).with_alpha(percent / 100).hex
