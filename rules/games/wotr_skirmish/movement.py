"""The `move` command."""

from typing import Annotated

from rules.games.wotr_skirmish import turn
from rules.games.wotr_skirmish.formations import Formation
from rules.games.wotr_skirmish.this_round import MOVE, round_of
from rules.geometry import positions
from rules.geometry.distances import Piece, as_inches, measured
from rules.language.command import MEASUREMENT, Flag, Key
from rules.language.kinds import INCHES
from rules.parts import moving
from rules.parts.moving import MovePlan
from rules.state.battle import Battle, Unit
from rules.state.draft import Draft
from rules.state.events import Point

NEAR_ENEMY = 6


class Move(moving.Move, frozen=True):
    """Move a formation.

    On a map, its models may use up its move one by one.
    """

    example = "move spears distance=4"

    distance: Annotated[
        float | None,
        Key(INCHES, "How far its furthest model goes. Over half forbids shooting.", counts_as=MEASUREMENT),
    ] = None
    near_enemy: Annotated[
        bool | None,
        Flag(
            'It starts within 6" of an enemy, which halves its move.',
            label="Near an enemy",
            counts_as=MEASUREMENT,
        ),
    ] = None

    def plan_without_map(self, draft: Draft) -> MovePlan:
        unit = self._begin(draft, self.unit)
        if self.distance is None:
            far = f" up to {as_inches(allowance(draft.battle, unit, self.near_enemy))}"
        else:
            far = f' {self.distance:g}"{self._check_distance(draft, unit, unit.name, self.distance)}'
        return MovePlan(unit, far + moving.coherency_reminder(unit.living))

    def plan_on_map(self, draft: Draft, to: Point) -> MovePlan:
        (unit, figures), turn_now = draft.figures_in_play(self.unit), draft.battle.turn
        whole = self.unit == unit.id
        under_way = round_of(unit).move and unit.id in turn_now.active and turn_now.phase == MOVE
        if not under_way or (whole and round_of(unit).moved_whole):
            unit = self._begin(draft, unit.id)
        if whole:
            draft.remember(unit, moved_whole=True)
        march = self.march(draft, unit, figures, to)
        costs = [leg.inches if self.distance is None else self.distance for leg in march.legs]
        furthest = measured(
            max(moving.spent(figure) + cost for figure, cost in zip(figures, costs, strict=True))
        )
        in_all = " in all" if any(map(moving.spent, figures)) else ""
        remark = self._check_distance(draft, unit, march.who, furthest, in_all + march.detour)
        moving.require_coherency(draft, march, _stragglers)
        return MovePlan(unit, remark, march, costs)

    def by_the_map(self, battle: Battle) -> dict[str, str]:
        unit, found = battle.unit_with(self.unit), {}
        if positions.is_placed(unit):
            found["near_enemy"] = "yes" if _is_halved(battle, unit, None) else "no"
        if march := self.unjudged_march(battle):
            found["distance"] = as_inches(march.inches)
        return found

    def _begin(self, draft: Draft, unit_id: str) -> Unit:
        unit = draft.battle.units[unit_id]
        halved = (
            positions.is_placed(unit) and unit.in_play and _is_halved(draft.battle, unit, self.near_enemy)
        )
        turn.act(draft, unit_id, MOVE)
        if halved:
            draft.remember(unit, move_halved=True)
        return draft.battle.units[unit_id]

    def _check_distance(self, draft: Draft, unit: Unit, who: str, inches: float, how: str = "") -> str:
        """Refuses a move that is too long. Returns a remark for the log."""
        formation, most = Formation(draft.battle, unit), allowance(draft.battle, unit, self.near_enemy)
        if inches > most:
            map_halved = most < formation.move and not self.near_enemy
            near = f', starting within {NEAR_ENEMY}" of an enemy' if map_halved else ""
            reason = f"{who} may move {as_inches(most)}{near}, not {as_inches(inches)}{how}"
            draft.refuse("move-allowance", reason)
        if 2 * inches <= formation.move:
            return ""
        draft.remember(unit, moved_far=True)
        return ", too far to shoot" if formation.troops.weapon else ""


def allowance(battle: Battle, unit: Unit, near_enemy: bool | None = None) -> float:
    return Formation(battle, unit).move / (2 if _is_halved(battle, unit, near_enemy) else 1)


def _is_halved(battle: Battle, unit: Unit, typed: bool | None) -> bool:
    if typed is not None:
        return typed
    if round_of(unit).move:  # it is where the formation started that counts
        return round_of(unit).move_halved
    return positions.is_placed(unit) and bool(positions.enemies_within(battle, unit, NEAR_ENEMY, most=6))


def _stragglers(groups: list[list[Piece]]) -> int:
    return sum(len(group) == 1 for group in groups)
