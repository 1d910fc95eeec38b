"""Dice from a source of random numbers."""

from random import Random

from rules.state.dice import Roller


def roller_of(source: Random) -> Roller:
    """A roller that uses only `random()`, the one method that is promised to repeat across Python versions."""
    return lambda sides: int(source.random() * sides) + 1
