"""Small pieces of English that messages share."""

import re
from collections import Counter
from collections.abc import Container, Iterable
from functools import reduce


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def in_points(number: float, *, signed: bool = False) -> str:
    """A number of points, to the nearest whole one, as in '1 point' or, if `signed`, '+15 points'."""
    whole = round(number)
    return f"{whole:{'+' if signed else ''},} point{'' if abs(whole) == 1 else 's'}"


def joined(separator: str, texts: Iterable[str]) -> str:
    """Joins as `str.join` does, but keeps the parts of any text that is a `wording.Phrase`."""
    first, *rest = [*texts] or [""]
    return reduce(lambda so_far, text: so_far + (separator + text), rest, first)


def listed(words: Iterable[str], joiner: str = "and", most: int = 6) -> str:
    """Words as a list, such as 'a, b and c', cut short so that 200 units still make a sentence."""
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return joined(", ", items[:-1]) + f" {joiner} " + items[-1] if len(items) > 1 else joined("", items)


def tallied(names: Iterable[str]) -> str:
    """Names with their counts, such as '3 × Trooper and Sergeant'.

    Names are users' text, so they are never made plural.
    """
    return listed(name if count == 1 else f"{count} × {name}" for name, count in Counter(names).items())


def quoted(text: object) -> str:
    shown = str(text)
    return f'"{shown[:40]}…"' if len(shown) > 40 else f'"{shown}"'


def percent(chance: float) -> str:
    """A chance as a percentage: rounded, but never to a certainty that it isn't."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def unknown(noun: str, word: str, known: Iterable[str]) -> str:
    """Says that there is no such thing, and names the nearest or, failing that, what there is."""
    from difflib import get_close_matches

    choices = list(known)
    start = f"There is no {noun} {quoted(word)}"
    if near := get_close_matches(word.casefold()[:40], choices, n=1):
        return f'{start}; did you mean "{near[0]}"?'
    return f"{start}; try {listed(choices, 'or', most=10)}." if choices else f"{start}."


def slug(name: str) -> str:
    return re.sub(r"\W+", "-", re.sub(r"['’]", "", name.casefold())).strip("-")


def unused(wanted: str, taken: Container[str]) -> str:
    """A free id: `wanted`, or the first of `wanted-2`, `wanted-3`... that is not taken."""
    candidate, number = wanted, 1
    while candidate in taken:
        number += 1
        candidate = f"{wanted}-{number}"
    return candidate
