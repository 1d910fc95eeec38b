"""Which members have which battles on a screen, so that nobody is sent a notice of what she can see."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

# Seconds for which a screen may stay silent, once it is her move, before she counts as away. A visible page
# answers every few seconds by itself. A terminal is silent until she presses a key.
PAGE_PATIENCE, TERMINAL_PATIENCE = 20, 300


@dataclass(eq=False)
class Onlooker:
    """One page or terminal."""

    member: str
    patience: float
    battle: str = ""  # the id of the battle that it shows, if any
    last_heard: float = 0

    def hear(self) -> None:
        self.last_heard = time.monotonic()


class Onlookers:
    def __init__(self) -> None:
        self._open: set[Onlooker] = set()

    @contextmanager
    def joined_by(self, onlooker: Onlooker) -> Iterator[Onlooker]:
        self._open.add(onlooker)
        try:
            yield onlooker
        finally:
            self._open.discard(onlooker)

    def members(self) -> set[str]:
        """Who has a screen open. Any thread may ask."""
        return {each.member for each in self._open.copy() if each.member}

    def at(self, member: str, battle: str) -> list[Onlooker]:
        return [each for each in self._open if (each.member, each.battle) == (member, battle)]
