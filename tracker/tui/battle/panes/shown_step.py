"""The step that is on screen."""

from contextlib import suppress
from typing import NamedTuple

from rules.state.battle import Battle
from rules.state.events import HpSet
from saves.entries import Entry


class ShownStep(NamedTuple):
    battle: Battle
    entry: Entry
    replaying: bool

    @property
    def hit(self) -> set[str]:
        """The figures that this step hurt, but for any that are hidden from the seat."""
        found = set()
        for event in self.entry.events:
            if isinstance(event, HpSet) and event.cause == "harm":
                with suppress(KeyError):
                    found.add(self.battle.find(event.figure)[1].id)
        return found
