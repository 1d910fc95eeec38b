"""Rewords what the rules say for a screen, which shows no backticks and no figure ids.

The rules write for the shell, where a command is set in backticks and a figure is named as it would be typed.
"""

import re
from collections.abc import Iterable

from rules.state.battle import Battle, Figure
from rules.state.display import Row

_IN_BACKTICKS = re.compile(r"`([^`\n]+)`")
# A command is matched too, so that the ids in it are left for the user to type.
_FIGURE_ID = re.compile(r"`[^`\n]+`|(?<![\w.=:,-])(\(?)([\w-]+\.\d+)(?![\w-]|\.\d|:\d)(\)?)")


def with_quotes(text: str) -> str:
    """The text with quotation marks in place of each pair of backticks."""
    return _IN_BACKTICKS.sub(r"“\1”", text)


def rows_with_quotes(rows: Iterable[Row]) -> list[Row]:
    return [row._replace(text=with_quotes(row.text)) for row in rows]


def with_figure_names(battle: Battle, text: str) -> str:
    """The text with a name for each figure's id: "alpha.3" and "Trooper (alpha.3)" both become "Trooper 3"."""
    pieces, done = [], 0
    for match in _FIGURE_ID.finditer(text):
        if figure := match[2] and _figure(battle, match[2]):
            before, opening, closing = text[done : match.start()], match[1], match[3]
            name = battle.name_of(figure)
            if opening and closing and before.endswith(f"{name} "):
                before, opening, closing = before.removesuffix(f"{name} "), "", ""
            pieces += [before, opening, figure_title(battle, figure), closing]
            done = match.end()
    return "".join([*pieces, text[done:]])


def figure_title(battle: Battle, figure: Figure) -> str:
    """A figure's name, with its number if its unit has others of that name."""
    name, unit = battle.name_of(figure), battle.find(figure.id)[0]
    has_namesake = any(other is not figure and battle.name_of(other) == name for other in unit.figures)
    return f"{name} {figure.number}" if has_namesake else name


def for_a_screen(battle: Battle, text: str) -> str:
    return with_quotes(with_figure_names(battle, text))


def _figure(battle: Battle, figure_id: str) -> Figure | None:
    if figure_id.rpartition(".")[0] not in battle.units:  # most matches are only numbers, such as 4.5
        return None
    try:
        return battle.find(figure_id)[1]
    except KeyError:
        return None
