"""Lays a table out from a picture."""

from textwrap import dedent

TERRAIN = {"#": "blocking", '"': "cover", "~": "difficult"}
UNITS = {"u": "us", "t": "them", "f": "friend", "o": "foe"}
ORIGIN = 20


def drawn(table, picture, *more):
    """A character is an inch, and the picture's corner is at 20,20 on a table 100" square.

    u, t, f and o are the figures of us, them, friend and foe, numbered in reading order. A capital stands in cover.
    """
    table.do("table 100 100")
    placed = dict.fromkeys(UNITS, 0)
    for y, row in enumerate(dedent(picture).strip("\n").splitlines(), ORIGIN):
        for x, mark in enumerate(row, ORIGIN):
            if kind := "cover" if mark.isupper() else TERRAIN.get(mark):
                table.do(
                    f"terrain {kind} {x - 0.5},{y - 0.5} {x + 0.5},{y - 0.5} {x + 0.5},{y + 0.5} {x - 0.5},{y + 0.5}"
                )
            if (letter := mark.lower()) in UNITS:
                placed[letter] += 1
                table.do(f"place {UNITS[letter]}.{placed[letter]} {x},{y}")
    return table.do(*more)


def spots(table, unit):
    return [figure.at for figure in table[unit].living]


def by_needs(odds):
    found = {}
    for group in odds.groups:
        found[group.needs] = found.get(group.needs, 0) + group.dice
    return found
