"""What a rule set tells the computer player: rough figures to plan with, and the commands worth trying.

The figures only guide its choices. Every command that it gives is judged and rolled by the real rules.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rules.language.command import Command
from rules.state.battle import Battle, Unit
from rules.state.events import Point, Question


class Band(NamedTuple):
    """The hit points that some weapons take from a target, at over one distance and up to another."""

    beyond: float
    reach: float
    still: float
    moved: float
    in_cover: float = 1  # what is left of either, if the target has cover
    arcs: tuple[tuple[float, float], ...] = ()  # the degrees off its nose that it bears on; none is all round


class Threat(NamedTuple):
    """About what one unit does to another in a round."""

    shots: Sequence[Band] = ()
    melee: float = 0
    sure: float = 1  # the distance at which its melee is certain
    furthest: float = 1  # and that past which it has no chance


class Stride(NamedTuple):
    """A move that a unit could make."""

    command: Command
    to: Point  # of its first figure
    why: str
    shoots: bool = True  # it may still shoot afterwards
    strikes: bool = True
    facing: int = 0
    toll: float = 0  # the hit points that it may expect to lose on the way


class Tactics(NamedTuple):
    threat: Callable[[Battle, Unit, Unit], Threat]
    speed: Callable[[Battle, Unit], float]
    # The moves that it could make now. The number says how many more directions to try than the obvious.
    strides: Callable[[Battle, Unit, int], Sequence[Stride]]
    # The attacks that it might make now on a target so far away, and whether to offer every variant.
    attacks: Callable[[Battle, Unit, Unit, float, bool], Iterable[Command]]
    has_attack: Callable[[Battle, Unit], bool]  # left in this round, whether or not in this phase
    duty: Callable[[Battle, Unit], Iterable[Command]] = lambda *_: ()  # what it must do before all else
    dash: float = 1  # about how many times its speed it covers in a round, when it hurries
    must_move: bool = False
    # Where it is bound to be soon, if that is elsewhere.
    heading_for: Callable[[Battle, Unit], Point | None] = lambda *_: None
    answer: Callable[[Question], str] = lambda question: question.answers[0].word  # to one of its own choices
