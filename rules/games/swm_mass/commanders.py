"""Commander effects: whom they reach, and which bonus counts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf
from typing import Literal, NamedTuple, cast

from rules.forces.ability import Rated
from rules.games.swm_mass.cards import Card, Effect, card_of, is_squad
from rules.games.swm_mass.options import COMMANDER_REACH
from rules.games.swm_mass.this_round import figure_round
from rules.geometry import positions
from rules.geometry.distances import ADJACENT, Piece, closest, near_to
from rules.language.command import Context
from rules.language.kinds import UNIT, or_none, several
from rules.parts.abilities import is_follower
from rules.state.battle import Battle, Figure, Unit
from rules.state.draft import Draft
from rules.state.house_rules import house_mark
from rules.state.memo import keep_per_unit
from rules.state.odds import Modifier
from rules.state.wording import named, phrase

Statistic = Literal["attack", "defense", "damage"]
_NO_EFFECT = Effect()


class Commander(NamedTuple):
    figure: str
    name: str
    effect: Effect
    commands: tuple[Rated | Effect, ...]  # what grants abilities
    reached: frozenset[str] | None = None  # the figures in his reach, where the map has said
    mark: str = ""  # says that his reach is a house rule, if so


def commanders_of(
    draft: Draft, unit: Unit, in_reach: Iterable[str] | None = (), *, defending: bool = False
) -> list[Commander]:
    """The unit's own commanders, and those of other units who are in reach. None leaves those to the map."""
    battle = draft.battle
    if in_reach is None:
        measured = _commanders_on_map(battle, unit, defending) if positions.is_placed(unit) else ()
        return [*commanders_of(draft, unit), *measured]
    leaders = list(_leaders_in(battle, unit))
    for other in map(draft.unit_in_play, dict.fromkeys(in_reach)):
        own = _leaders_in(battle, other)
        outward = [figure for figure in own if _may_reach_out(battle, other, figure)]
        if not draft.battle.are_friends(unit.side, other.side):
            draft.refuse("commander", phrase("{} <is> not on {}'s side", other, unit.name))
        elif not own:
            draft.refuse("commander", phrase("{} <has> no living commander", other))
        elif other.id != unit.id and not outward:
            draft.refuse(
                "commander", phrase("{} <is> a squad, and <its> commander affects that squad alone", other)
            )
        if other.id != unit.id:
            leaders += outward or own
    cards = ((figure, card_of(battle, figure)) for figure in leaders)
    return [_commander(battle, unit, figure, card) for figure, card in cards if card.effect or card.commands]


def _commander(
    battle: Battle, helped: Unit, figure: Figure, card: Card, reached: frozenset[str] | None = None
) -> Commander:
    own, effect = battle.find(figure.id)[0], card.effect or _NO_EFFECT
    mark = house_mark(battle, COMMANDER_REACH) if own.id != helped.id and not _has_own_range(effect) else ""
    reach = f', who reaches {COMMANDER_REACH.of(battle)}"' + mark if mark else ""
    return Commander(figure.id, named(own, card.name), effect, card.commands, reached, reach)


@keep_per_unit
def _leaders_in(battle: Battle, unit: Unit) -> tuple[Figure, ...]:
    return tuple(figure for figure in unit.living if cast(Card, battle.profiles[figure.profile]).commander)


def _may_reach_out(battle: Battle, unit: Unit, leader: Figure) -> bool:
    """Whether a commander can affect other units.

    From a squad, that takes an effect on one figure or a Booming Voice.
    """
    effect = card_of(battle, leader).effect or _NO_EFFECT
    return (
        effect.single or not is_squad(battle, unit) or bool(_booming_figures(battle, unit.side, but=leader))
    )


def grant_abilities(draft: Draft, unit: Unit, commanders: Iterable[Commander]) -> None:
    """Gives each of the unit's figures what these commanders grant it, and takes away any other grant."""
    granted: dict[str, dict[str, int]] = {figure.id: {} for figure in unit.figures}
    for commander in commanders:
        for source in commander.commands:
            for key in _followers(draft.battle, commander, unit.living, source.followers):
                granted[key] |= dict.fromkeys(source.grants, 1)
    for figure in unit.figures:
        if (held := figure_round(figure).granted) != granted[figure.id]:
            draft.remember(figure, granted=dict.fromkeys(held, 0) | granted[figure.id])


def grant_as_typed(draft: Draft, named: str, in_reach: Iterable[str] | None) -> None:
    """Grants abilities for one attack, where a player has said which commanders are in reach."""
    if in_reach is not None and has_grants(draft.battle) and (unit := draft.battle.unit_with(named)).in_play:
        grant_abilities(draft, unit, commanders_of(draft, unit, in_reach))


def refresh_grants(draft: Draft) -> None:
    if has_grants(draft.battle):
        for unit in list(draft.battle.in_play()):
            measured = _commanders_on_map(draft.battle, unit, None) if positions.is_placed(unit) else ()
            grant_abilities(draft, unit, [*commanders_of(draft, unit), *measured])


def has_grants(battle: Battle) -> bool:
    cards = cast("Iterable[Card]", battle.profiles.values())
    return any(card.commands for card in cards)


def _followers(
    battle: Battle, commander: Commander, figures: list[Figure], wanted: Sequence[str]
) -> list[str]:
    """The ids of the figures that an effect reaches. One for a single figure goes to the first."""
    found = []
    for figure in figures:
        card = cast(Card, battle.profiles[figure.profile])  # as printed, so that no grant depends on another
        is_reached = commander.reached is None or figure.id in commander.reached
        obeys = not (card.has("droid") or card.has("savage")) or (wanted and card.has("droid"))
        if (
            is_reached
            and obeys
            and figure.id != commander.figure
            and is_follower(card.name, card.abilities, wanted)
        ):
            found.append(figure.id)
    return found[:1] if commander.effect.single else found


def bonuses(
    battle: Battle, commanders: list[Commander], figures: list[Figure], statistic: Statistic
) -> dict[str, Modifier]:
    """The best bonus that each figure gets, by its id. An effect on a single figure goes to the first."""
    best: dict[str, Modifier] = {}
    for commander in commanders:
        if value := getattr(commander.effect, statistic):
            for key in _followers(battle, commander, figures, commander.effect.followers):
                if key not in best or value > best[key].value:
                    best[key] = Modifier("commander", value, commander.name + commander.mark)
    return best


def _commanders_on_map(battle: Battle, unit: Unit, defending: bool | None) -> Iterator[Commander]:
    """Other units' commanders whom the map finds in reach: those with a bonus that counts or, for None, a grant."""
    ours = positions.standing(battle, unit)
    for other, leader in _placed_leaders(battle, unit.side):
        card = card_of(battle, leader)
        effect = card.effect or _NO_EFFECT
        bonus = effect.defense if defending else effect.attack or effect.damage
        if other.id == unit.id or not (card.commands if defending is None else bonus):
            continue
        [piece] = positions.pieces(battle, [leader])
        near: Sequence[Piece] = ()
        if effect.single or not is_squad(battle, other):
            near = near_to(piece, ours, _reach(battle, effect))
        if len(near) < len(ours) and _has_booming_voice(battle, unit.side, leader):
            near = ours
        if effect.single and near:
            yield _commander(battle, unit, leader, card, frozenset(each.id for each in near))
        elif 2 * len(near) >= len(ours):
            yield _commander(battle, unit, leader, card)


def _placed_leaders(battle: Battle, side: str) -> list[tuple[Unit, Figure]]:
    """The friendly commanders that the map can measure, each with his unit."""
    units = (unit for unit in battle.units.values() if battle.are_friends(side, unit.side))
    found = ((unit, leader) for unit in units for leader in _leaders_in(battle, unit))
    return [(unit, leader) for unit, leader in found if leader.at and unit.in_play and not unit.hidden]


def _reach(battle: Battle, effect: Effect) -> float:
    if not _has_own_range(effect):
        return COMMANDER_REACH.of(battle)
    return effect.range if isinstance(effect.range, int) else inf


def _has_own_range(effect: Effect) -> bool:
    return effect.single and effect.range is not None


def _booming_figures(battle: Battle, side: str, but: Figure) -> list[Figure]:
    """The other friendly figures that have Booming Voice."""
    cards = cast("Mapping[str, Card]", battle.profiles)
    booming = {key for key, card in cards.items() if card.has("booming")}
    friends = (unit for unit in battle.friendly_to(side) if not unit.hidden) if booming else ()
    return [each for unit in friends for each in unit.living if each.profile in booming and each.id != but.id]


def _has_booming_voice(battle: Battle, side: str, leader: Figure) -> bool:
    """Whether a Booming Voice carries the commander's effect.

    Each Booming Voice carries the commander nearest to it, if he is adjacent.
    """
    [own] = positions.pieces(battle, [leader])
    for voice in near_to(own, positions.pieces(battle, _booming_figures(battle, side, but=leader)), ADJACENT):
        others = (each for _, each in _placed_leaders(battle, side) if each.id != voice.id)
        if closest(voice, positions.pieces(battle, others)) == own:
            return True
    return False


def _outside_commanders(battle: Battle, unit_id: str | None) -> list[Unit]:
    """The other friendly units that have a commander who could affect this unit."""
    friends = battle.friends_of(battle.units[unit_id]) if unit_id else ()
    return [
        unit
        for unit in friends
        if any(_may_reach_out(battle, unit, each) for each in _leaders_in(battle, unit))
    ]


def _own(context: Context) -> list[str]:
    return [unit.id for unit in _outside_commanders(context.battle, context.subject)]


def _theirs(context: Context) -> list[str]:
    return [unit.id for unit in _outside_commanders(context.battle, context.target)]


OWN_COMMANDERS = or_none(several(UNIT._replace(suggest=_own)), ())
THEIR_COMMANDERS = or_none(several(UNIT._replace(suggest=_theirs)), ())
