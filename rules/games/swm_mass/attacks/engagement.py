"""What both sides' abilities make of one figure's attack on a target."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.forces.ability import CONDITIONS, Rated
from rules.games.swm_mass.acting import Actor
from rules.games.swm_mass.attacks.saves import AILMENTS, resistance
from rules.games.swm_mass.attacks.victims import Blow
from rules.games.swm_mass.attacks.volley import Attack, defense_of, typical_figure
from rules.games.swm_mass.cards import Card, card_of
from rules.games.swm_mass.commanders import Commander
from rules.games.swm_mass.conditions import NEAR, NEED_A_MAP, Situation
from rules.geometry.distances import ADJACENT
from rules.parts.abilities import RULE, title
from rules.state.battle import Battle, Figure, Unit
from rules.state.draft import Draft
from rules.state.odds import Modifier
from rules.state.phrases import tallied
from rules.state.wording import cite

MOST_SWEPT = 8  # as many as stand round one square
_FELLS = 1_000_000  # times its damage
_PLAIN = ("double attack", "triple attack", "twin attack")  # the number of dice says enough of these


class Engagement(NamedTuple):
    """A unit's attack on a target."""

    battle: Battle
    actor: Actor
    target: Unit
    guards: list[Commander]
    attackers: Sequence[Attack]
    given: frozenset[str] = frozenset()  # conditions that a player or the command vouches for
    is_single: bool = False  # each figure has one attack, whatever its abilities

    def attacks(
        self,
        attack: Attack,
        *,
        ranged: bool,
        inches: float = 0,
        picked: Figure | None = None,
        modifiers: Sequence[Modifier] = (),
        foes: int = 1,
    ) -> list[Attack]:
        """All the attacks that one figure makes. `foes` are the target's figures that a sweep would reach."""
        battle, card = self.battle, attack.card
        foe = picked or typical_figure(battle, self.target)
        lightsaber = card.lightsaber and (not ranged or card.has("throws"))
        ranged = ranged and not card.has("throws")
        facts = _facts(ranged, inches <= ADJACENT, inches <= NEAR, lightsaber, bool(card.pools), self.given)
        defense, guarded = defense_of(battle, self.target, picked, self.guards)
        if defences := card_of(battle, foe).defences:
            holding = Situation(battle, self.target, foe, facts.difference(NEED_A_MAP)).holding(defences)
            guarded += (
                Modifier(RULE, -each.defense, f"the target has {title(each)}")
                for each in holding
                if each.defense
            )
        blow = replace(attack.blow, ranged=ranged, lightsaber=lightsaber, facts=facts)
        plain = attack.against(defense, (*modifiers, *guarded), replace(blow, **_own_rules(card)))
        if not (card.offence or card.in_use):
            return [plain]
        now = Situation(
            battle,
            self.actor.host,
            battle.find(attack.figure)[1],
            facts - {"in-cover"} | self._movement_conditions,
            foe,
        )
        count, counting = self._count(now, card, foes)
        if count > 1 and (card.has("sweeps") or card.has("strafes")):
            plain = replace(plain, blow=replace(plain.blow, spreads=min(foes, MOST_SWEPT)))
        first = self._improved(now._replace(facts=now.facts | {"first-attack"}), plain, counting)
        return [first, *[self._improved(now, plain, counting)] * (count - 1)] if count > 1 else [first]

    @property
    def _movement_conditions(self) -> set[str]:
        """The conditions that say how the unit has moved.

        In someone else's turn it has neither moved nor stood still.
        """
        if self.actor.unit.id not in self.battle.turn.active and self.is_single:
            return set()
        return [{"still"}, {"moved"}, {"moved", "charged"}][min(self.actor.moves, 2)]

    def _count(self, now: Situation, card: Card, foes: int) -> tuple[int, list[Rated]]:
        """How many attacks the figure makes, and the abilities that give them."""
        if self.is_single:
            return 1, []
        holding = now.holding(card.offence)
        twins = [each for each in holding if "twin" in each.special][:1]
        if card.has("sweeps") or card.has("strafes"):
            return min(foes, MOST_SWEPT) * (1 + len(twins)), twins
        keeping = [each for each in holding if "keeps-attacks" in each.special][:1]
        if keeping:
            holding = [
                replace(each, when=())
                for each in now._replace(facts=now.facts | {"still"}).holding(card.offence)
            ]
        several = [each for each in card.in_use if each.attacks] or [each for each in holding if each.attacks]
        most = sorted(several, key=lambda each: (-each.attacks, "still" in each.when))[:1]
        count = most[0].attacks if most else 1
        return count * (1 + len(twins)), [*most, *twins, *(keeping if most and "moved" in now.facts else ())]

    def _improved(self, now: Situation, attack: Attack, counting: list[Rated]) -> Attack:
        holding = [each for each in now.holding(attack.card.offence) if _changes_a_roll(each)]
        blow, modifiers = attack.blow, []
        for each in holding:
            if bonus := each.attack * self._times(now, each):
                modifiers.append(Modifier(RULE, bonus, title(each)))
            resists = each.resisted or not AILMENTS.keys().isdisjoint(each.special)
            blow = replace(
                blow,
                extra=blow.extra + each.damage,
                critical=min(blow.critical, each.critical or 20),
                penetration=blow.penetration + each.penetration,
                riders=(*blow.riders, resistance(each, each.damage)) if resists else blow.riders,
            )
        told = (each for each in holding if _changes_a_roll(replace(each, attack=0)))
        named = (
            *told,
            *(each for each in counting if each.name.casefold() not in _PLAIN),
            *attack.card.in_use,
        )
        rooted = any("still" in each.when for each in (*holding, *counting))
        improved = replace(attack, abilities=tuple(dict.fromkeys(map(title, named))), rooted=rooted)
        return improved.against(attack.defense, modifiers, blow)

    def _times(self, now: Situation, ability: Rated) -> int:
        if ability.per == "like attacker":
            name = self.battle.name_of(now.figure)
            return sum(each.card.name == name for each in self.attackers) - 1
        if ability.per == "neighbour" and now.figure.at:
            return max(sum(len(list(now.near(ADJACENT, friends=each))) for each in (True, False)) - 1, 0)
        return 0 if ability.per else 1


def is_like_its_mates(card: Card) -> bool:
    """Whether every figure with this card gets the same from its abilities, wherever it stands and however hurt."""
    return not any(each.per or _OWN_CONDITIONS.intersection(each.when) for each in card.offence)


_OWN_CONDITIONS = frozenset((*NEED_A_MAP, "three-alike", "healthy"))


def is_held_back(battle: Battle, figure: Figure, target: Unit) -> bool:
    """Whether Order 66 forbids the figure to attack the target."""
    is_loyal = card_of(battle, figure).has("ordered-66")
    return is_loyal and all(card_of(battle, each).has("gives-order-66") for each in target.living)


def may_attack(draft: Draft, figures: list[Figure], target: Unit, notes: list[str]) -> list[Figure]:
    """The figures that Order 66 doesn't hold back. Refuses if there are none."""
    battle = draft.battle
    loyal = [figure for figure in figures if is_held_back(battle, figure, target)]
    if not loyal:
        return figures
    reason = f"{tallied(map(battle.name_of, loyal))} can't attack {target.name}, who gives Order 66"
    if len(loyal) == len(figures):
        draft.refuse(RULE, reason)
        return figures
    notes.append(reason + cite(RULE))
    return [figure for figure in figures if figure not in loyal]


def unmeasured(attacks: Sequence[Attack], given: Sequence[str]) -> Iterator[str]:
    """Reminders of the abilities that hang on what only a map could tell."""
    for ability in dict.fromkeys(each for attack in attacks for each in attack.card.offence):
        for condition in ability.when:
            if condition in NEED_A_MAP and condition not in given:
                yield f"{ability.name} counts if {CONDITIONS[condition]}: add given={condition}" + cite(RULE)


def _changes_a_roll(ability: Rated) -> bool:
    numbers = ability.attack or ability.damage or ability.critical or ability.penetration
    return bool(numbers) or not AILMENTS.keys().isdisjoint(ability.special)


def _own_rules(card: Card) -> dict[str, int]:
    times = _FELLS if card.has("disintegrates") else card.rating("vicious") or Blow(0).critical_times
    return {"critical_times": times, "rend": card.rating("rends")}


def _facts(
    ranged: bool, adjacent: bool, near: bool, lightsaber: bool, force: bool, given: frozenset[str]
) -> frozenset[str]:
    facts = {
        "attack": True,
        "ranged": ranged,
        "melee": not ranged,
        "adjacent": adjacent,
        "distant": not adjacent,
        "within-6": near,
        "no-lightsaber": not lightsaber,
        "attacker-force": force,
    }
    return given.union(fact for fact, holds in facts.items() if holds)
