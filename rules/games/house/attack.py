"""The command that each declared attack becomes."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple, cast

from msgspec import defstruct

from rules.games.house import attack_odds, counters, morale, options
from rules.games.house.attack_plan import RULE, Batch, Engagement
from rules.games.house.attack_rolls import RolledAttack, most_rolled, roll_amount, roll_attack
from rules.games.house.casualties import first_to_fall
from rules.games.house.game_file import decoded
from rules.games.house.profiles import statline_of
from rules.games.house.this_round import round_of
from rules.games.house.weapon_choice import Picks, Volley, mode_word, volley
from rules.geometry import positions, sighting
from rules.geometry.distances import as_inches, between, inches_range
from rules.language.command import MEASUREMENT, PLAY, RESULT, Context, Flag, Key, Kind, PlayCommand
from rules.language.kinds import DICE, DISTANCE, Actor, Target, has_several_figures, number, several, subject
from rules.language.words import as_word
from rules.parts.harm import Harm, harm, likely_losses
from rules.ruleset.ruleset import rules_of
from rules.state import limits
from rules.state.battle import Battle, Figure, Unit
from rules.state.dice import source
from rules.state.display import Row
from rules.state.draft import Draft
from rules.state.errors import Impossible, NotUnderstood
from rules.state.events import Tone
from rules.state.odds import Group, Odds, spread_of
from rules.state.phrases import counted, joined, listed, percent
from rules.state.wording import cite, is_plural, phrase

_KEYS = {"ranged": "s", "melee": "e"}


def _weapons(context: Context) -> list[str]:
    unit = subject(context)
    carried = (statline_of(context.battle, figure).weapons for figure in (unit.living if unit else ()))
    return list(dict.fromkeys(as_word(weapon.name) for weapons in carried for weapon in weapons))


def _modes(context: Context) -> list[str]:
    unit = subject(context)
    carried = (statline_of(context.battle, figure).weapons for figure in (unit.living if unit else ()))
    return list(dict.fromkeys(mode_word(weapon) for weapons in carried for weapon in weapons))


class AttackPlan(NamedTuple):
    engagement: Engagement
    batches: list[Batch]
    victims: list[Figure]  # in the order that they fall
    hits: list[int] | None  # for each batch, if they were rolled on the table
    notes: list[str]
    other_modes: list[str]

    @property
    def hit_points(self) -> list[int]:
        return [figure.hp for figure in self.victims]


class Attack(PlayCommand[AttackPlan, tuple[RolledAttack, Harm | None]], frozen=True):
    """An attack that a game file declares. Each is a subclass, with its own verb."""

    unit: Actor
    target: Target
    range: Annotated[float | None, Key(DISTANCE, "The distance in inches.", counts_as=MEASUREMENT)] = None
    cover: Annotated[
        bool | None, Flag("The target is in cover.", label="In cover", counts_as=MEASUREMENT)
    ] = None
    hits: Annotated[
        tuple[int, ...],
        Key(
            several(number(0, limits.DICE))._replace(label="N"),
            "The dice that passed the first roll on the table; or a number for each weapon, as 3,0,1.",
            label="Hits rolled",
            counts_as=RESULT,
        ),
    ] = ()
    dice: Annotated[
        tuple[int, ...],
        Key(
            DICE,
            "The table's dice: every one for the first roll, then the next, then damage.",
            counts_as=RESULT,
        ),
    ] = ()
    moved: Annotated[bool, Flag("It has moved, though no `move` was entered.", counts_as=MEASUREMENT)] = False
    mod: Annotated[
        int, Key(number(-1000, 1000), "Any other modifier to the first roll.", label="Other modifier")
    ] = 0
    figures: Annotated[
        int | None,
        Key(
            number(1),
            "How many of its figures attack; left out, all that can.",
            label="Attackers",
            counts_as=MEASUREMENT,
            usable_if=has_several_figures,
        ),
    ] = None
    weapon: Annotated[
        str,
        Key(Kind("NAME", lambda word, _: word, _weapons), "The only weapon that is used.", counts_as=PLAY),
    ] = ""
    mode: Annotated[
        tuple[str, ...],
        Key(
            several(Kind("NAME", lambda word, _: word, _modes)),
            "The mode that a weapon is used in, or a weapon that is used instead of another.",
            counts_as=PLAY,
        ),
    ] = ()

    def plan(self, draft: Draft) -> AttackPlan:
        unit = draft.unit_in_play(self.unit)
        target = draft.enemy_of(unit, self.target, RULE)
        engagement = Engagement(draft.battle, self.verb, unit, target, mod=self.mod)
        self._take_turn(draft, engagement)
        battle, notes = draft.battle, list[str]()
        unit = battle.units[unit.id]
        moved = self.moved or round_of(unit).moved
        engagement = engagement._replace(
            battle=battle, unit=unit, cover=self._is_covered(battle, target), moved=moved
        )
        distances = self._distances(draft, engagement, notes)
        fired = volley(engagement, distances, Picks(self.weapon, self.mode))
        if not fired.batches:
            raise Impossible(RULE, self._why_none(engagement, min(distances.values()), fired))
        hits = self._hits(draft, fired.batches)
        # The luckiest roll is what counts, so that no refusal depends on how the dice fall.
        if most_rolled(fired.batches, hits) > limits.DICE:
            raise NotUnderstood(f"That could take more than the limit of {limits.DICE:,} dice in a command.")
        return AttackPlan(
            engagement, fired.batches, first_to_fall(battle, target), hits, notes + fired.notes, fired.modes
        )

    def resolve(self, draft: Draft, plan: AttackPlan) -> tuple[RolledAttack, Harm | None]:
        engagement, target = plan.engagement, plan.engagement.target
        rolls = roll_attack(draft, engagement, plan.batches, plan.hit_points, plan.hits)
        fallen, taken = rolls.hurt
        damage = {figure.id: figure.hp for figure in plan.victims[:fallen]}
        damage |= {plan.victims[fallen].id: taken} if taken else {}
        harmed = harm(draft, target, damage, self.unit) if rolls.hits else None
        for name in engagement.rules.counters if rolls.hits and draft.battle.units[target.id].in_play else ():
            if gained := _counters(draft, plan, name):
                draft.log(counters.add(draft, target.id, name, gained), target.id, tone="warn")
        return rolls, harmed

    def narrate(self, draft: Draft, plan: AttackPlan, result: tuple[RolledAttack, Harm | None]) -> None:
        (rolls, harmed), unit, target = result, plan.engagement.unit, plan.engagement.target
        first = plan.batches[0].steps[0].roll.name
        start = counted(rolls.dice, "die", "dice") if plan.hits is None else f"{rolls.dice} {first}"
        steps = ", ".join([start, *(f"{count} {name}" for name, count in rolls.passed.items())])
        text = steps + source(draft.dice.rolled, result_given=plan.hits is not None)
        text += phrase("; {} {}", target, harmed) if harmed else ""
        ending = "" if is_plural(unit) else "es" if self.verb.endswith(("s", "sh", "ch", "x")) else "s"
        details = [*plan.notes, *map(_in_words, plan.batches), *rolls.details]
        tone: Tone = "bad" if rolls.hurt != (0, 0) else ""
        headline = phrase("{} {} {}: {}", unit, self.verb + ending, self.aimed_at(target), text)
        draft.headline(headline, tone=tone, details=details)

    def forecast(self, draft: Draft, plan: AttackPlan) -> Odds:
        battle, target, hit_points = draft.battle, plan.engagement.target, plan.hit_points
        states = attack_odds.outcomes(plan.batches, hit_points, plan.hits)
        living, removed_at = len(hit_points), options.REMOVED_AT.of(battle)

        def fallen(hurt: attack_odds.Hurt) -> int:
            return living if hurt[0] and living - hurt[0] <= removed_at else hurt[0]

        spread = spread_of(states, fallen)
        damage = sum(
            chance * (sum(hit_points[: fallen(hurt)]) + hurt[1] * (fallen(hurt) < living))
            for hurt, chance in states.items()
        )
        groups = list(map(_group, plan.batches))
        main, dice = max(groups, key=lambda group: group.dice), sum(group.dice for group in groups)
        about = "about " if any(each.dice.rolls for each in plan.batches) else ""
        roll = about + counted(dice, "die", "dice")
        if plan.hits is not None:
            roll = counted(sum(plan.hits), "hit")
        elif len({each.steps[0].words for each in plan.batches}) == 1:
            roll += f", {plan.batches[0].steps[0].words} ({percent(main.chance)})"
        else:
            firsts = Counter[str]()
            for batch, group in zip(plan.batches, groups, strict=True):
                firsts[batch.steps[0].words] += group.dice
            roll += ", " + listed(f"{count} × {words}" for words, count in firsts.items())
        return Odds(
            summary=f"{roll}: {likely_losses(target, spread, damage)}",
            dice=dice if plan.hits is None else 0,
            needs=main.needs,
            chance=main.chance,
            rolls=attack_odds.rolls_needed(plan.batches, plan.hits),
            modifiers=main.modifiers,
            groups=tuple(groups),
            spread=spread,
            damage=damage,
            test_chances=morale.test_chance(battle, target, spread),
            advice=_in_brief(plan),
            notes=(*plan.notes, *map(_in_words, plan.batches)),
        )

    @classmethod
    def aimed_at(cls, target: Unit) -> str:
        """The words that follow the verb in the log."""
        return phrase("at {}" if cls.verb == "fire" else "{}", target)

    def by_the_map(self, battle: Battle) -> dict[str, str]:
        unit, target = battle.units[self.unit], battle.units[self.target]
        if not positions.are_placed(unit, target):
            return {}
        apart = between(positions.standing(battle, unit), positions.standing(battle, target))
        return {"range": as_inches(apart), "cover": "yes" if sighting.is_in_cover(battle, target) else "no"}

    def _take_turn(self, draft: Draft, engagement: Engagement) -> None:
        unit, rules, phase = engagement.unit, engagement.rules, draft.battle.turn.phase
        if unit.id not in draft.battle.turn.active:
            rules_of(draft.battle).rounds.activate(draft, unit)
        if rules.phases and phase not in map(str.casefold, rules.phases):
            draft.refuse(
                "phases", f"{unit.name} can {self.verb} only in the {listed(rules.phases, 'or')} phase"
            )
        action = f"{phase}: {rules.action or self.verb}"
        if action in round_of(unit).attacked:
            draft.refuse(RULE, phrase("{} <has> already made <its> attack in this phase", unit))
        draft.remember(unit, attacked={action: 1})

    def _is_covered(self, battle: Battle, target: Unit) -> bool:
        return sighting.is_in_cover(battle, target) if self.cover is None else self.cover

    def _distances(self, draft: Draft, engagement: Engagement, notes: list[str]) -> dict[str, float]:
        """Each attacking figure's distance to the target, by the figure's id."""
        battle, unit, target = draft.battle, engagement.unit, engagement.target
        if (self.figures or 0) > len(unit.living):
            raise NotUnderstood(
                phrase("figures={} is more than the {} that {} <has>.", self.figures, len(unit.living), unit)
            )
        typed = {figure.id: self.range or 0 for figure in unit.living[: self.figures]}
        if self.range is not None or not positions.are_placed(unit, target):
            if self.range is None and not self.hits and isinstance(self, RangedAttack):
                raise positions.unmeasured("range", unit, target)
            return typed
        seen = sighting.ranges_in_sight(battle, unit, target)
        if not seen:
            draft.refuse(RULE, f"No figure of {unit.name} can see {target.name}")
            seen = sighting.ranges(battle, unit, target)
        if engagement.is_melee:  # a unit fights as a whole, once any of it is in reach
            seen = dict.fromkeys((figure.id for figure in unit.living), min(seen.values()))
        nearest = dict(sorted(seen.items(), key=lambda each: each[1])[: self.figures])
        notes.append(
            f"Range {inches_range(list(nearest.values()))}{', in cover' if engagement.cover else ''}"
            + cite("map")
        )
        return nearest

    def _why_none(self, engagement: Engagement, inches: float, fired: Volley) -> str:
        unit, what = engagement.unit, self.weapon or f"weapon to {self.verb} with"
        if fired.lacks:
            return f"{unit.name} can't {self.verb}, as {fired.lacks[0]}"
        point_blank = dict.fromkeys((each.id for each in unit.living), 0)
        reaches = (
            engagement.reach(figure, weapon)
            for figure in unit.living
            for weapon in engagement.weapons(figure)
        )
        if any(reaches) and volley(engagement, point_blank, Picks(self.weapon, self.mode)).batches:
            return phrase("{} <is> out of {}'s range, at {}", engagement.target, unit.name, as_inches(inches))
        return phrase("{} <has> no {}", unit, what)

    def _hits(self, draft: Draft, batches: Sequence[Batch]) -> list[int] | None:
        """The typed hits of each batch, if any. A single number is shared out among the weapons in their order."""
        if not self.hits:
            return None
        most, hits = list(map(most_dice, batches)), list(self.hits)
        if len(hits) == 1:
            left, hits = hits[0], []
            for dice in most[:-1]:
                hits.append(min(left, dice))
                left -= hits[-1]
            hits.append(left)
        if len(hits) != len(batches):
            raise NotUnderstood(
                f"hits takes one number, or one for each of {listed(each.name for each in batches)}."
            )
        if any(count > dice for count, dice in zip(hits, most, strict=True)):
            draft.refuse(RULE, f"There can't be {sum(hits):,} hits from {counted(sum(most), 'die', 'dice')}")
        return hits


class RangedAttack(Attack, frozen=True):
    """A declared attack that can't be worked out without its range."""

    range: Annotated[
        float | None, Key(DISTANCE, "The distance in inches.", measured=True, counts_as=MEASUREMENT)
    ] = None


def most_dice(batch: Batch) -> int:
    return batch.dice.most * batch.weapons


def attack_commands(battle: Battle) -> Sequence[type[Attack]]:
    return _commands(options.GAME.of(battle))


@lru_cache(maxsize=16)
def _commands(game: str) -> Sequence[type[Attack]]:
    commands, keys = [], dict(_KEYS)
    for verb, rules in decoded(game).attacks.items():
        about = (
            rules.text or f"{verb.capitalize()}, by rolling to {listed(roll.name for roll in rules.rolls)}."
        )
        kind = rules.kind_of_weapons(verb)
        namespace: dict[str, object] = {
            "verb": verb,
            "key": keys.pop(kind if kind in _KEYS else "ranged", ""),
            "__doc__": about,
        }
        namespace["is_melee"] = kind == "melee"
        base = RangedAttack if rules.range and kind != "melee" else Attack
        commands.append(defstruct(verb.title(), [], bases=(base,), namespace=namespace, frozen=True))
    return cast("list[type[Attack]]", commands)


def _counters(draft: Draft, plan: AttackPlan, name: str) -> int:
    """How many of that counter the target gains: the most that any of the weapons gives."""
    amounts = [amount for batch in plan.batches for key, amount in batch.counters if key == name]
    if not amounts:
        return 0
    most = max(amounts, key=lambda amount: amount.mean)
    return roll_amount(draft, plan.engagement.unit.side, name, most, 1)[0][0]


def _in_brief(plan: AttackPlan) -> tuple[Row, ...]:
    """What a player should know before rolling, short enough for a form, which has no room for the notes."""
    assumed = listed(dict.fromkeys(each for batch in plan.batches for each in batch.assumed))
    parts = {"Assumed": assumed, "Other modes": listed(plan.other_modes)}
    text = "; ".join(f"{heading}: {words}" for heading, words in parts.items() if words)
    return (Row("", text, "warn"),) if text else ()


def _group(batch: Batch) -> Group:
    first, mean = batch.steps[0], round(batch.dice.mean * batch.weapons)
    return Group(batch.name, mean, first.needs, attack_odds.chance_to_go_on(first), first.modifiers)


def _in_words(batch: Batch) -> str:
    later = (joined(", ", [step.words, *map(str, step.modifiers)]) for step in batch.steps[1:])
    damage = f"damage {batch.damage}" + (f" less {batch.reduction}" if batch.reduction else "")
    abilities = f", with {listed(batch.abilities)}" if batch.abilities else ""
    return (
        f"{batch.weapons} × {batch.name}: " + joined("; ", (batch.steps[0].words, *later, damage)) + abilities
    )
