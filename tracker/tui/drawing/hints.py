"""Keys and what they do, as the foot of the screen shows them. A click on one presses its key."""

from collections.abc import Sequence

from textual.content import Content

from tracker.tui.drawing.text import clickable, line

Hint = tuple[str, str]  # a key and its label


def key_hints(*hints: Hint, tone: str = "") -> Content:
    return line(*(clickable(line((f" {key}", "key"), (f" {label} ", tone)), key=key) for key, label in hints))


def fitting_hints(hints: Sequence[Hint], width: int) -> Content:
    """Drops hints from the end until they fit, but keeps the last, which is for leaving or for help."""
    shown = list(hints)
    while len(shown) > 1 and sum(len(key) + len(label) + 3 for key, label in shown) > width:
        del shown[-2]
    return key_hints(*shown)


def choice_row(choices: Sequence[str], chosen: int, width: int, key: str) -> Content:
    """A row of as many choices as fit, with the chosen one among them."""
    first = max(chosen - width, 0)
    while (
        first < chosen and sum(len(each) + 2 for each in choices[first : chosen + 1]) > width - len(key) - 4
    ):
        first += 1
    shown = list(enumerate(choices))[first : first + width]
    return line(
        (f" {key} ", "key"), *((f" {each} ", "reverse" if at == chosen else "quiet") for at, each in shown)
    )


def next_choice(choices: Sequence[str], current: str, direction: int, *, optional: bool = False) -> str:
    """The choice after `current`, or before it. An optional field passes through being empty."""
    choices = [*choices, ""] if optional else choices
    at = choices.index(current) + direction if current in choices else min(direction, 0)
    return choices[at % len(choices)]
