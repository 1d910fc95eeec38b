"""Commands that lay out the map, put figures on it, and measure between them."""

from typing import Annotated, cast

from rules.commands.lookup import Lookup
from rules.engine import limits
from rules.engine.battle import Battle, Figure, Unit
from rules.engine.display import Row
from rules.engine.draft import Draft
from rules.engine.errors import Impossible, NotUnderstood
from rules.engine.events import Placed, Point, Spot, TableSet, TerrainKind, TerrainSet, ZoneSet
from rules.engine.phrases import counted
from rules.engine.values import distance, spelled
from rules.language.command import Command, Kind, Scene, Slot
from rules.language.kinds import ENEMY, SIDE, UNIT_OR_FIGURE, one_of
from rules.map import ground, hexes, marching, survey
from rules.map.geometry import between, told
from rules.map.points import CORNERS, POINT, Facing, Width
from rules.registry import ruleset

Corners = Annotated[tuple[Point, ...], Slot("words", CORNERS, "Its corners, in order round it.")]


def _size(word: str, scene: Scene) -> float:
    size = distance(word)
    if not 1 <= size <= limits.TABLE:
        raise NotUnderstood(
            f"A side of the table is from 1 up to the limit of {limits.TABLE:,}, not {size:g}."
        )
    if size % 1 and ruleset(scene.battle.rules).on_hexes:
        raise NotUnderstood(f"A table of hexes has whole columns and rows, not {size:g}.")
    return marching.tidy((size, 0))[0]


def _unplaced_first(scene: Scene) -> list[str]:
    return [unit.id for unit in sorted(scene.battle.in_play(), key=survey.is_placed)]


class Table(Command, frozen=True):
    """Give the battle a map, or change its size.

    0,0 is its north-west corner.
    """

    verb = "table"
    for_players = False

    width: Annotated[float, Slot("word", Kind("W", _size), "From west to east, in inches or hexes.")]
    height: Annotated[float, Slot("word", Kind("H", _size), "From north to south.")]

    def decide(self, draft: Draft) -> None:
        draft.emit(TableSet(self.width, self.height))
        for unit in draft.battle.in_play():
            if all(survey.is_on_table(draft.before, each.at) for each in survey.standing(draft.before, unit)):
                marching.require_on_table(draft, unit.name, (f.at for f in unit.living if f.at))
        measure = "hexes" if draft.ruleset.on_hexes else "inches"
        draft.headline(f"The table is {self.width:g} by {self.height:g} {measure}")


class Terrain(Command, frozen=True):
    """Draw a piece of terrain on the map."""

    verb = "terrain"
    for_players = False
    key = "G"

    kind: Annotated[str, Slot("word", one_of("KIND", ground.KINDS), "cover, difficult or blocking.")]
    corners: Corners

    def decide(self, draft: Draft) -> None:
        terrain = survey.require_table(draft.battle).terrain
        if len(terrain) >= limits.TERRAIN:
            raise NotUnderstood(f"The map has reached the limit of {limits.TERRAIN} pieces of terrain.")
        number = max((piece.number for piece in terrain), default=0) + 1
        draft.emit(TerrainSet(number, cast(TerrainKind, self.kind), _area(draft.battle, self.corners)))
        draft.headline(f"Terrain: {self.kind}, {_listed(self.corners)}")


class Erase(Command, frozen=True):
    """Take the topmost piece of terrain at a point off the map."""

    verb = "erase"
    for_players = False

    at: Annotated[Point, Slot("word", POINT, "A point inside it.")]

    def decide(self, draft: Draft) -> None:
        battle, at = draft.battle, survey.on_plane(draft.battle, self.at)
        for piece in reversed(survey.require_table(battle).terrain):
            if ground.nearest_within([survey.on_plane(battle, each) for each in piece.corners], at) == at:
                draft.emit(TerrainSet(piece.number, piece.kind, ()))
                draft.headline(f"Terrain removed: {piece.kind}, {_listed(piece.corners)}")
                return
        raise Impossible(survey.RULE, f"There is no terrain at {spelled(self.at)}")


class Zone(Command, frozen=True):
    """Draw a side's starting zone, in place of any that it had."""

    verb = "zone"
    for_players = False

    side: Annotated[str, Slot("word", SIDE, "Whose it is.")]
    corners: Corners

    def decide(self, draft: Draft) -> None:
        survey.require_table(draft.battle)
        draft.emit(ZoneSet(self.side, _area(draft.battle, self.corners)))
        draft.headline(f"Starting zone for {draft.battle.sides[self.side].title}: {_listed(self.corners)}")


class Place(Command, frozen=True):
    """Put a unit or one figure anywhere on the map, at no cost.

    A unit forms a block, 1" apart, in rows that run east from its first figure.
    """

    verb = "place"
    for_players = False
    key = "D"
    after_end = True
    paces = ("",)

    unit: Annotated[
        str,
        Slot("word", UNIT_OR_FIGURE._replace(suggest=_unplaced_first), "A unit, or one figure as UNIT.N."),
    ]
    at: Annotated[Point, Slot("word", POINT, "Where its first figure stands.")]
    width: Width = None
    facing: Facing = None

    def decide(self, draft: Draft) -> None:
        battle = draft.battle
        survey.require_table(battle)
        unit, figures = draft.figures_in_play(self.unit)
        points = survey.formed_up(battle, figures, self.at, self.width)
        who = marching.mover(battle, unit, figures)
        marching.require_on_table(draft, who, points)
        facing = self.facing or _facing(battle, unit, figures[0], self.at) if draft.ruleset.on_hexes else 0
        spots = (Spot(each.id, marching.tidy(at), facing) for each, at in zip(figures, points, strict=True))
        draft.emit(Placed(unit.id, tuple(spots)))
        faces = f", facing {hexes.FACINGS[facing - 1]}" if facing else ""
        plane = [survey.on_plane(battle, point) for point in points]
        walled = ", in blocking terrain" * any(ground.ground_of(battle).holds(ground.BLOCKING, plane))
        draft.headline(
            f"{who} is placed at {spelled(self.at)}{faces}{walled}", unit.id, tone="warn" if walled else ""
        )


class Measure(Lookup, frozen=True):
    """Say how far apart two units or figures are on the map, and who can see."""

    verb = "measure"
    key = "K"
    brief = True

    unit: Annotated[str, Slot("word", UNIT_OR_FIGURE, "A unit, or one figure as UNIT.N.")]
    other: Annotated[str, Slot("word", UNIT_OR_FIGURE._replace(suggest=ENEMY.suggest), "Another.")]

    def page(self, battle: Battle) -> list[Row]:
        draft = Draft.idle(battle)
        (unit, figures), (other, others) = map(draft.figures_in_play, (self.unit, self.other))
        survey.require_placed(battle, unit, other)
        ours, theirs = survey.pieces(battle, figures), survey.pieces(battle, others)
        if draft.ruleset.on_hexes:
            nearest = min(hexes.distance(one.at, each.at) for one in ours for each in theirs)
            average = hexes.average_distance([each.at for each in ours], [each.at for each in theirs])
            far = f"{round(average, 2):g} hexes on average, {nearest} at the nearest"
        else:
            far = told(between(ours, theirs))
        terrain = ground.ground_of(battle)
        ours, theirs = (
            [each.moved_to(survey.on_plane(battle, each.at)) for each in of] for of in (ours, theirs)
        )
        seeing = sum(bool(terrain.seen_by(piece, theirs)) for piece in ours)
        covered = len(terrain.standing_in(ground.COVER, theirs))
        start, end = marching.mover(battle, unit, figures), marching.mover(battle, other, others)
        cover = f"; {covered} of {len(theirs)} in cover" * bool(covered)
        return [
            Row("", f"{start} to {end}: {far}; {seeing} of {counted(len(ours), 'figure')} can see{cover}")
        ]


def _area(battle: Battle, corners: tuple[Point, ...]) -> tuple[Point, ...]:
    (xs, ys), table = zip(*corners, strict=True), battle.table
    if min(xs) >= table.width or min(ys) >= table.height or max(xs) <= 0 or max(ys) <= 0:
        raise NotUnderstood(f"That area is off the {table.width:g} by {table.height:g} table.")
    if not ground.is_simple([survey.on_plane(battle, corner) for corner in corners]):
        raise NotUnderstood(
            "Those corners lie in a line, or their edges cross; give them in order round the area."
        )
    return corners


def _listed(corners: tuple[Point, ...]) -> str:
    return " ".join(map(spelled, corners[:8])) + " …" * (len(corners) > 8)


def _facing(battle: Battle, unit: Unit, figure: Figure, at: Point) -> int:
    """The one that it or its unit has, or else towards the middle of the table."""
    held = figure.facing or max(each.facing for each in unit.figures)
    return held or hexes.facing_towards(at, (battle.table.width // 2, battle.table.height // 2))
