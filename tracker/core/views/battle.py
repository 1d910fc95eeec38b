"""A battle at one step, as a seat sees it: plain data that a screen can draw, or a server can send as JSON.

A view is made field by field from the battle that the seat may see, so nothing gets in that is not listed here.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import lru_cache
from threading import Lock

from msgspec import Struct
from msgspec.structs import replace

from rules.geometry import positions
from rules.geometry.distances import Piece
from rules.geometry.objectives import holders, objective_name, on_the_map
from rules.language.badges import badges
from rules.play.actions import awaited, waiting_on
from rules.play.consent import steps_to_undo
from rules.ruleset.ruleset import rules_of
from rules.state.battle import Battle, Side, Team, Unit
from rules.state.display import QueueEntry, Tag
from rules.state.events import Answer
from rules.state.events import Point as Point
from rules.state.events import TerrainKind as TerrainKind
from rules.state.events import Tone as Tone
from rules.state.memo import keep_per_unit
from rules.state.options import DESTROYED_POINTS, REFEREED, computer_levels
from rules.state.phrases import slug
from rules.state.wording import plain
from tracker.core.views.colours import side_number
from tracker.core.views.plain_words import with_figure_names
from tracker.core.views.queue import queue
from tracker.core.views.relations import BranchView
from tracker.core.views.table import MapView, map_view
from tracker.core.views.words import (
    side_points,
    situation,
    strength,
    team_with_sides,
    unit_tags,
    waited_on,
    whereabouts,
)


class FigureView(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    hp: int
    full_hp: int
    is_character: bool
    at: Point | None
    facing: int  # on hexes, 1 to 6
    radius: float  # of its base

    @property
    def is_wounded(self) -> bool:
        return 0 < self.hp < self.full_hp


class CharacterView(Struct, frozen=True, kw_only=True):
    """A character who is one of a larger unit's figures."""

    unit: str  # what a command calls him: his own unit's id or, if he was mustered here, his figure's
    figure: str
    name: str
    badge: str  # his own unit's; blank if he was mustered here
    colour: int  # his own side's, which may be a partner of the unit's
    hp: int  # 0 if he has fallen
    full: int


class UnitView(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    side: str
    team: str
    colour: int  # its side's
    badge: str
    figures: tuple[FigureView, ...]  # the fallen too; none while its character is with a squad
    characters: Sequence[CharacterView]  # the fallen too; none in a unit of one figure
    left: int  # figures standing or, for a lone figure, hit points
    full: int
    in_play: bool
    is_left: bool  # in play or in reserve
    is_placed: bool
    whereabouts: str  # such as "at 3,4 facing north", if it is in play on a map
    hidden: bool  # from the other teams
    activated: bool
    is_active: bool
    is_awaited: bool
    tags: Sequence[Tag]  # the most urgent first

    @property
    def living(self) -> list[FigureView]:
        return [figure for figure in self.figures if figure.hp]

    @property
    def standing(self) -> tuple[Piece, ...]:
        """The bases of the living figures that are on the map."""
        return tuple(Piece(each.id, *each.at, each.radius) for each in self.figures if each.hp and each.at)


class SideView(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    name: str  # of its force
    subtitle: str  # the same, or nothing if that only repeats the title
    colour: int  # its place in `colours.SIDE_COLOURS`
    team: str  # its own id, if it is in no team
    full_title: str  # with its team's, as in "Ann (North)"
    score: int  # its team's
    points: str  # such as "143/182 pts"
    computer: str  # the level at which the computer plays it, if it does


class TeamView(Struct, frozen=True, kw_only=True):
    """Sides that share a turn, a score and a result. A side on its own is a team too."""

    id: str
    title: str
    full_title: str  # with its sides', as in "North (Ann, Bob)"
    colour: int  # its first side's
    score: int
    sides: Sequence[str]


class QueuePart(Struct, frozen=True, kw_only=True):
    label: str  # what kind of part it is: Due, Now, Then, Coming...
    heading: str
    units: Sequence[str]
    notes: Mapping[str, str]  # a word or two on some of the units
    tone: Tone
    text: str  # the whole part as a sentence


class ObjectiveView(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    holder: str | None  # a team
    at: Point | None  # if it is on the map
    radius: float


class QuestionView(Struct, frozen=True, kw_only=True):
    """The choice that a command is waiting for."""

    kind: str
    unit: str
    side: str  # that is asked
    text: str
    answers: Sequence[Answer]  # the first is the default


class ProposalView(Struct, frozen=True, kw_only=True):
    side: str
    line: str
    is_undo: bool
    unanswered: Sequence[str]
    undoes: Sequence[str]  # a line for each step that it would take back, or each thing that it would amend


class BattleView(Struct, frozen=True, kw_only=True):
    name: str
    rules: str
    seat: str
    step: int
    seen: int  # the last record that this was made from, which a submission must name
    round: int
    phase: str
    situation: Sequence[str]  # where the battle stands, in parts of falling importance
    over: bool
    winner: str | None  # a team
    refereed: bool
    is_scored: bool
    waiting_on: Sequence[str]
    waited_on: str  # the same in words, such as "Empire and Rebels"
    sides: Mapping[str, SideView]  # with partners next to each other
    teams: Mapping[str, TeamView]
    units: Mapping[str, UnitView]
    queue: Sequence[QueuePart]
    objectives: Sequence[ObjectiveView]
    map: MapView | None
    question: QuestionView | None
    proposal: ProposalView | None
    campaign: str  # the name of the one that it is fought for, if any
    scenario: str  # its name, if there is one
    branch: BranchView | None  # if it was branched from another battle

    @property
    def has_teams(self) -> bool:
        return any(side.team != side.id for side in self.sides.values())

    def team_of(self, side: str) -> TeamView:
        return self.teams[self.sides[side].team]

    def require_map(self) -> MapView:
        """The map. Raises a refusal if there is none."""
        if self.map is None:
            raise positions.no_map()
        return self.map

    def unit_with(self, named: str) -> UnitView:
        """The unit of this id, or the one that the figure of this id is with. Raises KeyError if there is none."""
        for unit in self.units.values():
            if unit.id == named or any(figure.id == named for figure in unit.figures):
                return unit
        raise KeyError(named)


def battle_view(
    battle: Battle,
    *,
    name: str = "",
    seat: str = "",
    step: int = 0,
    seen: int = 0,
    undoes: Sequence[str] = (),
    branch: BranchView | None = None,
) -> BattleView:
    """Makes the view of a battle, which must already be without the units that are hidden from the seat."""
    view = _shared_view(battle, name)
    proposal = view.proposal and replace(view.proposal, undoes=undoes)
    return replace(view, name=name, seat=seat, step=step, seen=seen, proposal=proposal, branch=branch)


def _shared_view(battle: Battle, name: str) -> BattleView:
    """Seats that may see just the same battle share the work, since a server draws each step for all of them."""
    lock, recent = _recent_views(name)
    with lock:
        for known, view in recent:
            if known == battle and [*known.sides, *known.units] == [*battle.sides, *battle.units]:
                return view
        recent.appendleft((battle, view := _new_view(battle)))
        return view


@lru_cache(maxsize=8)
def _recent_views(name: str) -> tuple[Lock, deque[tuple[Battle, BattleView]]]:
    return Lock(), deque(maxlen=3)


def _new_view(battle: Battle) -> BattleView:
    proposal, teams = battle.proposal, battle.teams.values()
    return BattleView(
        name="",
        rules=battle.rules,
        seat="",
        step=0,
        seen=0,
        round=battle.turn.round,
        phase=battle.turn.phase,
        situation=situation(battle, still_acting=True),
        over=battle.over,
        winner=battle.winner,
        refereed=REFEREED.of(battle),
        is_scored=bool(battle.objectives or DESTROYED_POINTS.of(battle) or any(team.score for team in teams)),
        waiting_on=waiting_on(battle),
        waited_on=waited_on(battle),
        sides={side: _side_view(battle, battle.sides[side]) for team in teams for side in team.sides},
        teams={team.id: _team_view(battle, team) for team in teams},
        units={unit.id: unit_view(battle, unit) for unit in battle.units.values()},
        queue=list(map(_queue_part, queue(battle))),
        objectives=objective_views(battle),
        map=map_view(battle),
        question=_question_view(battle),
        proposal=ProposalView(
            side=proposal.side,
            line=proposal.line,
            is_undo=steps_to_undo(battle) > 0,
            unanswered=proposal.unanswered,
            undoes=(),
        )
        if proposal
        else None,
        campaign=battle.campaign.name if battle.campaign else "",
        scenario=battle.scenario.name if battle.scenario else "",
        branch=None,
    )


def _side_view(battle: Battle, side: Side) -> SideView:
    team = battle.team_of(side.id)
    return SideView(
        id=side.id,
        title=side.title,
        name=side.name,
        subtitle="" if slug(side.name) == side.id else side.name,
        colour=side_number(battle, side.id),
        team=team.id,
        full_title=side.title if team.id == side.id else f"{side.title} ({team.title})",
        score=team.score,
        points=side_points(battle, side.id),
        computer=computer_levels(battle).get(side.id, ""),
    )


def _team_view(battle: Battle, team: Team) -> TeamView:
    return TeamView(
        id=team.id,
        title=team.title,
        full_title=team_with_sides(team),
        colour=side_number(battle, team.lead),
        score=team.score,
        sides=team.sides,
    )


def unit_view(battle: Battle, unit: Unit) -> UnitView:
    left, full = strength(battle, unit)
    return UnitView(
        id=unit.id,
        name=unit.name,
        side=unit.side,
        team=battle.team_ids.get(unit.side, unit.side),
        colour=side_number(battle, unit.side),
        badge=badges(battle)[unit.id],
        figures=figure_views(battle, unit),
        characters=_character_views(battle, unit),
        left=left,
        full=full,
        in_play=unit.in_play,
        is_left=unit.is_left,
        is_placed=positions.is_placed(unit),
        whereabouts="".join(whereabouts(battle, unit)),
        hidden=unit.hidden,
        activated=unit.activated,
        is_active=unit.id in battle.turn.active,
        is_awaited=unit.id in awaited(battle),
        tags=unit_tags(battle, unit) if unit.figures else [],
    )


@keep_per_unit  # a step changes a few figures of thousands
def figure_views(battle: Battle, unit: Unit) -> tuple[FigureView, ...]:
    is_character = rules_of(battle).display.is_character
    return tuple(
        FigureView(
            id=figure.id,
            name=battle.name_of(figure),
            hp=figure.hp,
            full_hp=battle.profiles[figure.profile].full_hp,
            is_character=is_character(battle, figure),
            at=figure.at,
            facing=figure.facing,
            radius=positions.radius(battle, figure),
        )
        for figure in unit.figures
    )


def _character_views(battle: Battle, unit: Unit) -> list[CharacterView]:
    if len(unit.figures) < 2:
        return []
    found = []
    for figure, view in zip(unit.figures, figure_views(battle, unit), strict=True):
        if figure.home or view.is_character:
            home = battle.units.get(figure.home)
            character = CharacterView(
                unit=home.id if home else figure.id,
                figure=figure.id,
                name=home.name if home else view.name,
                badge=badges(battle)[home.id] if home else "",
                colour=side_number(battle, battle.owning_unit(unit, figure).side),
                hp=view.hp,
                full=view.full_hp,
            )
            found.append(character)
    return found


def _queue_part(entry: QueueEntry) -> QueuePart:
    return QueuePart(
        label=entry.label,
        heading=entry.heading,
        units=[unit.id for unit in entry.units],
        notes=entry.notes,
        tone=entry.tone,
        text=entry.row.text,
    )


def objective_views(battle: Battle) -> list[ObjectiveView]:
    places = on_the_map(battle)
    return [
        ObjectiveView(
            id=key,
            name=objective_name(key),
            holder=holders(battle)[key],
            at=places.get(key),
            radius=each.radius,
        )
        for key, each in battle.objectives.items()
    ]


def _question_view(battle: Battle) -> QuestionView | None:
    if battle.waiting is None:
        return None
    question = battle.waiting.question
    return QuestionView(
        kind=question.kind,
        unit=question.unit,
        side=battle.units[question.unit].side,
        text=with_figure_names(battle, plain(question)),
        answers=answer_views(battle, question.answers),
    )


def answer_views(battle: Battle, answers: Sequence[Answer]) -> list[Answer]:
    return [replace(each, label=with_figure_names(battle, each.label)) for each in answers]
