"""The `move` command."""

from math import inf
from typing import Annotated

from rules.games.house.game_file import game_of
from rules.games.house.options import ALL, MOVING_PHASES, SPEED
from rules.games.house.profiles import abilities_of, rating, statline_of
from rules.games.house.this_round import round_of
from rules.geometry.distances import as_inches, measured
from rules.language.command import Key
from rules.language.kinds import INCHES
from rules.parts import moving
from rules.parts.moving import MovePlan
from rules.ruleset.ruleset import rules_of
from rules.state.battle import Battle, Figure, Unit
from rules.state.draft import Draft
from rules.state.events import Point
from rules.state.phrases import listed


class Move(moving.Move, frozen=True, kw_only=True):
    """Move a unit or, on a map, one figure."""

    example = "move first to=20,12"

    extra: Annotated[
        float, Key(INCHES, "Inches on top of its speed, as for a run.", label="Extra inches")
    ] = 0

    def plan_without_map(self, draft: Draft) -> MovePlan:
        return MovePlan(self._begin(draft)[0])

    def plan_on_map(self, draft: Draft, to: Point) -> MovePlan:
        unit, figures = self._begin(draft)
        march = self.march(draft, unit, figures, to)
        for leg in march.legs:
            speed, spent = speed_of(draft.battle, leg.figure), moving.spent(leg.figure)
            left = inf if speed is None else measured(speed + self.extra - spent)
            if leg.inches > left:
                allowed = as_inches(max(left, 0)) + (" more this round" if spent else "")
                reason = f"{march.who} may move {allowed}, not {as_inches(leg.inches)}{march.detour}"
                draft.refuse("speed", reason, "`extra=` adds to that")
                break
        remark = f", with {as_inches(self.extra)} extra" if self.extra else ""
        return MovePlan(unit, remark, march, [max(leg.inches - self.extra, 0) for leg in march.legs])

    def _begin(self, draft: Draft) -> tuple[Unit, list[Figure]]:
        unit, figures = draft.figures_in_play(self.unit)
        if unit.id not in draft.battle.turn.active:
            rules_of(draft.battle).rounds.activate(draft, unit)
        phases, phase = MOVING_PHASES.of(draft.battle), draft.battle.turn.phase
        if phases != ALL and phase not in phases.split(","):
            draft.refuse(
                "phases", f"{unit.name} can move only in the {listed(phases.split(','), 'or')} phase"
            )
        if game_of(draft.battle).attacks and not round_of(unit).moved:
            draft.remember(unit, moved=True)
        return unit, figures


def speed_of(battle: Battle, figure: Figure) -> float | None:
    speed = rating(battle, figure, SPEED.of(battle))
    if not (game_of(battle).abilities or statline_of(battle, figure).declared):
        return speed
    return (
        max((each.speed for each in abilities_of(battle, battle.find(figure.id)[0], figure)), default=0)
        or speed
    )
