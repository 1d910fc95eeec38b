"""The `flee` command, and the run that a fleeing squad makes by itself when it activates on a map."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules.games.swm_mass.acting import act
from rules.games.swm_mass.attacks import opportunity
from rules.games.swm_mass.cards import is_squad
from rules.games.swm_mass.flight import Run, can_trace, full_speed, trace
from rules.games.swm_mass.options import MORALE
from rules.games.swm_mass.this_round import figure_round, round_of
from rules.geometry import positions
from rules.geometry.distances import (
    as_inches,
    tidy,
)
from rules.language.command import MEASUREMENT, Flag, Key, PlayCommand, Word
from rules.language.kinds import FRIEND, or_none, several, units_where
from rules.parts import crowding, moving
from rules.parts.commands import turn
from rules.parts.harm import harm
from rules.state.battle import FLED, FLEEING, Battle, Unit
from rules.state.draft import Draft
from rules.state.errors import NotUnderstood
from rules.state.events import HpSet, StateSet
from rules.state.phrases import counted
from rules.state.values import as_typed
from rules.state.wording import cite, named, phrase
from rules.turns.due import is_due


class FleePlan(NamedTuple):
    unit: Unit
    run: Run | None  # as the map has it
    through: Sequence[str]
    caught: bool
    off: bool
    amends: bool = False  # it has run already, as it activated


class Flee(PlayCommand[FleePlan, None], frozen=True):
    """Run a fleeing squad towards its starting zone.

    On a map with its zone, it runs as it activates, and a `flee` straight afterwards only amends how that ended.
    """

    example = "flee gold"
    key = "F"

    unit: Annotated[str, Word(units_where(lambda battle, unit: FLEEING in unit.states), "The fleeing squad.")]
    through: Annotated[
        tuple[str, ...] | None,
        Key(
            or_none(several(FRIEND), ()),
            'The friendly squads that it passes within 1" of.',
            label="Runs through",
            counts_as=MEASUREMENT,
        ),
    ] = None
    caught: Annotated[
        bool | None,
        Flag(
            "It must end in contact with an enemy, and is destroyed.",
            label="Caught by an enemy",
            counts_as=MEASUREMENT,
        ),
    ] = None
    off: Annotated[
        bool | None, Flag("It leaves the table.", label="Off the table", counts_as=MEASUREMENT)
    ] = None

    def plan(self, draft: Draft) -> FleePlan:
        if self.caught and self.off:
            raise NotUnderstood("A squad can't be both `caught` and `off` the table.")
        if may_amend(draft.battle, draft.battle.units[self.unit]):
            return self._as_typed(_already_run(draft.battle.units[self.unit]))
        unit = draft.unit_in_play(self.unit)
        if FLEEING not in unit.states:
            draft.refuse(
                "fleeing", phrase("{} <is> not fleeing", unit), "only a squad that has failed morale runs"
            )
        act(draft, unit)
        if round_of(unit).ran:
            draft.refuse("fleeing", phrase("{} <has> already run this round", unit))
        if can_trace(draft.battle, unit):
            return self._as_typed(_traced(draft.battle, unit))
        return FleePlan(unit, None, self.through or (), bool(self.caught), bool(self.off))

    def resolve(self, draft: Draft, plan: FleePlan) -> None:
        if plan.amends:
            _amend(draft, plan)
        else:
            _run(draft, plan)

    def narrate(self, draft: Draft, plan: FleePlan, result: None) -> None:
        unit = plan.unit
        if plan.amends and self.through is None and self.caught is None and self.off is None:
            draft.headline(phrase("{} <has> made <its> run, as <it> activated", unit), tone="quiet")
        elif plan.amends:
            draft.headline(phrase("{}<'s> run is amended: <it> {}", unit, _outcome(draft.battle, plan)))
        else:
            draft.headline(phrase("{} {}", unit, _outcome(draft.battle, plan)), tone="bad")
            if positions.is_placed(unit) and not (plan.run or plan.caught or plan.off):
                text = phrase("Its side has no zone on the map, so place {} where it ends", unit)
                draft.log(text + cite("map"), tone="warn")

    def by_the_map(self, battle: Battle) -> dict[str, str]:
        unit = battle.units[self.unit]
        if not (may_amend(battle, unit) or can_trace(battle, unit)):
            return {}
        found = _already_run(unit) if may_amend(battle, unit) else _traced(battle, unit)
        return {
            "through": counted(len(found.through), "squad"),
            "caught": "yes" if found.caught else "no",
            "off": "yes" if found.off else "no",
        }

    def _as_typed(self, found: FleePlan) -> FleePlan:
        """The flight that the map found, overridden by whatever was typed."""
        caught = (found.caught and not self.off) if self.caught is None else self.caught
        off = (found.off and not caught) if self.off is None else self.off
        through = found.through if self.through is None else self.through
        return found._replace(through=through, caught=caught, off=off)


class Activate(turn.Activate, frozen=True):
    """Give a unit its turn.

    Any action by a unit that may activate does this too. On a map, a fleeing squad runs at once.
    """

    example = "activate anvil"

    def decide(self, draft: Draft) -> None:
        super().decide(draft)
        run_if_it_must(draft, self.unit)

    def check(self, draft: Draft) -> None:
        super().decide(draft)


def _must_run_now(battle: Battle, unit: Unit) -> bool:
    """Whether the unit is in a flight's activation, has yet to run, and the map can say where it goes."""
    is_fleeing = FLEEING in unit.states and unit.id in battle.turn.active and not round_of(unit).ran
    return is_fleeing and can_trace(battle, unit) and not is_due(battle, "morale", unit)


def run_if_it_must(draft: Draft, unit_id: str) -> None:
    """Makes the run that `flee` would, and remembers enough for a `flee` to amend it."""
    before, unit = draft.battle, draft.battle.units[unit_id]
    if not _must_run_now(before, unit):
        return
    plan = _traced(before, unit)
    draft.log(phrase("{} {}", unit, _outcome(before, plan)), tone="bad")
    _run(draft, plan)
    if draft.battle.units[unit_id].destroyed and not plan.caught:
        return  # cut down as it turned to run, which leaves nothing to amend
    shaken = {key: 1 for key in plan.through if not round_of(before.units[key]).panic}
    draft.remember(unit, ran_by_itself=True, shook=shaken)
    for figure in unit.living if plan.caught else ():
        draft.remember(figure, hp_when_caught=figure.hp)


def may_amend(battle: Battle, unit: Unit) -> bool:
    return round_of(unit).ran_by_itself and unit.id in battle.turn.active


def _traced(battle: Battle, unit: Unit) -> FleePlan:
    run = trace(battle, unit)
    squads = [key for key in run.passed if is_squad(battle, battle.units[key])]
    return FleePlan(unit, run, squads, run.caught, run.off and not run.caught)


def _already_run(unit: Unit) -> FleePlan:
    return FleePlan(unit, None, tuple(round_of(unit).shook), unit.destroyed, FLED in unit.states, amends=True)


def _run(draft: Draft, plan: FleePlan) -> None:
    unit, run = plan.unit, plan.run
    draft.remember(unit, ran=True)
    for friend in dict.fromkeys(plan.through):
        _spread_panic(draft, unit, draft.unit_in_play(friend))
    if run and not plan.caught:
        opportunity.take(
            draft, unit, opportunity.on_the_map(draft.battle, unit, {end.id: end.at for end in run.ends})
        )
    if run and not run.off:
        living = {figure.id for figure in draft.battle.units[unit.id].living}
        moving.put(draft, unit, {end.id: end.at for end in run.ends if end.id in living})
    if run and not (run.off or plan.off or plan.caught):
        for clash in crowding.clashes(draft.battle, unit, unit.living, [(end.at,) for end in run.ends]):
            crowding.warn(draft, named(unit), unit, clash)  # a flight can't be refused
    _meet_its_fate(draft, plan)


def _amend(draft: Draft, plan: FleePlan) -> None:
    unit, shaken = plan.unit, round_of(plan.unit).shook
    draft.remember(unit, ran_by_itself=False)
    for friend in (key for key in shaken if key not in plan.through):
        draft.remember(draft.battle.units[friend], panic=False)
    for friend in dict.fromkeys(key for key in plan.through if key not in shaken):
        _spread_panic(draft, unit, draft.unit_in_play(friend))
    if unit.destroyed and not plan.caught:
        had = {figure.id: figure_round(figure).hp_when_caught for figure in unit.figures}
        draft.emit(*(HpSet(key, hp, "correction") for key, hp in had.items() if hp))
    if FLED in unit.states and not plan.off:
        draft.emit(StateSet(unit.id, FLED, False), StateSet(unit.id, FLEEING, True))
    _meet_its_fate(draft, plan)


def _meet_its_fate(draft: Draft, plan: FleePlan) -> None:
    unit = draft.battle.units[plan.unit.id]
    if plan.caught and unit.in_play:
        harm(draft, unit, {figure.id: figure.hp for figure in unit.living}, None)
    elif plan.off and unit.in_play:
        draft.emit(StateSet(unit.id, FLEEING, False), StateSet(unit.id, FLED, True))


def _outcome(battle: Battle, plan: FleePlan) -> str:
    """The flight's outcome, in words that follow the squad's name."""
    run = plan.run
    if plan.caught:
        return phrase("<runs> into the enemy and <is> destroyed")
    if plan.off:
        return phrase("<flees> off the table")
    if plan.amends:
        return phrase("<is> still on the table")
    if run is None:
        return phrase("<runs> {} towards <its> starting zone", as_inches(full_speed(battle, plan.unit)))
    x, y = run.ends[0].at
    detour = " round blocking terrain" if run.roundabout else ""
    stuck = phrase(", and <finds> no way on") if run.walled else ""
    where = as_typed(tidy((round(x, 2), round(y, 2))))
    return phrase(
        "<runs> {}{} towards <its> starting zone, to {}{}", as_inches(run.inches), detour, where, stuck
    )


def _spread_panic(draft: Draft, runner: Unit, friend: Unit) -> None:
    battle = draft.battle
    if friend.id == runner.id:
        raise NotUnderstood(f"{runner.name} can't run through itself.")
    if not battle.are_friends(friend.side, runner.side):
        reason = f"{runner.name} can't pass through {friend.name}, an enemy"
        draft.refuse("fleeing", reason, "it bends round, or is `caught`")
    elif is_squad(battle, friend) and MORALE.of(battle):
        draft.remember(friend, panic=True)
        when = f"in round {battle.turn.round + 1}" if friend.activated else phrase("as <it> <activates>")
        text = phrase("{} <is> run past, and <tests> morale {}", friend, when) + cite("panic-spreads")
        draft.log(text, tone="warn")
    else:
        draft.log(phrase("{} <is> run past, and <takes> no test", friend), tone="quiet")
