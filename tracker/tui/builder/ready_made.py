"""Offers the units of the library and of the examples, to be added whole and then changed."""

from collections.abc import Callable

from textual.content import Content

from rules.state.force import Force
from tracker.core.library.forces import check_force
from tracker.core.starting.examples import ready_made_units
from tracker.tui.dialogs.picker import Picker
from tracker.tui.drawing.text import fit, line


def unit_picker(rules: str, add: Callable[[Force], None], *, examples_only: bool = False) -> Picker[Force]:
    """A list of ready-made units. `add` is given the chosen one, as a force of one unit."""
    units = ready_made_units(rules, examples_only=examples_only)

    def search(text: str) -> list[Force]:
        return [
            each for each in units if text.casefold() in f"{each.units[0].name} {_made_of(each)}".casefold()
        ]

    return Picker("Ready-made units", search, _line, add)


def _made_of(force: Force) -> str:
    return ", ".join(f"{count} × {force.profiles[key].name}" for key, count in force.units[0].figures.items())


def _line(force: Force) -> Content:
    name, points = fit(force.units[0].name, 20), check_force(force).points
    return line(f"{name} {points:>4} pts  {_made_of(force)}", (f"  {force.name}", "quiet"))
