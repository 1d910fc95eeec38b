"""Finds the last move and the last attack, for the map to draw."""

from textual.cache import LRUCache

from rules.geometry import positions
from rules.geometry.distances import centre
from rules.state.battle import Battle, Unit
from rules.state.events import Placed, Point
from saves.entries import Entry
from tracker.core.truth.history import History
from tracker.tui.battle.map.markings import Trail

_STEPS_BACK = 2  # a unit's move and its attack


class Trails:
    def __init__(self, history: History) -> None:
        self._history = history
        self._battles = LRUCache[object, Battle](2 * _STEPS_BACK)  # so that live play need rebuild no state

    def up_to(self, step: int, battle: Battle) -> list[Trail]:
        """Those of this round, from the last few steps."""
        self._battles[self._key(step)] = battle
        entries = map(self._history.entry, range(max(step - _STEPS_BACK + 1, 1), step + 1))
        trails = (self._trail(entry, battle) for entry in entries if entry.round == battle.turn.round)
        return list({trail.is_attack: trail for trail in trails if trail}.values())

    def _trail(self, entry: Entry, battle: Battle) -> Trail | None:
        command = self._history.commands.get(entry.verb)
        units = [battle.units[key] for line in entry.lines[:1] for key in line.units if key in battle.units]
        if command is None or not units or (here := _middle(battle, units[0])) is None:
            return None
        actor = units[0]
        if entry.verb != "place" and any(
            isinstance(each, Placed) and each.unit == actor.id for each in entry.events
        ):
            before = self._battle_at(entry.step - 1)
            start = _middle(before, before.units[actor.id]) if actor.id in before.units else None
            return start and Trail(actor.side, start, here, is_attack=False)
        target = next((unit for unit in units if unit.side != actor.side), None)
        if target and "target" in command.__struct_fields__ and (there := _middle(battle, target)):
            return Trail(actor.side, here, there, is_attack=True)
        return None

    def _battle_at(self, step: int) -> Battle:
        if self._key(step) not in self._battles:
            self._battles[self._key(step)] = self._history.battle_at(step)
        return self._battles[self._key(step)]

    def _key(self, step: int) -> object:
        return self._history.save.timeline, self._history.save.timeline.id_of(step), self._history.unseen


def _middle(battle: Battle, unit: Unit) -> Point | None:
    """Of its living figures or, with none left, of where they fell."""
    pieces = positions.standing(battle, unit) or positions.pieces(battle, unit.figures)
    return centre(pieces) if pieces else None
