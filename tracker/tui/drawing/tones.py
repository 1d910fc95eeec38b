"""Tones: the names by which a span asks for a colour or a weight."""

from typing import Any

from rich.style import Style
from textual.color import Color
from textual.screen import Screen

from tracker.core.views.colours import SIDE_COLOURS

# These take their colours from the screen's component classes of the same names, in style.tcss.
COLOURED = ("plain", "good", "bad", "warn", "quiet", "label", "key", "edge", "faint")
BACKGROUNDS = ("selected", "bar", "field", "table", "cover", "difficult", "blocking")

_SIDES = {f"side{number}": colour for number, colour in enumerate(SIDE_COLOURS)}
_TINTS = {f"tint{number}": colour for number, colour in enumerate(SIDE_COLOURS)}
_TINT_STRENGTH = 0.22
_ATTRIBUTES = {
    "ink": Style(color="#000000", bgcolor="#ffffff"),  # in any theme, for a camera
    "dim": Style(dim=True),
    "strong": Style(bold=True),
    "reverse": Style(reverse=True),
    "underline": Style(underline=True),
}


def style_of(tone: str, screen: Screen[Any]) -> Style:
    """What this one tone adds to the style of a span."""
    dark = screen.app.current_theme.dark
    if tone in _ATTRIBUTES:
        return _ATTRIBUTES[tone]
    if tone in _SIDES:
        return Style(color=_SIDES[tone].on_dark if dark else _SIDES[tone].on_light)
    if tone in _TINTS:
        colour = Color.parse(_TINTS[tone].on_dark if dark else _TINTS[tone].on_light)
        tint = screen.background_colors[1].blend(colour, _TINT_STRENGTH)
        return Style(bgcolor=tint.rich_color if has_backgrounds(screen) else None)
    ink = screen.get_component_rich_style(tone)
    return Style(bgcolor=ink.bgcolor) if tone in BACKGROUNDS else Style(color=ink.color, bold=ink.bold)


def has_backgrounds(screen: Screen[Any]) -> bool:
    """Whether backgrounds can be tinted. They can't with NO_COLOR, or in the terminal's own colours."""
    return not screen.app.native_ansi_color
