"""The step that is on screen."""

from typing import NamedTuple

from rules.engine.battle import Battle
from rules.engine.events import HpSet
from saves.archive import Entry


class Moment(NamedTuple):
    battle: Battle
    entry: Entry
    replaying: bool

    @property
    def hit(self) -> set[str]:
        """The figures that this step hurt."""
        return {each.figure for each in self.entry.events if isinstance(each, HpSet) and each.cause == "harm"}
