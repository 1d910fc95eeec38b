"""The `blast` command: grenades, missiles and other area attacks."""

from collections.abc import Collection, Sequence
from math import inf
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from rules.forces.ability import Ability, Rated, name_and_number
from rules.games.swm_mass import acting, powers
from rules.games.swm_mass.attacks import aiming, arguments, line_of_fire, look_out, measurements, saves
from rules.games.swm_mass.attacks.blast_area import BlastThrow, best_throw
from rules.games.swm_mass.attacks.engagement import may_attack
from rules.games.swm_mass.attacks.forecast import morale_chance, morale_note
from rules.games.swm_mass.attacks.saves import Guard, Saved, chance_of
from rules.games.swm_mass.attacks.weapons import Arms, has_the_area_save, push
from rules.games.swm_mass.cards import Card, card_of, first_to_fall
from rules.games.swm_mass.conditions import Situation
from rules.games.swm_mass.cover import HEADCOUNT, headcount, stealth_inches, stealthy_in_cover
from rules.games.swm_mass.force_points import Rerolls
from rules.games.swm_mass.options import AREA_SAVE
from rules.games.swm_mass.specials import is_weapon
from rules.geometry import positions
from rules.geometry.terrain import COVER, ground_of
from rules.language.command import MEASUREMENT, PLAY, RESULT, Key, PlayCommand
from rules.language.kinds import DICE, DISTANCE, FIGURE, TARGET_FIGURE, Actor, Target, number, several
from rules.parts.abilities import title
from rules.parts.harm import Harm, harm, likely_losses, living_members
from rules.state.battle import Battle, Figure, Unit
from rules.state.dice import source
from rules.state.draft import Draft
from rules.state.errors import NotUnderstood
from rules.state.house_rules import house_notes
from rules.state.odds import Odds, RollNeeded, spread_of, successes
from rules.state.phrases import counted, joined, listed, percent
from rules.state.wording import cite, phrase

# An area attack that the card lacks, whose damage is typed.
_IMPROVISED: Rated = Ability(special=("area",))
_FACTS = frozenset(["no-lightsaber"])


class Caught(NamedTuple):
    """One unit's figures under the blast."""

    unit: Unit
    figures: list[Figure]


class BlastPlan(NamedTuple):
    actor: acting.Actor
    thrower: Figure
    weapon: Rated  # with the name that the log gives it, and the damage that it does
    caught: list[Caught]  # the target first
    rerolling: frozenset[str]
    notes: tuple[str, ...]

    @property
    def target(self) -> Unit:
        return self.caught[0].unit

    @property
    def figures(self) -> list[Figure]:
        return [figure for group in self.caught for figure in group.figures]

    def damage_to(self, card: Card) -> int:
        return max(self.weapon.blast - card.damage_reduction, 0)

    def guards(self, battle: Battle, figure: Figure, *, has_failed: bool) -> list[Guard]:
        """A figure's save against the weapon, unless it `has_failed` that on the table, and then its free ones."""
        dodge = saves.resistance(self.weapon, None)
        own = saves.own_guards(Situation(battle, battle.find(figure.id)[0], figure, _FACTS))
        return [
            dodge._replace(needs=saves.NEVER) if has_failed else dodge,
            *(each for each in own if not each.power),
        ]


class BlastResult(NamedTuple):
    saved: dict[str, Saved]  # by figure, for all but those who saved on the table
    harms: list[Harm]


class Blast(PlayCommand[BlastPlan, BlastResult], frozen=True):
    """Use one figure's Grenades, Missiles, or another weapon or power that rolls no attack die.

    Its squad mates may follow with their own attacks.
    """

    example = "blast sappers anvil caught=4 range=5"
    owner_only = ("look_out", "reroll")
    key = "g"

    unit: Actor
    target: Target
    caught: Annotated[
        int | None,
        Key(
            HEADCOUNT,
            "The most figures that it can catch, the cheapest first; left out, one.",
            label="Figures caught",
            counts_as=MEASUREMENT,
        ),
    ] = None
    figures: Annotated[
        tuple[str, ...],
        Key(
            several(TARGET_FIGURE),
            "The figures caught, by name.",
            label="Figures by name",
            counts_as=MEASUREMENT,
        ),
    ] = ()
    hits: Annotated[
        int | None,
        Key(number(0), "How many failed their saves on the table.", label="Failed saves", counts_as=RESULT),
    ] = None
    dice: Annotated[
        tuple[int, ...],
        Key(DICE, "A d20 save for each figure caught, in order, the target's first.", counts_as=RESULT),
    ] = ()
    look_out: Annotated[
        tuple[str, ...],
        Key(
            several(TARGET_FIGURE),
            "An officer or unique who swaps out, or the squad mate who swaps in.",
            label="Look out, sir",
            counts_as=PLAY,
        ),
    ] = ()
    range: Annotated[
        float | None, Key(DISTANCE, "The distance in inches; left out, within reach.", counts_as=MEASUREMENT)
    ] = None
    by: Annotated[
        str | None,
        Key(FIGURE, "Whose attack it is; left out, the first who can.", label="Thrown by", counts_as=PLAY),
    ] = None
    moved: arguments.Moved = False
    closest: arguments.Closest = None
    adjacent: arguments.Adjacent = None
    damage: Annotated[
        int | None, Key(number(0), "Its damage, for an attack that the card lacks.", label="Damage per hit")
    ] = None
    reroll: arguments.Reroll = ()
    use: Annotated[
        str,
        Key(
            powers.kind(is_weapon),
            "The weapon or power; left out, its strongest free one.",
            label="Weapon",
            counts_as=PLAY,
        ),
    ] = ""
    cover: Annotated[
        int | None,
        Key(
            HEADCOUNT,
            "The target's figures that stand in cover, or `all`. It matters only for Stealth.",
            label="In cover",
            counts_as=MEASUREMENT,
        ),
    ] = None

    def plan(self, draft: Draft) -> BlastPlan:
        actor = acting.begin_attack(draft, self.unit, "attack", moved=self.moved)
        target = draft.enemy_of(actor.host, self.target, "one-target")
        arguments.keep_to_one_target(draft, actor, target)
        is_adjacent = arguments.keep_to_adjacent(draft, actor, target, self.adjacent)
        figures = actor.figures_among([self.by]) if self.by else actor.figures
        arms = Arms(draft, actor, figures, target, self.use, improvised=self.damage is not None)
        ready = may_attack(draft, arms.ready(figures), target, [])
        if not is_adjacent:
            ready = self._may_aim(draft, actor, ready, target)
        throw = self._throw(draft, actor.host, ready, target, arms)
        carried = arms.best(throw.thrower, throw.inches)
        weapon = self._weapon_as_logged(draft.battle.name_of(throw.thrower), carried)
        caught, notes = self._all_caught(draft, target, throw, weapon)
        if has_the_area_save(carried):
            weapon = replace(weapon, resisted=AREA_SAVE.of(draft.battle))
            notes = (*notes, *house_notes(draft.battle, "The save is {}+", AREA_SAVE))
        self._look_out(draft, caught)
        caught = [Caught(unit, arms.affected(throw.thrower, weapon, under)) for unit, under in caught]
        if not powers.pay(draft, throw.thrower, weapon, target):
            caught = [Caught(target, [])]
        saving = [figure.id for group in caught for figure in group.figures]
        rerolling = arguments.rerollers(draft, self.reroll, saving)
        return BlastPlan(actor, throw.thrower, weapon, caught, rerolling, notes)

    def resolve(self, draft: Draft, plan: BlastPlan) -> BlastResult:
        if "keeps-its-attack" not in plan.weapon.special:
            acting.use_attacks(draft, plan.actor, [plan.thrower])
        battle, attacker = draft.battle, plan.actor.unit
        rerolls, saved, harms = Rerolls(draft, plan.rerolling), {}, []
        for figure in plan.figures[: self.hits]:
            guards = plan.guards(battle, figure, has_failed=self.hits is not None)
            saved[figure.id] = saves.roll(
                rerolls, figure, guards, plan.damage_to(card_of(battle, figure)), figure.hp
            )
        for unit, figures in plan.caught:
            failed = [each for each in figures if each.id in saved and not saved[each.id].stopped_by]
            if failed and plan.weapon.blast:
                credit = (
                    None if draft.battle.are_friends(unit.side, attacker.side) else attacker.id
                )  # friends are nobody's kills
                losses = {figure.id: saved[figure.id].damage for figure in failed}
                harms.append(harm(draft, draft.battle.units[unit.id], losses, credit))
            if ailments := [(each, word) for each in failed for word in saved[each.id].ailments]:
                saves.afflict(draft, unit, ailments)
            if failed and "pushes" in plan.weapon.special:
                push(draft, plan.thrower, unit, plan.weapon.number or 0)
        return BlastResult(saved, harms)

    def narrate(self, draft: Draft, plan: BlastPlan, result: BlastResult) -> None:
        name_of, attacker, target, weapon = draft.battle.name_of, plan.actor.unit, plan.target, plan.weapon
        saving = f"saves on {weapon.resisted}+" if weapon.resisted else "no save"
        details = [
            f"{name_of(plan.thrower)} {plan.thrower.id}: {weapon.name}, {saving}" + cite("area"),
            *plan.notes,
        ]
        details += (
            f"{name_of(each)} {each.id} {_fate(weapon, result.saved.get(each.id))}" for each in plan.figures
        )
        failed = sum(not each.stopped_by for each in result.saved.values())
        text = f"{failed} of {len(plan.figures)} fail to save" + source(draft.dice.rolled)
        text = text if weapon.resisted and plan.figures else f"{failed} caught"
        text += joined("", (phrase("; {} {}", harmed.before, harmed) for harmed in result.harms))
        others = [group.unit.name for group in plan.caught[1:]]
        also = f", catching {listed(others)} too" if others else ""
        headline = phrase("{} <blasts> {} with {}{}: {}", attacker, target, weapon.name, also, text)
        units = dict.fromkeys((attacker.id, *(group.unit.id for group in plan.caught)))
        draft.headline(headline, *units, tone="bad" if failed else "", details=details)

    def forecast(self, draft: Draft, plan: BlastPlan) -> Odds:
        battle, weapon, (target, *others) = draft.battle, plan.weapon, plan.caught
        saved = chance_of(weapon.resisted) if weapon.resisted else 0
        spread, damage = self._losses(battle, plan, target)
        notes = [f"{battle.name_of(plan.thrower)} uses {weapon.name}" + cite("area"), *plan.notes]
        warnings = []
        if (
            weapon.blast
            and target.figures
            and not any(plan.damage_to(card_of(battle, each)) for each in target.figures)
        ):
            warnings.append(
                phrase("Nothing can get through {}<'s> Damage Reduction", target.unit)
                + cite("damage-reduction")
            )
        for group in others:
            losses = likely_losses(group.unit, *self._losses(battle, plan, group))
            text = phrase("It also catches {} of {}: {}", len(group.figures), group.unit, losses)
            (warnings if battle.are_friends(group.unit.side, plan.actor.unit.side) else notes).append(
                text + cite("area")
            )
        saving = f"saving on {weapon.resisted}+ ({percent(saved)})" if saved else "with no save"
        tests = morale_chance(battle, target.unit, spread)
        effect = likely_losses(target.unit, spread, damage) if weapon.blast else "it does no damage"
        dice = len(plan.figures) if self.hits is None and saved else 0
        return Odds(
            summary=f"{len(target.figures)} caught, {saving}: {effect}",
            dice=dice,
            rolls=(RollNeeded(dice, 20, f"{weapon.resisted}+", "to save"),) if dice else (),
            needs=weapon.resisted or None,
            chance=1 - saved,
            spread=spread,
            damage=damage,
            test_chances=tests,
            notes=(*notes, *morale_note(battle, tests)),
            warnings=tuple(warnings),
        )

    def by_the_map(self, battle: Battle) -> dict[str, str]:
        found = measurements.of_attack(battle, self.unit, self.target)
        if found:
            untyped = Blast(self.unit, self.target, by=self.by, damage=self.damage, use=self.use)
            caught = str(len(untyped.plan(Draft.idle(battle, overruled=True)).caught[0].figures))
            in_cover = ground_of(battle).standing_in(
                COVER, positions.standing(battle, battle.units[self.target])
            )
            found |= {"cover": str(len(in_cover)), "caught": caught, "figures": f"{caught} caught"}
        return found

    def _losses(self, battle: Battle, plan: BlastPlan, group: Caught) -> tuple[tuple[float, ...], float]:
        """The chance of each number of the caught figures falling, and the damage to expect."""
        falls, damage = [0.0] * len(group.figures), 0.0
        for place, figure in enumerate(group.figures[: self.hits]):
            card = card_of(battle, figure)
            guards = plan.guards(battle, figure, has_failed=self.hits is not None)
            rerolls, mettle = figure.id in plan.rerolling, card.rating("mettle")
            chances = saves.chances(guards, plan.damage_to(card), figure.hp, rerolls=rerolls, mettle=mettle)
            for (lost, _), chance in chances.items():
                damage += chance * min(lost or 0, figure.hp)
                falls[place] += chance if (lost or 0) >= figure.hp else 0
        return spread_of(successes(falls), int), damage

    def _throw(self, draft: Draft, unit: Unit, ready: list[Figure], target: Unit, arms: Arms) -> BlastThrow:
        """Who throws, and how far. Like a shooter, he must be in the two facing ranks and see a figure to aim at."""
        battle, covered = draft.battle, headcount(self.cover or 0, "cover", target.name, len(target.living))
        stealthy = stealthy_in_cover(battle, first_to_fall(battle, target), covered, inf)
        if positions.are_placed(unit, target):
            line = line_of_fire.LineOfFire(battle, unit, target, self.range)
            if self.cover is not None:
                line.hide({figure.id for figure in stealthy})
            return best_throw(draft, line, ready, self.range, arms.reach)
        if len(stealthy) == len(target.living):
            ready = self._past_stealth(draft, unit, ready, target, max(map(arms.reach, ready)))
        return BlastThrow(
            next((each for each in ready if arms.reach(each) >= (self.range or 0)), ready[0]), self.range
        )

    def _past_stealth(
        self, draft: Draft, unit: Unit, ready: list[Figure], target: Unit, reach: float
    ) -> list[Figure]:
        """The figures that can aim, with no map, at a target that is all in cover with Stealth."""
        near = stealth_inches(draft.battle, target.living)
        if (reach if self.range is None else self.range) <= near:
            return ready
        finders = [figure for figure in ready if card_of(draft.battle, figure).has("finds-hidden")]
        if not finders:
            reason = f"{unit.name} can't see {target.name}, with Stealth in cover over {near}\" away"
            draft.refuse("terrain", reason, "give `range=` if it is nearer" if self.range is None else "")
        return finders or ready

    def _may_aim(self, draft: Draft, actor: acting.Actor, ready: list[Figure], target: Unit) -> list[Figure]:
        """The figures that `small-target` lets throw. With no map to say otherwise, the target is the closest."""
        battle, unit = draft.battle, actor.host
        if self.closest or not aiming.is_too_small(battle, target, unit):
            return ready
        may_be_closest = not positions.are_placed(unit, target) or line_of_fire.is_closest_enemy(
            battle, unit, target
        )
        if self.closest is None and may_be_closest:
            return ready
        marksmen = [figure for figure in ready if aiming.is_marksman(card_of(battle, figure))]
        if not marksmen:
            reason = f"{aiming.too_small(battle, target)} for {actor.unit.name} to blast"
            draft.refuse("small-target", reason, "it is not the closest enemy")
        return marksmen or ready

    def _look_out(self, draft: Draft, caught: list[Caught]) -> None:
        """Makes the Look out, Sir swaps that were typed, and offers swaps to each unit that has none typed."""
        other_units = {figure.id: unit.id for unit, _ in caught[1:] for figure in unit.living}
        for unit, figures in caught:
            named = [key for key in self.look_out if other_units.get(key, self.target) == unit.id]
            if named:
                look_out.swap_named(draft, unit, figures, named)
            elif self.hits is None:
                look_out.offer_swaps(draft, unit, figures)

    def _weapon_as_logged(self, thrower: str, weapon: Rated | None) -> Rated:
        """The weapon with any typed damage, and with the name that the log gives it."""
        if weapon is None:
            return replace(_IMPROVISED, name=f"an area attack for {self.damage}", blast=self.damage or 0)
        name, damage = name_and_number(weapon.name)[0], weapon.blast if self.damage is None else self.damage
        if self.damage is None and not (damage or saves.resistance(weapon, None).ailments):
            raise NotUnderstood(f"{thrower}'s {name} have no number on the card; give damage=N.")
        is_its_number = weapon.number == weapon.blast and (damage or self.damage is not None)
        named = replace(weapon, name=f"{name.title()} {damage}") if is_its_number else weapon
        return replace(weapon, name=title(named), blast=damage, house=False)

    def _all_caught(
        self, draft: Draft, target: Unit, throw: BlastThrow, weapon: Rated
    ) -> tuple[list[Caught], tuple[str, ...]]:
        """The figures under the blast, the target's first, and the notes on how they were found."""
        most = (weapon.catches or None) if "area" in weapon.special else 1
        own = self._caught(draft, target, throw.caught if "area" in weapon.special else throw.exposed)
        if most and len(own) > most and (self.caught or self.figures or self.hits):
            draft.refuse("area", f"{weapon.name} catches {counted(most, 'figure')} at most")
            most = len(own)
        caught, notes = [Caught(target, own[:most])], throw.notes if most != 1 else ()
        bystanders = throw.bystanders[: max(most - len(own), 0) if most else None]
        others = _by_unit(draft.battle, bystanders)
        if self.caught is None and self.hits is None and not self.figures:
            caught += others
        elif others:  # what was typed speaks only for the target
            text = f"Also under it, to record with `damage`: {listed(bystanders)}"
            draft.log(text, *(group.unit.id for group in others), tone="warn")
            notes += (text,)
        return caught, notes

    def _caught(self, draft: Draft, target: Unit, under: Collection[str]) -> list[Figure]:
        """The target's figures that the blast catches. `under` are those that the map finds it best to catch."""
        named = living_members(target, list(dict.fromkeys(self.figures)), "figures")
        default = len(named) or max(len(under), self.hits or 1)
        wanted = default if self.caught is None else self.caught
        count = headcount(wanted, "caught", target.name, len(target.living))
        if count < (least := max(len(named), self.hits or 0, 1)):
            raise NotUnderstood(
                f"caught={count} is too few; for the rest of this it must be {least} or more."
            )
        others = [figure for figure in first_to_fall(draft.battle, target) if figure not in named]
        return [*named, *sorted(others, key=lambda figure: figure.id not in under)][:count]


def _by_unit(battle: Battle, ids: Sequence[str]) -> list[Caught]:
    groups: dict[str, Caught] = {}
    for unit, figure in map(battle.find, ids):
        groups.setdefault(unit.id, Caught(unit, [])).figures.append(figure)
    return list(groups.values())


def _fate(weapon: Rated, saved: Saved | None) -> str:
    if saved is None:
        return "rolls on the table: saved"
    rolls = list(saved.rolls)
    dodged = bool(rolls) and rolls[0][0].name == title(weapon) and rolls[0][0].stops is None
    words = [
        f"rolls {rolls.pop(0)[1]}" if dodged else "rolls on the table" if weapon.resisted else "is caught"
    ]
    words += (saves.in_words(*each) for each in rolls)
    return ": ".join([*words, "saved" if saved.stopped_by else f"{saved.damage} damage"])
