"""What abilities do between commands: powers lapse, grants follow their commanders, and wounds close."""

from math import inf

from rules.games.swm_mass.acting import actor_of
from rules.games.swm_mass.cards import card_of
from rules.games.swm_mass.commanders import refresh_grants
from rules.games.swm_mass.this_round import figure_round, round_of
from rules.geometry import positions
from rules.geometry.sighting import enemies_in_sight
from rules.parts.abilities import RULE
from rules.parts.harm import health
from rules.state.battle import Battle, Unit
from rules.state.draft import Draft
from rules.state.events import HpSet
from rules.state.wording import cite


def after_command(draft: Draft) -> None:
    for unit in draft.battle.active_units():
        for figure in actor_of(draft.battle, unit).host.figures:
            if using := figure_round(figure).using:
                draft.remember(figure, using=dict.fromkeys(using, 0))
    for unit in draft.before.active_units():
        is_over = unit.id not in draft.battle.turn.active and not _has_regenerated(draft, unit)
        if is_over and not (round_of(unit).moves or round_of(unit).moved_after_kill):
            _regenerate(draft, draft.battle.units[unit.id])
    refresh_grants(draft)


def has_a_scout(battle: Battle, side: str) -> bool:
    """Whether a figure with Recon sees an enemy. With no map it is taken to."""
    for unit in battle.friendly_to(side):
        scouts = not unit.hidden and any(card_of(battle, figure).has("scouts") for figure in unit.living)
        if scouts and (not positions.is_placed(unit) or enemies_in_sight(battle, unit, inf)):
            return True
    return False


def _regenerate(draft: Draft, unit: Unit) -> None:
    for figure in unit.living:
        card = card_of(draft.battle, figure)
        if healed := min(card.rating("regenerates"), card.hp - figure.hp):
            draft.emit(HpSet(figure.id, figure.hp + healed, "heal"))
            now = health(draft.battle, draft.battle.find(figure.id)[1])
            draft.log(f"{card.name} regenerates {healed}, to {now}" + cite(RULE), unit.id, tone="good")


def _has_regenerated(draft: Draft, unit: Unit) -> bool:
    """Whether the unit has regenerated already.

    With no referee, several phases may pass in one step, and each asks.
    """
    own = {figure.id for figure in unit.figures}
    return any(
        type(each) is HpSet and each.cause == "heal" and not each.by and each.figure in own
        for each in draft.events
    )
