"""Works a declared attack out: which dice each figure rolls, and what they need."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.forces.ability import Rated
from rules.games.house import counters
from rules.games.house.amounts import Amount
from rules.games.house.attack_sums import AttackSums
from rules.games.house.game_file import AttackRules, RollRules, game_of
from rules.games.house.profiles import abilities_of, is_character, statline_of
from rules.games.house.sums import TARGET, Lacking
from rules.games.house.weapons import RANGES, Weapon
from rules.geometry.distances import ADJACENT
from rules.parts import abilities
from rules.parts.abilities import holding, title
from rules.state.battle import Battle, Figure, Unit
from rules.state.display import by_profile
from rules.state.errors import NotUnderstood
from rules.state.odds import Modifier
from rules.state.phrases import listed, quoted

RULE = "attacks"
TARGET_FACTS = ("figures",)
FACTS = ("figures", "distance", "cover", "moved")  # names that a sum may use, beside statistics and counters


class PlannedRoll(NamedTuple):
    """What is rolled, and by whom."""

    name: str
    die: int
    by: str
    passes: str = "over"


class Step(NamedTuple):
    """A roll, worked out. A die passes if it shows from `lowest` to `highest`."""

    roll: PlannedRoll
    lowest: int
    highest: int
    modifiers: tuple[Modifier, ...] = ()
    reroll: str = ""
    becomes: int = 1
    is_rolled: bool = True  # if not, every die goes on

    @property
    def needs(self) -> int:
        return self.lowest if self.roll.passes == "over" else self.highest

    @property
    def wanted(self) -> str:
        return f"{self.needs}{'+' if self.roll.passes == 'over' else ' or less'}"

    @property
    def words(self) -> str:
        if not self.is_rolled:
            return f"no roll to {self.roll.name}"
        again = {"": "", "ones": ", rerolling 1s", "failed": ", rerolling failures"}[self.reroll]
        return f"{self.roll.name} on {self.wanted}{again}"

    def passes(self, face: int) -> bool:
        return self.lowest <= face <= self.highest

    def is_rerolled(self, face: int) -> bool:
        return not self.passes(face) and (self.reroll == "failed" or (self.reroll == "ones" and face == 1))

    def goes_on(self, face: int) -> bool:
        return self.passes(face) != (self.roll.by == "target")


class Batch(NamedTuple):
    """The dice of weapons that are alike."""

    name: str
    dice: Amount  # for each weapon
    steps: tuple[Step, ...]
    damage: Amount
    reduction: int = 0
    critical: int = 0  # the lowest face on the first roll that doubles the damage
    abilities: tuple[str, ...] = ()
    weapons: int = 1
    counters: tuple[tuple[str, Amount], ...] = ()  # what the target gains, by name
    notes: tuple[str, ...] = ()  # of statistics that could not be read, or came from the defaults
    assumed: tuple[str, ...] = ()  # the same in brief, as `damage 1`


class Engagement(NamedTuple):
    """One unit's attack on another."""

    battle: Battle
    verb: str
    unit: Unit
    target: Unit
    cover: bool = False
    moved: bool = False
    mod: int = 0

    @property
    def rules(self) -> AttackRules:
        return game_of(self.battle).attacks[self.verb]

    @property
    def is_melee(self) -> bool:
        return self.rules.kind_of_weapons(self.verb) == "melee"

    @property
    def foe(self) -> Figure:
        """The target's statistics are those of its most numerous living profile."""
        return max(by_profile(self.target), key=len)[0]

    def weapons(self, figure: Figure) -> Sequence[Weapon | None]:
        """The figure's weapons that suit the attack. None stands for attacking with its own statistics."""
        carried, kind = statline_of(self.battle, figure).weapons, self.rules.kind_of_weapons(self.verb)
        if kind == "none" or not carried:
            return [None]
        suited = [each for each in carried if kind == "all" or self._is_ranged(each) == (kind == "ranged")]
        is_bare_handed = (
            self.is_melee and not suited and self._sums(figure, None, 0).is_given(self.rules.dice)
        )
        return [None] if is_bare_handed else suited

    def reach(self, figure: Figure, weapon: Weapon | None) -> float | None:
        """The weapon's range in inches, or None if nothing limits it.

        It is below 0 for a figure that has no range to shoot with.
        """
        return self._reach(self._sums(figure, weapon, 0))

    def batch(self, figure: Figure, weapon: Weapon | None, inches: float) -> Batch:
        """The dice of one figure's weapon. Raises Lacking if a statistic that they need has no number."""
        sums = self._sums(figure, weapon, inches)
        self._reach(sums)
        own = self._holding(self.unit, figure, weapon, self.foe, inches)
        theirs = self._holding(self.target, self.foe, None, figure, inches)
        dice = sums.amount(self.rules.dice).times(max([1, *(each.attacks for each in own)]))
        steps = [self._step(roll, sums, own, theirs) for roll in self.rules.rolls]
        damage = sums.amount(self.rules.damage).plus(sum(each.damage for each in own))
        die = self.rules.rolls[-1].die
        for each in (each for each in theirs if each.save):
            steps.append(Step(PlannedRoll(title(each), die, "target"), each.save, die))
        reduction = max([0, *(each.reduction for each in theirs)]) - sum(each.penetration for each in own)
        told = [each for each in own if each.damage or each.attacks or each.critical or each.penetration]
        gained = []
        for name, text in self.rules.counters.items():
            with suppress(Lacking):
                gained.append((name, sums.amount(text)))
        count = weapon.count if weapon else 1
        return Batch(
            sums.name,
            dice,
            tuple(steps),
            damage,
            max(reduction, 0),
            min((each.critical for each in own if each.critical), default=0),
            tuple(map(title, (*told, *(each for each in theirs if each.reduction)))),
            min(count, 1) if self.is_melee and weapon and weapon.one_of else count,
            tuple(gained),
            sums.notes,
            tuple(sums.assumed),
        )

    def _sums(self, figure: Figure, weapon: Weapon | None, inches: float) -> AttackSums:
        facts: dict[str, float] = {"distance": inches, "cover": self.cover, "moved": self.moved}
        for prefix, unit in (("", self.unit), (TARGET, self.target)):
            facts[f"{prefix}figures"] = len(unit.living)
            facts |= {prefix + name: unit.counters.get(name, 0) for name in game_of(self.battle).counters}
        return AttackSums(self.battle, figure, weapon, self.foe, facts)

    def _is_ranged(self, weapon: Weapon) -> bool:
        return weapon.is_ranged(("range", *game_of(self.battle).names.get("range", ())))

    def _reach(self, sums: AttackSums) -> float | None:
        if not self.rules.range:
            return ADJACENT if self.is_melee else None
        weapon = sums.weapon
        if weapon and self._is_ranged(weapon) and sums.comes_to_nothing(self.rules.range):
            written = listed(map(quoted, weapon.written(RANGES)))
            cause = (
                f"{sums.name}'s range, {written}, can't be read" if written else f"{sums.name} has no range"
            )
            sums.note(f"{cause}, so any distance is allowed")
            return None
        try:
            return sums.number(self.rules.range, "range")
        except Lacking:
            return -1

    def _step(self, roll: RollRules, sums: AttackSums, own: list[Rated], theirs: list[Rated]) -> Step:
        is_first, is_theirs = roll is self.rules.rolls[0], roll.by == "target"
        becomes = max(sums.number(roll.becomes, f"dice after the roll to {roll.name}"), 0)
        plain = PlannedRoll(roll.name, roll.die, roll.by, roll.passes)
        if is_first and not is_theirs and _always_hits(own):
            return Step(plain, 0, 0, becomes=becomes, is_rolled=False)
        try:
            needs = sums.number(roll.needs, f"roll to {roll.name}")
        except Lacking as lack:
            if not is_theirs:
                raise
            sums.note(f"{lack}, so there is no roll to {roll.name}")
            return Step(plain, 0, 0, becomes=becomes, is_rolled=False)
        modifiers = [Modifier(RULE, sums.number(text, name), name) for name, text in roll.modifiers.items()]
        modifiers += self._ability_modifiers(roll, own, theirs)
        bonus = sum(each.value for each in modifiers)
        rerolls = [each.reroll for each in (theirs if is_theirs else own) if _is_for(each, roll, is_first)]
        # "failed" comes first, and is the better.
        reroll = min(filter(None, (roll.reroll, *rerolls)), default="")
        return Step(
            plain,
            *_faces(roll, needs, bonus),
            tuple(each for each in modifiers if each.value),
            reroll,
            becomes,
        )

    def _ability_modifiers(
        self, roll: RollRules, own: list[Rated], theirs: list[Rated]
    ) -> Iterator[Modifier]:
        """What both sides' abilities add to the roll.

        A bonus for one side is a penalty where the other side rolls.
        """
        is_first, sign = roll is self.rules.rolls[0], -1 if roll.by == "target" else 1
        for each in (each for each in own if _is_for(each, roll, is_first)):
            yield Modifier(abilities.RULE, sign * each.attack, title(each))
        for each in (each for each in theirs if _is_for(each, roll, is_first)):
            yield Modifier(abilities.RULE, -sign * each.defense, f"the target has {title(each)}")
        if is_first:
            for rule, value, reason in counters.modifiers(self.battle, self.unit, "attack"):
                yield Modifier(rule, sign * value, reason)
            for rule, value, reason in counters.modifiers(self.battle, self.target, "defense"):
                yield Modifier(rule, -sign * value, f"the target has {reason}")
            yield Modifier(RULE, self.mod, "as typed")

    def _holding(
        self, unit: Unit, figure: Figure, weapon: Weapon | None, foe: Figure, inches: float
    ) -> list[Rated]:
        battle, attacks = self.battle, unit is self.unit
        if not (known := abilities_of(battle, unit, figure, weapon)):
            return []
        other = self.target if attacks else self.unit
        facts = {
            "attack": True,
            "melee": self.is_melee,
            "ranged": not self.is_melee,
            "moved": attacks and self.moved,
            "still": attacks and not self.moved,
            "activated": unit.activated,
            "healthy": figure.hp > battle.wounds(figure),
            "in-cover": self.cover and not attacks,
            "adjacent": self.is_melee or 0 < inches <= ADJACENT,
            "distant": not (self.is_melee or 0 < inches <= ADJACENT),
            "within-6": inches <= 6,
            "target-activated": other.activated,
            "target-unactivated": not other.activated,
            "target-unique": is_character(battle, foe),
            "target-dearer": statline_of(battle, foe).cost > statline_of(battle, figure).cost,
            "target-weak": foe.hp <= battle.wounds(foe),
        }
        return holding(known, lambda condition, _: facts[condition])


def weapon_ranges(battle: Battle, unit: Unit) -> list[float]:
    """The ranges of the unit's shots, the shortest first."""
    found = set()
    for verb in game_of(battle).attacks:
        engagement = Engagement(battle, verb, unit, unit)
        for figure, *_ in () if engagement.is_melee else by_profile(unit):
            for weapon in engagement.weapons(figure):
                with suppress(NotUnderstood):
                    found.add(max(engagement.reach(figure, weapon) or 0, 0))
    return sorted(filter(None, found))


def _always_hits(own: Sequence[Rated]) -> bool:
    return any("always-hits" in each.special for each in own)


def _is_for(ability: Rated, roll: RollRules, is_first: bool) -> bool:
    return ability.roll.casefold() == roll.name.casefold() if ability.roll else is_first


def _faces(roll: RollRules, needs: int, bonus: int) -> tuple[int, int]:
    """The lowest and the highest face that pass."""
    if roll.passes == "under":
        return 1, min(max(needs + bonus, int(roll.best_passes)), roll.die - roll.worst_fails)
    lowest = max(needs - bonus, 1 + roll.worst_fails)
    return min(lowest, roll.die) if roll.best_passes else lowest, roll.die
