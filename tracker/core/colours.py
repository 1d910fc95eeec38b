"""Each side's colour, which is the same on screen and in reports."""

from typing import NamedTuple

from rules.state.battle import Battle


class Colour(NamedTuple):
    on_dark: str
    on_light: str


# One for each side that a battle may have. The first two can be told apart with any colour blindness.
SIDE_COLOURS = (
    Colour("#62aef7", "#0b5cad"),
    Colour("#ff8f5e", "#b8430a"),
    Colour("#7fd492", "#1c7233"),
    Colour("#e8cf5f", "#7d6500"),
    Colour("#c29bf5", "#6b35b8"),
    Colour("#5fd7d7", "#006f75"),
    Colour("#ff93c7", "#b01e6b"),
    Colour("#c9a17e", "#774a22"),
    Colour("#b5d957", "#53700a"),
    Colour("#8f96ff", "#3439c4"),
    Colour("#ff6b6b", "#b3151f"),
    Colour("#b8c4cf", "#48545f"),
    Colour("#45b8a0", "#0d5245"),
    Colour("#e57df0", "#8f1a9c"),
    Colour("#ffc48f", "#9c5a00"),
    Colour("#a5dcff", "#2f6b8f"),
)


def side_number(battle: Battle, side: str) -> int:
    """Its place in SIDE_COLOURS. A large campaign goes round them again."""
    return list(battle.sides).index(side) % len(SIDE_COLOURS)
