"""Each side's colour, which is the same on screen and in reports."""

from typing import NamedTuple

from rules.state.battle import Battle


class SideColour(NamedTuple):
    on_dark: str
    on_light: str


# One for each side that a battle may have. The first two can be told apart with any colour blindness.
_OWN_COLOURS = (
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

# In a battle with teams, each team has a family, and each of its sides a shade. Hue tells rivals apart, and
# lightness tells partners apart, so that both survive colour blindness.
_FAMILIES = (
    (  # blue
        SideColour("#6a8dff", "#1f5fd6"),
        SideColour("#a9d4ff", "#1c2a80"),
        SideColour("#3fb0ee", "#0a6394"),
        SideColour("#b7a8f5", "#5a43b8"),
    ),
    (  # orange
        SideColour("#f5803a", "#b8430a"),
        SideColour("#ffcf87", "#642600"),
        SideColour("#d9ab1f", "#856000"),
        SideColour("#ffa98c", "#962020"),
    ),
    (  # green
        SideColour("#6fb394", "#007c61"),
        SideColour("#c1fad8", "#003f33"),
        SideColour("#5a9a68", "#406842"),
        SideColour("#8fe8a0", "#065b4f"),
    ),
    (  # purple
        SideColour("#b860ae", "#8f4a86"),
        SideColour("#ebd2e1", "#5e0148"),
        SideColour("#d890dc", "#6e3868"),
        SideColour("#fe97b0", "#930843"),
    ),
)
_SHADES = 4
SIDE_COLOURS = (*_OWN_COLOURS, *(shade for family in _FAMILIES for shade in family))


def side_number(battle: Battle, side: str) -> int:
    """The index of a side's colour in SIDE_COLOURS. A large campaign or team goes round them again."""
    if not battle.has_teams:
        return list(battle.sides).index(side) % len(_OWN_COLOURS)
    teams = dict.fromkeys(battle.team_ids.get(each, each) for each in battle.sides)
    team = battle.team_of(side)
    family = list(teams).index(team.id)
    if family >= len(_FAMILIES):  # its sides share one colour, from the far end of the list
        return len(_OWN_COLOURS) - 1 - (family - len(_FAMILIES))
    return len(_OWN_COLOURS) + family * _SHADES + team.sides.index(side) % _SHADES


def family_of(colour: int) -> int:
    """The place among the teams of the one that has this colour. With no teams, each side is a family."""
    return colour if colour < len(_OWN_COLOURS) else (colour - len(_OWN_COLOURS)) // _SHADES
