"""Range, sight and cover between whole units on a table in inches, for any game."""

from collections.abc import Sequence

from rules.geometry import positions
from rules.geometry.distances import Piece, as_inches, gap_to, gaps
from rules.geometry.terrain import ground_of
from rules.geometry.third_units import ThirdUnits
from rules.geometry.views import view_of
from rules.state.battle import Battle, Unit

_NEAREST = 8  # units; looking at more would hold up steering


def ranges(battle: Battle, unit: Unit, target: Unit) -> dict[str, float]:
    """Each figure's distance to the target's nearest figure, whether or not it can see it, by id."""
    ours = positions.standing(battle, unit)
    view = view_of(ground_of(battle), ours, positions.standing(battle, target))
    return {piece.id: view.gap(piece) for piece in ours}


def ranges_in_sight(
    battle: Battle, unit: Unit, target: Unit, *, units_block: bool = False
) -> dict[str, float]:
    """Each figure's distance to the nearest of the target that it can see, by id. The blind are left out.

    With `units_block`, the figures of any third unit block sight, as walls do.
    """
    ground = ground_of(battle)
    ours, theirs = positions.standing(battle, unit), positions.standing(battle, target)
    if units_block and (others := ThirdUnits(battle, unit, target)).are_near:
        found = (_gap_past(others, piece, ground.seen_by(piece, theirs)) for piece in ours)
        measured = zip(ours, found, strict=True)
    else:
        measured = zip(ours, map(view_of(ground, ours, theirs).gap_seen, ours), strict=True)
    return {piece.id: inches for piece, inches in measured if inches is not None}


def _gap_past(others: ThirdUnits, piece: Piece, foes: Sequence[Piece]) -> float | None:
    """The distance to the nearest foe that no third unit hides."""
    nearest_first = (foe for _, foe in sorted(zip(gaps(piece, foes), foes, strict=True)))
    return next((gap_to(piece, [foe]) for foe in nearest_first if not others.stand_between(piece, foe)), None)


def is_in_cover(battle: Battle, unit: Unit) -> bool:
    """Whether over half of the unit's figures on the map stand in cover."""
    return ground_of(battle).covers_most(positions.standing(battle, unit))


def enemies_on_map(battle: Battle, unit: Unit) -> list[Unit]:
    """The unit's enemies that the map can measure. A hidden one is left out, as that would give it away."""
    return [enemy for enemy in battle.enemies_of(unit) if not enemy.hidden and positions.is_placed(enemy)]


def enemies_in_sight(battle: Battle, unit: Unit, inches: float) -> dict[str, str]:
    """The distance in words to each enemy in sight within these inches, by id and the nearest first."""
    found = {}
    for key in positions.enemies_within(battle, unit, inches, most=_NEAREST):
        nearest = min(ranges_in_sight(battle, unit, battle.units[key]).values(), default=None)
        if nearest is not None and nearest <= inches:
            found[key] = nearest
    return {key: as_inches(round(found[key], 1)) for key in sorted(found, key=found.__getitem__)}
