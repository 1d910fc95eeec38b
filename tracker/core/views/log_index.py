"""Finds the way through a save's log: its rounds, its notes, and the steps that mention a unit."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from tracker.core.truth.history import History
from tracker.core.views.colours import side_number


class LogIndex:
    """An index to the log. It reads only the steps that are asked for, so a long battle costs no more."""

    def __init__(self, history: History) -> None:
        self._history = history
        # Finding a unit's steps means reading the whole log, which takes seconds in a long battle.
        self._mentions: list[int] = []
        self._searched_to = -1
        self._searched_in: object = None

    @property
    def period(self) -> str:
        """The word for a round, which in a campaign is "night"."""
        return "night" if self._history.save.is_campaign else "round"

    def round_of(self, step: int) -> int:
        return self._history.save.timeline.round_of(step)

    def round_start(self, round_: int) -> int | None:
        """The first step of a round, if that round has begun."""
        return self._history.save.timeline.start_of(round_)

    def round_edge(self, step: int, direction: int) -> int:
        """The nearest start of a round before or after a step, or else that end of the battle."""
        if direction < 0:
            return self.round_start(self.round_of(max(step - 1, 0))) or 0
        return self.round_start(self.round_of(step) + 1) or self._history.step

    def steps(self, start: int, direction: int, unit_id: str | None = None) -> Iterator[int]:
        """The steps that the seat may read, from `start` on. With a unit, only those that mention it."""
        if unit_id is None:
            return (step for step in self._all_steps(start, direction) if self._history.entry(step).lines)
        found = self._steps_mentioning(unit_id)
        if direction > 0:
            return iter(found[bisect_left(found, start) :])
        return reversed(found[: bisect_right(found, start)])

    def next_note(self, step: int, direction: int) -> int | None:
        """The nearest step before or after this one that is a note."""
        steps = self._all_steps(step + direction, direction)
        return next((each for each in steps if self._history.entry(each).is_note), None)

    def name_colours(self, unit_ids: Iterable[str]) -> dict[str, int]:
        """The colour for each team's and side's title, and for the name of each of these units."""
        battle = self._history.battle
        units = (battle.units[key] for key in unit_ids if key in battle.units)
        sides = {team.title: team.lead for team in battle.teams.values()}
        sides |= {side.title: side.id for side in battle.sides.values()}
        sides |= {unit.name: unit.side for unit in units}
        return {name: side_number(battle, side) for name, side in sides.items()}

    def _all_steps(self, start: int, direction: int) -> range:
        return range(start, -1 if direction < 0 else self._history.step + 1, direction)

    def _steps_mentioning(self, unit_id: str) -> list[int]:
        """Reads only the new steps, unless an undo or a change in what the seat sees has outdated the rest."""
        history, last = self._history, self._searched_to
        if not 0 <= last <= history.step or self._searched_in != (unit_id, history.version_of(last)):
            last, self._mentions = -1, []
        unread = self._all_steps(last + 1, 1)
        self._mentions += [step for step in unread if history.entry(step).involves(unit_id)]
        self._searched_to, self._searched_in = history.step, (unit_id, history.version_of(history.step))
        return self._mentions
