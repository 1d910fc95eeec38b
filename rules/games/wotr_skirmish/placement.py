"""Where on the map a formation's models end when it charges home, is driven back, or gains a hero."""

from collections.abc import Sequence
from itertools import chain
from math import dist, inf

from rules.games.wotr_skirmish.contact import touching_distance
from rules.games.wotr_skirmish.walking import STEP, Walker, cost_of, has_room
from rules.geometry import positions
from rules.geometry.distances import (
    ADJACENT,
    Piece,
    along,
    centre,
    closest,
    gap,
    gap_to,
    heading,
    measured,
    pushed,
)
from rules.geometry.terrain import ground_of, length
from rules.parts import crowding, moving
from rules.parts.moving import Leg
from rules.state.battle import Battle, Figure, Unit
from rules.state.draft import Draft
from rules.state.events import Point
from rules.state.options import SOLID_FIGURES

_NEAREST = 12  # models, that a spearhead or a hero looks for room beside


def charge_distance(battle: Battle, unit: Unit, spearhead: Figure, target: Unit) -> float | None:
    """To the nearest enemy model that there is a way to, round any blocking terrain.

    It is further if the spearhead must go further to find room, and difficult ground adds to it.
    """
    [leader], ground = positions.pieces(battle, [spearhead]), ground_of(battle)
    best = None
    for foe in sorted(positions.standing(battle, target), key=lambda foe: gap_to(leader, [foe])):
        if best is not None and gap_to(leader, [foe]) >= best:
            break
        if route := ground.route(leader.at, foe.at):
            inches = measured(max(length(route) - leader.radius - foe.radius, 0))
            best = inches if best is None else min(best, inches)
    if best is not None and (leg := _way_into_contact(battle, unit, leader, target)):
        return measured(max(best, leg.inches) + cost_of(battle, leg) - leg.inches)
    return best


def judge_charge_path(draft: Draft, unit: Unit, spearhead: Figure, target: Unit) -> None:
    """The spearhead may not pass through another enemy, and needs room to stand in contact with the target."""
    battle = draft.battle
    [leader] = positions.pieces(battle, [spearhead])
    foe = closest(leader, positions.standing(battle, target))
    if route := ground_of(battle).route(leader.at, foe.at):
        met = crowding.clashes(battle, unit, [spearhead], [route])
        barring = [each for each in met if each.unit.side != unit.side and each.unit.id != target.id]
        crowding.judge(draft, f"{unit.name}'s charge", unit, barring)
        if SOLID_FIGURES.of(battle) and not (barring or _way_into_contact(battle, unit, leader, target)):
            draft.refuse(crowding.RULE, f"{unit.name}'s spearhead has no room to get at {target.name}")


def charge_home(draft: Draft, unit: Unit, spearhead: Figure, target: Unit, inches: float) -> None:
    """The spearhead closes, and the rest follow: into contact if they can reach it, and else behind a mate."""
    battle = draft.battle
    ours, foes = positions.standing(battle, unit), positions.standing(battle, target)
    leader = next(piece for piece in ours if piece.id == spearhead.id)
    aim, walker = closest(leader, foes), Walker(battle, unit)
    back = heading(aim.at, leader.at)
    openings = {each: _Openings(walker, foes, each, back) for each in {piece.radius for piece in ours}}

    def settle(piece: Piece) -> None:
        walker.settled.append(piece)
        for each in openings.values():
            each.make_way_for(piece)

    if leg := _way_into_contact(battle, unit, leader, target):
        settle(leader.moved_to(leg.route[-1]))
    else:  # the referee, or an option, has allowed a charge that has no room
        settle(leader.moved_to(along(aim.at, back, touching_distance(leader.radius, aim.radius))))
    for piece in sorted((each for each in ours if each is not leader), key=lambda each: gap_to(each, foes)):
        legs = (walker.first_leg(piece, spots, inches) for spots in openings[piece.radius].best_for(piece))
        leg = next(filter(None, legs), None) or walker.straggle(piece, walker.settled, inches)
        settle(piece.moved_to(leg.route[-1]))
    moving.put(draft, unit, {piece.id: piece.at for piece in walker.settled})


def drive_back(draft: Draft, unit: Unit, shooters: Unit, inches: float) -> float:
    """Straight away from the shooters. Returns how far it had room to go."""
    battle = draft.battle
    models = positions.standing(battle, unit)
    way = heading(centre(positions.standing(battle, shooters)), centre(models))
    inches = moving.room_ahead(battle, models, way, inches, edge=True)

    def clashes(far: float) -> list[crowding.Clash]:
        ends = pushed(models, way, far)
        routes = [(model.at, end.at) for model, end in zip(models, ends, strict=True)]
        return list(crowding.clashes(battle, unit, unit.living, routes))

    while SOLID_FIGURES.of(battle) and inches > 0 and clashes(inches):
        inches = max(inches - STEP, 0)
    for clash in clashes(inches):
        crowding.warn(draft, unit.name, unit, clash)
    moving.put(draft, unit, {model.id: model.at for model in pushed(models, way, inches)})
    return inches


def way_to_join(battle: Battle, hero: Figure, unit: Unit) -> Leg | None:
    """A hero's shortest way to stand beside the formation, which he already belongs to."""
    [piece] = positions.pieces(battle, [hero])
    mates = [each for each in positions.standing(battle, unit) if each.id != hero.id]
    if ground_of(battle).in_contact(piece, mates) and has_room(piece, mates):
        return Leg(hero, (piece.at, piece.at), 0)
    return _way_beside(Walker(battle, unit, mates), piece, mates, touching=False)


def _way_into_contact(battle: Battle, unit: Unit, leader: Piece, target: Unit) -> Leg | None:
    return _way_beside(Walker(battle, unit), leader, positions.standing(battle, target), touching=True)


def _way_beside(walker: Walker, piece: Piece, others: Sequence[Piece], *, touching: bool) -> Leg | None:
    """The way to the nearest free spot beside one of the others."""
    nearest = sorted(others, key=lambda other: gap(piece, other))[:_NEAREST]
    rings = (
        walker.spots_beside(other, piece.radius, heading(other.at, piece.at), touching=touching)
        for other in nearest
    )
    spots = sorted(chain.from_iterable(rings), key=lambda at: measured(dist(at, piece.at)))
    return walker.first_leg(piece, spots, inf)


class _Openings:
    """Where a charger with a base of this size could stand, beside a mate who has moved."""

    def __init__(self, walker: Walker, foes: Sequence[Piece], radius: float, way: Point) -> None:
        self._walker, self._foes, self._radius, self._way = walker, foes, radius, way
        self._touching = {
            at: foe for foe in foes for at in walker.spots_beside(foe, radius, way, touching=True)
        }
        self._linked: dict[Point, float] = {}  # each spot's gap to the foe

    def best_for(self, piece: Piece) -> tuple[list[Point], list[Point]]:
        """The spots in contact, and then the rest, each with the best first."""

        def faces_it(at: Point) -> bool:
            foe = self._touching[at]
            return measured((at[0] - foe.x) * (piece.x - foe.x) + (at[1] - foe.y) * (piece.y - foe.y)) >= 0

        spots = sorted(self._linked, key=lambda at: measured(dist(at, piece.at)))
        behind = sorted((at for at in spots if at not in self._touching), key=self._linked.__getitem__)
        return [at for at in spots if at in self._touching and faces_it(at)], behind

    def make_way_for(self, mate: Piece) -> None:
        reach = mate.radius + self._radius + ADJACENT + 1
        for at in [at for at in {**self._touching, **self._linked} if dist(at, mate.at) < reach]:
            spot = Piece("", *at, self._radius)
            if not has_room(spot, [mate]):
                self._touching.pop(at, None)
                self._linked.pop(at, None)
            elif gap(spot, mate) <= ADJACENT:
                self._linked.setdefault(at, 0)
        for at in self._walker.spots_beside(mate, self._radius, self._way):
            self._linked.setdefault(at, gap_to(Piece("", *at, self._radius), self._foes))
