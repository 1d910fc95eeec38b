"""Works out a game file's sums for one weapon's attack, and notes whatever it had to assume."""

from collections.abc import Mapping
from math import floor

from rules.games.house.amounts import Amount
from rules.games.house.game_file import game_of
from rules.games.house.profiles import statistic, statline_of
from rules.games.house.readings import StatisticReading, Value
from rules.games.house.sums import HAS, TARGET, Lacking, evaluate, read_sum
from rules.games.house.weapons import Weapon
from rules.state.battle import Battle, Figure
from rules.state.dice import Handful
from rules.state.phrases import quoted


class AttackSums:
    def __init__(
        self, battle: Battle, figure: Figure, weapon: Weapon | None, foe: Figure, facts: Mapping[str, float]
    ) -> None:
        """Prepares the sums for one weapon.

        `facts` are the names that are no statistic, such as `distance` and the counters.
        """
        self.figure, self.weapon = figure, weapon
        self._battle, self._game, self._foe, self._facts = battle, game_of(battle), foe, facts
        self._doubts: dict[str, None] = {}
        self._defaults: dict[str, dict[str, None]] = {}  # by whose they are
        self.assumed: dict[str, None] = {}  # those statistics and the unread ones, each with its value

    @property
    def name(self) -> str:
        return self.weapon.name if self.weapon and self.weapon.name else self._battle.name_of(self.figure)

    @property
    def notes(self) -> tuple[str, ...]:
        """Each statistic so far that could not be read, or that came from the game file's defaults."""
        defaults = (
            f"From the game's defaults, for {who}: {', '.join(its)}" for who, its in self._defaults.items()
        )
        return (*self._doubts, *defaults)

    def note(self, doubt: str) -> None:
        self._doubts[doubt] = None

    def amount(self, text: str) -> Amount:
        readings = {name: self._read(name) for name in read_sum(text).names}
        try:
            amount, used = evaluate(text, [each.value for each in readings.values()], self._game.tables)
        except Lacking as lack:
            name, unread = str(lack), readings[str(lack)].unread
            who, key = self._whose(name), name.removeprefix(TARGET)
            cause = f"{who}'s {key}, {quoted(unread)}, can't be read" if unread else f"{who} has no {key}"
            raise Lacking(cause) from None
        for name in used:
            self._note_reading(name, readings[name])
        return amount

    def number(self, text: str, what: str) -> int:
        """The value of a sum that is never rolled, such as what a die needs."""
        amount = self.amount(text)
        if not amount.rolls:
            return amount.results[0]
        middle = floor((amount.results[0] + amount.results[-1]) / 2 if amount.handful else amount.mean)
        self.note(
            f"{self.name}'s {what} depends on dice that aren't rolled, and is taken as its average, {middle}"
        )
        return middle

    def is_given(self, text: str) -> bool:
        """Whether a sum has statistics, and the figure or the weapon has a number of its own for each."""
        names = [name for name in read_sum(text).names if name not in self._facts]
        return bool(names) and all(self._has(name) for name in names)

    def comes_to_nothing(self, text: str) -> bool:
        """Whether a sum has no value above 0, for want of a statistic. Nothing is noted."""
        values = [self._read(name).value for name in read_sum(text).names]
        try:
            return evaluate(text, values, self._game.tables)[0].most <= 0 and not self.is_given(text)
        except Lacking:
            return True

    def _has(self, name: str) -> bool:
        reading = self._read(name)
        return reading.value is not None and not reading.is_default

    def _read(self, name: str) -> StatisticReading:
        if name.startswith(HAS):
            reading = self._read(name.removeprefix(HAS))
            return StatisticReading(float(bool(reading.unread) or not reading.is_default))
        if name in self._facts:
            return StatisticReading(self._facts[name])
        if name.startswith(TARGET):
            return statistic(
                self._game, statline_of(self._battle, self._foe), None, name.removeprefix(TARGET)
            )
        return statistic(self._game, statline_of(self._battle, self.figure), self.weapon, name)

    def _whose(self, name: str) -> str:
        return self._battle.name_of(self._foe) if name.startswith(TARGET) else self.name

    def _note_reading(self, name: str, reading: StatisticReading) -> None:
        if not (reading.unread or reading.is_default):
            return
        who, key, value = (
            self._whose(name),
            name.removeprefix(TARGET).replace("_", " "),
            _shown(reading.value),
        )
        self.assumed[f"{key} {value}"] = None
        if reading.unread:
            taken = f"the game's default, {value}" if reading.is_default else value
            self.note(
                f"{who}'s {key}, {quoted(reading.unread)}, can't be read in full, and is taken as {taken}"
            )
        else:
            self._defaults.setdefault(who, {})[f"{key} {value}"] = None


def _shown(value: Value | None) -> str:
    return str(value) if isinstance(value, Handful) else f"{value:g}"
