"""Each side's colour, which is the same on screen and in reports."""

from typing import NamedTuple

from rules.state.battle import Battle


class SideColour(NamedTuple):
    on_dark: str
    on_light: str


# One for each side that a battle may have. The first two can be told apart with any colour blindness.
SIDE_COLOURS = (
    SideColour("#62aef7", "#0b5cad"),
    SideColour("#ff8f5e", "#b8430a"),
    SideColour("#7fd492", "#1c7233"),
    SideColour("#e8cf5f", "#7d6500"),
    SideColour("#c29bf5", "#6b35b8"),
    SideColour("#5fd7d7", "#006f75"),
    SideColour("#ff93c7", "#b01e6b"),
    SideColour("#c9a17e", "#774a22"),
    SideColour("#b5d957", "#53700a"),
    SideColour("#8f96ff", "#3439c4"),
    SideColour("#ff6b6b", "#b3151f"),
    SideColour("#b8c4cf", "#48545f"),
    SideColour("#45b8a0", "#0d5245"),
    SideColour("#e57df0", "#8f1a9c"),
    SideColour("#ffc48f", "#9c5a00"),
    SideColour("#a5dcff", "#2f6b8f"),
)


def side_number(battle: Battle, side: str) -> int:
    """The index of a side's colour in SIDE_COLOURS. A large campaign goes round them again."""
    return list(battle.sides).index(side) % len(SIDE_COLOURS)
