"""The `blast` command: grenades, missiles and other area attacks."""

from collections.abc import Collection, Sequence
from itertools import islice
from math import inf
from typing import Annotated

from msgspec.structs import replace

from rules.forces.ability import Ability, Rated, name_and_number
from rules.games.swm_mass import acting, powers
from rules.games.swm_mass.attacks import (
    aiming,
    arguments,
    line_of_fire,
    look_out,
    measurements,
    saves,
    usable,
)
from rules.games.swm_mass.attacks.blast_area import BlastThrow, best_throw
from rules.games.swm_mass.attacks.blast_odds import blast_odds
from rules.games.swm_mass.attacks.blast_roll import BlastPlan, BlastResult, Caught, narrate_blasts, roll_blast
from rules.games.swm_mass.attacks.engagement import may_attack
from rules.games.swm_mass.attacks.weapons import Arms, has_the_area_save
from rules.games.swm_mass.cards import card_of, first_to_fall
from rules.games.swm_mass.cover import ALL, HEADCOUNT, headcount, stealth_inches, stealthy_in_cover
from rules.games.swm_mass.options import AREA_SAVE
from rules.games.swm_mass.specials import is_weapon
from rules.geometry import positions
from rules.geometry.terrain import COVER, ground_of
from rules.language.command import MEASUREMENT, PLAY, RESULT, Key, PlayCommand
from rules.language.kinds import (
    DICE,
    DISTANCE,
    FIGURE,
    TARGET_FIGURE,
    Actor,
    Target,
    has_several_figures,
    number,
    several,
)
from rules.parts.abilities import title
from rules.parts.harm import living_members
from rules.state.battle import Battle, Figure, Unit
from rules.state.draft import Draft
from rules.state.errors import Impossible, NotUnderstood, WarledgerError
from rules.state.events import Event, Logged
from rules.state.house_rules import house_notes
from rules.state.odds import Odds
from rules.state.phrases import counted, listed

# An area attack that the card lacks, whose damage is typed.
_IMPROVISED: Rated = Ability(special=("area",))


class Blast(PlayCommand[list[BlastPlan], list[BlastResult]], frozen=True):
    """Use Grenades, Missiles, or another weapon or power that rolls no attack die.

    It is one figure's attack, unless `throwers` says more. Its squad mates may follow with their own.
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
            "The most figures that each throw can catch, the cheapest first; left out, one.",
            label="Figures caught",
            counts_as=MEASUREMENT,
        ),
    ] = None
    throwers: Annotated[
        int,
        Key(
            HEADCOUNT,
            "How many figures throw the same weapon, one after another, or `all` that can; left out, one.",
            counts_as=PLAY,
            usable_if=usable.has_several_throwers,
            offered="all",
        ),
    ] = 1
    hits: Annotated[
        int | None,
        Key(
            number(0),
            "How many failed their saves on the table, in all.",
            label="Failed saves",
            counts_as=RESULT,
        ),
    ] = None
    dice: Annotated[
        tuple[int, ...],
        Key(
            DICE,
            "A d20 save for each figure caught, in order, the target's first, throw by throw.",
            counts_as=RESULT,
        ),
    ] = ()
    look_out: Annotated[
        tuple[str, ...],
        Key(
            several(TARGET_FIGURE),
            "An officer or unique who swaps out, or the squad mate who swaps in.",
            label="Look out, sir",
            counts_as=PLAY,
            rare=True,
            usable_if=usable.target_has_a_leader,
        ),
    ] = ()
    range: Annotated[
        float | None, Key(DISTANCE, "The distance in inches; left out, within reach.", counts_as=MEASUREMENT)
    ] = None
    use: Annotated[
        str,
        Key(
            powers.kind(is_weapon),
            "The weapon or power; left out, its strongest free one.",
            label="Weapon",
            counts_as=PLAY,
            usable_if=usable.has_a_choice_of_weapons,
        ),
    ] = ""
    by: Annotated[
        str | None,
        Key(
            FIGURE,
            "Whose attack it is; left out, the first who can.",
            label="Thrown by",
            counts_as=PLAY,
            rare=True,
            usable_if=has_several_figures,
        ),
    ] = None
    moved: arguments.Moved = False
    closest: arguments.Closest = None
    adjacent: arguments.Adjacent = None
    damage: Annotated[
        int | None,
        Key(number(0), "Its damage, for an attack that the card lacks.", label="Damage per hit", rare=True),
    ] = None
    reroll: arguments.Reroll = ()
    cover: Annotated[
        int | None,
        Key(
            HEADCOUNT,
            "The target's figures that stand in cover, or `all`. It matters only for Stealth.",
            label="In cover",
            counts_as=MEASUREMENT,
            usable_if=usable.target_has_stealth,
        ),
    ] = None
    figures: Annotated[
        tuple[str, ...],
        Key(
            several(TARGET_FIGURE),
            "The figures caught, by name.",
            label="Figures by name",
            counts_as=MEASUREMENT,
            rare=True,
        ),
    ] = ()

    def plan(self, draft: Draft) -> list[BlastPlan]:
        """Each throw, at the target as it stands. All but the first are planned again as their turn comes."""
        if self.throwers == 1:
            return [self._plan_throw(draft)]
        if self.throwers == 0:
            raise NotUnderstood("throwers: it takes 1 or more, or `all`.")
        if self.figures or self.look_out or self.reroll:
            raise NotUnderstood("figures=, look_out= and reroll= are for one throw, so give throwers=1.")
        # Whatever the table's result, each throw is first planned with no failed save.
        blank = replace(self, hits=None if self.hits is None else 0)
        first = blank._plan_throw(draft)
        mates = [] if self.by else [each for each in first.actor.figures if each.id != first.thrower.id]
        later = filter(None, (blank._following(draft, first, mate) for mate in mates))
        plans = [first, *islice(later, None if self.throwers == ALL else self.throwers - 1)]
        if len(plans) < self.throwers:
            able = counted(len(plans), "figure")
            reason = f"{first.actor.unit.name} has only {able} that can use {first.weapon.name} on {first.target.name}"
            raise Impossible("area", reason, "`throwers=all` takes all that can")
        return self._with_hits(draft.battle, plans) if self.hits else plans

    def resolve(self, draft: Draft, plans: list[BlastPlan]) -> list[BlastResult]:
        (first, *later), start = plans, len(draft.events)
        results = [roll_blast(draft, first, more_saves=self._sure_saves(draft.battle, plans))]
        owed = (first.hits or 0) - len(results[0].saved)  # failed saves that have found no figure yet
        for planned in later:
            owed += planned.hits or 0
            living = len(draft.battle.units[self.target].living)
            throw = replace(
                self,
                by=planned.thrower.id,
                caught=self.caught and min(self.caught, living),
                cover=self.cover and min(self.cover, living),
                hits=self.hits and min(owed, living, self._most_caught(first)),
            )
            # A thrower whom the losses have left with nobody in reach keeps his attack.
            if living and throw._following(draft, first, planned.thrower):
                set_aside = list(draft.set_aside)
                results.append(roll_blast(draft, throw._plan_throw(draft)))
                draft.set_aside = set_aside  # the first throw has logged them
                owed -= len(results[-1].saved)
        if (
            later and not draft.battle.units[self.target].in_play
        ):  # so an earlier throw's warning of a test is void
            draft.events[start:] = (each for each in draft.events[start:] if not _warns(each, self.target))
        elif later and owed > 0:
            text = f"No throw was left for {counted(owed, 'failed save')}; record the rest with `damage`"
            draft.log(text, self.target, tone="warn")
        return results

    def narrate(self, draft: Draft, plans: list[BlastPlan], results: list[BlastResult]) -> None:
        is_known = len(plans) == 1 or self.hits is None or self.caught is not None
        narrate_blasts(draft, results, caught_is_known=is_known)

    def forecast(self, draft: Draft, plans: list[BlastPlan]) -> Odds:
        return blast_odds(draft.battle, plans)

    def _following(self, draft: Draft, first: BlastPlan, mate: Figure) -> BlastPlan | None:
        """A squad mate's throw, if he can make one with the same weapon. The draft is left as it is."""
        try:
            plan = replace(self, by=mate.id)._plan_throw(
                Draft.idle(draft.battle, overruled=bool(draft.set_aside))
            )
        except WarledgerError:
            return None
        return plan if plan.weapon == first.weapon else None

    def _most_caught(self, plan: BlastPlan) -> int:
        """The most of the target's figures that one throw could catch."""
        most = plan.weapon.catches if "area" in plan.weapon.special else 1
        return min(limit for limit in (len(plan.target.living), most, self.caught or 0) if limit > 0)

    def _with_hits(self, battle: Battle, plans: list[BlastPlan]) -> list[BlastPlan]:
        """The throws, with the failed saves shared evenly among them."""
        hits, most = self.hits or 0, self._most_caught(plans[0])
        if hits > most * len(plans):
            throws = counted(len(plans), "throw")
            raise NotUnderstood(f"hits={hits} is too many for {throws} that can catch {most} each.")
        each, spare = divmod(hits, len(plans))
        return [_failed_by(battle, plan, each + (place < spare)) for place, plan in enumerate(plans)]

    def _sure_saves(self, battle: Battle, plans: list[BlastPlan]) -> int:
        """The saves that the later throws will call for, even if every save fells a figure."""
        first, living = plans[0], plans[0].target.living
        may_be_stopped = self.closest is False or self.cover or first.weapon.when or first.weapon.force
        if may_be_stopped or positions.is_placed(first.target) or not first.takes_a_die_each(battle, living):
            return 0
        return min(sum(len(plan.figures) for plan in plans), len(living)) - len(first.figures)

    def _plan_throw(self, draft: Draft) -> BlastPlan:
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
        return BlastPlan(actor, throw.thrower, weapon, caught, rerolling, notes, self.hits)

    def by_the_map(self, battle: Battle) -> dict[str, str]:
        found = measurements.of_attack(battle, self.unit, self.target)
        if found:
            untyped = Blast(self.unit, self.target, by=self.by, damage=self.damage, use=self.use)
            caught = str(len(untyped.plan(Draft.idle(battle, overruled=True))[0].caught[0].figures))
            in_cover = ground_of(battle).standing_in(
                COVER, positions.standing(battle, battle.units[self.target])
            )
            found |= {"cover": str(len(in_cover)), "caught": caught, "figures": f"{caught} caught"}
        return found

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


def _warns(event: Event, unit_id: str) -> bool:
    return isinstance(event, Logged) and event.tone == "warn" and event.units == (unit_id,)


def _failed_by(battle: Battle, plan: BlastPlan, hits: int) -> BlastPlan:
    """The throw with so many failed saves, which it catches enough figures for."""
    caught = plan.caught[0].figures
    others = [figure for figure in first_to_fall(battle, plan.target) if figure not in caught]
    affects_anyone = caught and not (plan.weapon.when or plan.weapon.force)
    figures = [*caught, *others][: max(hits, len(caught))] if affects_anyone else caught
    return plan._replace(hits=hits, caught=[Caught(plan.target, figures)])


def _by_unit(battle: Battle, ids: Sequence[str]) -> list[Caught]:
    groups: dict[str, Caught] = {}
    for unit, figure in map(battle.find, ids):
        groups.setdefault(unit.id, Caught(unit, [])).figures.append(figure)
    return list(groups.values())
