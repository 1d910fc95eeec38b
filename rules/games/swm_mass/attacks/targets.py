"""Ranks the enemy's units by what a unit's fire would do to each."""

from collections.abc import Callable
from contextlib import suppress

from rules.games.swm_mass import acting
from rules.games.swm_mass.acting import Actor, actor_of
from rules.games.swm_mass.attacks.aiming import Aim, aimed, victims
from rules.games.swm_mass.attacks.forecast import Forecaster
from rules.games.swm_mass.attacks.victims import Victims
from rules.games.swm_mass.attacks.volley import Attack, Declared, Volley, figures_attacks
from rules.games.swm_mass.cards import longest_range
from rules.games.swm_mass.commanders import commanders_of
from rules.geometry import positions
from rules.state.battle import Battle, Figure, Unit
from rules.state.draft import Draft
from rules.state.errors import WarledgerError
from rules.state.memo import keep_last
from rules.state.odds import Target

Planner = Callable[[Draft, str, str], Volley]  # works out a unit's plain shot at a target
_NEAREST = 8  # enemy units; working out more would hold up typing
_TARGETING = ("line-of-sight", "one-target", "small-target", "terrain", "two-ranks")


def rank(
    draft: Draft, actor: Actor, shooters: list[Figure], attacks: list[Attack], inches: float
) -> list[Target]:
    """Every enemy unit, the likeliest to suffer first, as if each were in the open at this range."""
    battle, ranked = draft.battle, []
    known: dict[object, tuple[float, float]] = {}  # an army has many units but few kinds of unit
    for unit in battle.enemies_of(actor.unit):
        kind = (
            len(unit.figures) > 1,
            unit.activated,
            *sorted((figure.profile, figure.hp) for figure in unit.living),
        )
        if kind not in known:
            aim = Aim(unit, inches, commanders_of(draft, unit), adjacent=None if inches else False)
            shots = aimed(battle, actor, attacks, aim)
            known[kind] = _expected_losses(victims(draft, shooters, aim), shots)
        ranked.append(Target(unit.id, *known[kind]))
    return sorted(ranked, key=_best_first)


@keep_last  # the form asks at every key
def prospects(battle: Battle, unit_id: str, plan: Planner) -> list[Target]:
    """A unit's targets as the map has them or, without one, at short range in the open."""
    unit = battle.units[unit_id]
    if unit.in_play and positions.is_placed(unit):
        return _on_map(battle, unit, plan)
    draft, actor = Draft.idle(battle), actor_of(battle, unit)
    shooters = acting.ready_shooters(battle, actor)
    attacks = figures_attacks(battle, shooters, commanders_of(draft, actor.host), None, 0)
    return rank(draft, actor, shooters, attacks, 0)


def _on_map(battle: Battle, unit: Unit, plan: Planner) -> list[Target]:
    ranked = []
    for key in positions.enemies_within(battle, unit, longest_range(battle), most=_NEAREST):
        draft = Draft.idle(battle, overruled=True)  # it may be planning for a turn to come
        with suppress(WarledgerError):
            volley = plan(draft, unit.id, key)
            if volley.attacks and not any(refusal.rule in _TARGETING for refusal in draft.set_aside):
                ranked.append(Target(key, *_expected_losses(volley.victims, volley.attacks)))
    return sorted(ranked, key=_best_first)


def _expected_losses(exposed: Victims, attacks: list[Attack]) -> tuple[float, float]:
    return Forecaster(exposed, Declared()).expectation(attacks, [attack.needs for attack in attacks])


def _best_first(target: Target) -> tuple[float, float]:
    return -round(target.expected_casualties, 9), -target.expected_damage
