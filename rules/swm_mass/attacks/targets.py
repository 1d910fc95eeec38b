"""Ranks the enemy's units by what a unit's fire would do to each."""

from collections.abc import Iterable

from rules.engine.battle import Battle, Figure
from rules.engine.dice import Dice
from rules.engine.display import Row
from rules.engine.draft import Draft
from rules.engine.odds import Target
from rules.swm_mass.actions import Actor, actor_of, hindrance
from rules.swm_mass.attacks.aiming import Sight, aimed, victims
from rules.swm_mass.attacks.forecast import Forecaster
from rules.swm_mass.attacks.orders import Declared
from rules.swm_mass.attacks.volley import Attack, figures_attacks
from rules.swm_mass.cards import card_of
from rules.swm_mass.commanders import commanders_of


def rank(
    draft: Draft, actor: Actor, shooters: list[Figure], attacks: list[Attack], inches: float
) -> list[Target]:
    """The best first, were each in the open at this range."""
    battle, ranked = draft.battle, []
    known: dict[object, tuple[float, float]] = {}  # an army has many units but few kinds of unit
    for unit in battle.in_play():
        if unit.side != actor.unit.side:
            kind = (len(unit.figures) > 1, *sorted((figure.profile, figure.hp) for figure in unit.living))
            if kind not in known:
                sight = Sight(unit, inches, commanders_of(draft, unit))
                shots = aimed(battle, actor, attacks, sight)
                forecaster = Forecaster(victims(draft, shooters, sight), Declared(None, frozenset()))
                known[kind] = forecaster.expectation(shots, [shot.needs for shot in shots])
            ranked.append(Target(unit.id, *known[kind]))
    return sorted(ranked, key=lambda target: (-round(target.expected_casualties, 9), -target.expected_damage))


class _PointBlank:
    """The form asks at every key, so the last answer is kept."""

    _last: tuple[Battle, str, list[Target]] | None = None

    def __call__(self, battle: Battle, unit_id: str) -> list[Target]:
        if not (self._last and self._last[0] is battle and self._last[1] == unit_id):
            draft, actor = Draft(battle, Dice(lambda sides: sides)), actor_of(battle, battle.units[unit_id])
            ready = (figure for figure in actor.figures if not hindrance(battle, actor, figure))
            shooters = [figure for figure in ready if not card_of(battle, figure).has("melee attack")]
            attacks = figures_attacks(battle, actor, shooters, commanders_of(draft, actor.host), None, 0)
            self._last = (battle, unit_id, rank(draft, actor, shooters, attacks, 0))
        return self._last[2]


rank_at_short_range = _PointBlank()


def ranking_rows(battle: Battle, targets: Iterable[Target]) -> list[Row]:
    return [
        Row(f"{casualties:.1f}", f"{battle.units[unit].name} ({damage:.0f} damage)")
        for unit, casualties, damage in targets
    ]
