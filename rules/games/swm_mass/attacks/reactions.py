"""Blows that are struck in the enemy's turn, and the riposte, which is one."""

from collections.abc import Sequence

from rules.games.swm_mass import force_points
from rules.games.swm_mass.acting import Actor
from rules.games.swm_mass.attacks.engagement import Engagement, is_held_back
from rules.games.swm_mass.attacks.narration import narrate_volley
from rules.games.swm_mass.attacks.resolution import Resolution, VolleyResult
from rules.games.swm_mass.attacks.victims import Victims
from rules.games.swm_mass.attacks.volley import Volley, figures_attacks
from rules.games.swm_mass.cards import card_of
from rules.games.swm_mass.commanders import commanders_of
from rules.geometry import positions
from rules.geometry.distances import ADJACENT, gap
from rules.state.battle import FLEEING, Battle, Figure, Unit
from rules.state.draft import Draft


def may_react(battle: Battle, unit: Unit, figure: Figure, target: Unit) -> bool:
    """Whether nothing that would stop an attack in the figure's own turn stops this one."""
    is_able = figure.alive and figure.hp >= card_of(battle, figure).rating("fragile")
    return is_able and FLEEING not in unit.states and not is_held_back(battle, figure, target)


def free_blows(
    draft: Draft,
    unit: Unit,
    figures: list[Figure],
    target: Unit,
    exposed: Sequence[Figure],
    *,
    picked: Figure | None = None,
    facts: Sequence[str] = (),
) -> Volley:
    """One blow in melee by each of the figures, which uses up nobody's attack."""
    battle, actor = draft.battle, Actor(unit, figures, unit)
    plain = figures_attacks(battle, figures, commanders_of(draft, unit, None), None, 0)
    guards = commanders_of(draft, target, None, defending=True)
    engagement = Engagement(battle, actor, target, guards, plain, frozenset(facts), is_single=True)
    attacks = [each for attack in plain for each in engagement.attacks(attack, ranged=False, picked=picked)]
    return Volley(actor, target, attacks, figures, Victims(battle, exposed), [], is_free=True)


def strike(draft: Draft, volley: Volley, verb: str) -> None:
    narrate_volley(draft, verb, volley, Resolution(draft, volley).run(), aside=True)


def offer_ripostes(draft: Draft, resolved: VolleyResult) -> None:
    """Offers a riposte to each survivor who was hit in melee, against the first figure that hit it."""
    landings = (each for each in reversed(resolved.landings) if not each.hit.attack.blow.ranged)
    struck = {each.victim.id: each.hit.attack.figure for each in landings if each.victim}
    for victim_id, attacker_id in struck.items():
        battle = draft.battle
        (unit, victim), (enemy, attacker) = battle.find(victim_id), battle.find(attacker_id)
        power = card_of(battle, victim).power_with("ripostes")
        if not (power and attacker.alive and may_react(battle, unit, victim, enemy)):
            continue
        text = f"{battle.name_of(victim)} has been hit by {battle.name_of(attacker)}. Strike back?"
        if not _is_outreached(battle, victim, attacker) and force_points.offer_power(
            draft, victim, power, text
        ):
            strike(
                draft, free_blows(draft, unit, [victim], enemy, [attacker], picked=attacker), "ripostes at"
            )


def _is_outreached(battle: Battle, victim: Figure, attacker: Figure) -> bool:
    """Whether the map shows that Melee Reach let the attacker strike from beyond the victim's own."""
    if not (victim.at and attacker.at and card_of(battle, attacker).rating("reach")):
        return False
    return gap(*positions.pieces(battle, [victim, attacker])) > (
        card_of(battle, victim).rating("reach") or ADJACENT
    )
