"""A step of the log, as a seat may read it. Its events stay in the core."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from rules.ruleset.ruleset import rules_of
from rules.state.battle import REFEREE, Battle
from rules.state.events import HpSet, Logged, Rolled, Tone
from rules.state.options import REFEREED
from saves.entries import Entry
from tracker.core.plain import plain
from tracker.core.truth.ledger import WHY


class LineView(Struct, frozen=True, kw_only=True):
    text: str  # for a screen
    full_text: str  # with the rules' ids and whose dice they were, for the shell
    tone: Tone
    units: Sequence[str]  # the ids of those that it speaks of
    details: Sequence[str]
    overruled: str  # the rule that the referee set aside, if that is what the line records


class RollView(Struct, frozen=True, kw_only=True):
    side: str
    purpose: str
    sides: int
    faces: Sequence[int]
    typed: int  # how many of the first faces came from the table


class StepView(Struct, frozen=True, kw_only=True):
    step: int
    round: int
    time: int  # in milliseconds since 1970
    actor: str
    signed_by: str  # the actor, where a screen should name them
    verb: str
    lines: Sequence[LineView]  # none, if the step is kept from the seat
    dice: Sequence[RollView]
    hit: Sequence[str]  # the figures that it hurt
    is_note: bool
    why: str  # the computer's reason, if the step was the computer's

    @property
    def full_texts(self) -> list[str]:
        """Each line's full text. The first says who took the step, unless that was the referee at the host."""
        texts = [line.full_text for line in self.lines]
        return (
            [f"{texts[0]} — {self.actor}", *texts[1:]] if texts and self.actor not in (REFEREE, "") else texts
        )

    def involves(self, unit_id: str) -> bool:
        """Whether any line speaks of the unit. Being named in a refusal that was overruled doesn't count."""
        return any(unit_id in line.units and not line.overruled for line in self.lines)


def step_view(battle: Battle, entry: Entry) -> StepView:
    """Both the battle and the entry must already be filtered for the seat."""
    details = (detail for line in entry.lines for detail in line.details)
    return StepView(
        step=entry.step,
        round=entry.round,
        time=entry.time,
        actor=entry.actor,
        signed_by=_signed_by(battle, entry),
        verb=entry.verb,
        lines=[line_view(battle, line, is_typed=entry.is_note) for line in entry.lines],
        dice=[
            RollView(
                side=each.side, purpose=each.purpose, sides=each.sides, faces=each.faces, typed=each.typed
            )
            for each in entry.events
            if isinstance(each, Rolled)
        ],
        hit=_hit(battle, entry),
        is_note=entry.is_note,
        why=next((each.removeprefix(WHY) for each in details if each.startswith(WHY)), ""),
    )


def line_view(battle: Battle, line: Logged, *, is_typed: bool = False) -> LineView:
    """A line that a user typed is left as it is, as is an overruling, which needs its rule's id."""
    units = [battle.units[key] for key in line.units if key in battle.units]
    names = [*(side.title for side in battle.sides.values()), *(unit.name for unit in units)]
    return LineView(
        text=line.text if is_typed or line.overruled else plain(line.text, rules_of(battle).rules, names),
        full_text=line.text,
        tone=line.tone,
        units=line.units,
        details=line.details,
        overruled=line.overruled,
    )


def _signed_by(battle: Battle, entry: Entry) -> str:
    """With no referee every step is a side's, so only a team mate's name tells anything."""
    return entry.actor if entry.actor != REFEREE and (REFEREED.of(battle) or "/" in entry.actor) else ""


def _hit(battle: Battle, entry: Entry) -> list[str]:
    """Leaves out any figure that is hidden from the seat."""
    found = []
    for event in entry.events:
        if isinstance(event, HpSet) and event.cause == "harm":
            with suppress(KeyError):
                found.append(battle.find(event.figure)[1].id)
    return found
