"""The `move` command."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from rules.games.wotr_skirmish import turn
from rules.games.wotr_skirmish.formations import Formation
from rules.games.wotr_skirmish.options import DIFFICULT_GROUND, NEAR_ENEMY
from rules.games.wotr_skirmish.profiles import model_of
from rules.games.wotr_skirmish.this_round import MOVE, figure_round, round_of
from rules.games.wotr_skirmish.walking import cost_of
from rules.geometry import positions
from rules.geometry.distances import ADJACENT, Piece, as_inches, gap_to, measured
from rules.language.command import MEASUREMENT, Flag, Key
from rules.language.kinds import INCHES
from rules.parts import moving
from rules.parts.closing_up import close_up, closing_remark
from rules.parts.moving import March, MovePlan
from rules.state.battle import Battle, Figure, Unit
from rules.state.draft import Draft
from rules.state.events import Point
from rules.state.house_rules import HelpText, house_mark
from rules.state.wording import HOUSE_VALUE


class Move(moving.Move, frozen=True):
    """Move a formation.

    On a map, its models may use up its move one by one. A split formation closes up as it moves.
    """

    example = "move spears distance=4"

    distance: Annotated[
        float | None,
        Key(INCHES, "How far its furthest model goes. Over half forbids shooting.", counts_as=MEASUREMENT),
    ] = None
    near_enemy: Annotated[
        bool | None,
        Flag(
            HelpText.quoting('It starts within {}" of an enemy, which halves its move.', NEAR_ENEMY),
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
        return MovePlan(
            unit, far + self._house_remark(draft.battle, unit) + moving.coherency_reminder(unit.living)
        )

    def plan_on_map(self, draft: Draft, to: Point) -> MovePlan:
        (unit, figures), turn_now = draft.figures_in_play(self.unit), draft.battle.turn
        whole = self.unit == unit.id
        under_way = round_of(unit).move and unit.id in turn_now.active and turn_now.phase == MOVE
        if not under_way or (whole and round_of(unit).moved_whole):
            unit = self._begin(draft, unit.id)
        if whole:
            draft.remember(unit, moved_whole=True)
        march = self.march(draft, unit, figures, to)
        costs = [cost_of(draft.battle, leg) if self.distance is None else self.distance for leg in march.legs]
        remark = self._check_march(draft, march, costs)
        moving.require_coherency(draft, march)
        if whole:
            remark = closing_remark(draft.battle, march) + remark
        else:
            _require_no_straying(draft, march)
        return MovePlan(unit, remark + self._house_remark(draft.battle, unit), march, costs)

    def march(self, draft: Draft, unit: Unit, figures: Sequence[Figure], to: Point) -> March:
        """The models' routes.

        A formation that casualties have split closes up as it goes, within half its Move if it means to
        shoot.
        """
        march, battle = super().march(draft, unit, figures, to), draft.battle
        if len(figures) < len(unit.living):
            return march
        formation, most = Formation(battle, unit), allowance(battle, unit, self.near_enemy)
        half = [formation.move / 2] if formation.troops.weapon and march.inches <= formation.move / 2 else []
        allowances = [{each.id: inches - moving.spent(each) for each in figures} for inches in (*half, most)]
        return close_up(battle, march, allowances, partial(cost_of, battle))

    def by_the_map(self, battle: Battle) -> dict[str, str]:
        unit, found = battle.unit_with(self.unit), {}
        if positions.is_placed(unit):
            found["near_enemy"] = "yes" if _is_halved(battle, unit, None) else "no"
        if march := self.unjudged_march(battle):
            found["distance"] = as_inches(max(cost_of(battle, leg) for leg in march.legs))
        return found

    def _house_remark(self, battle: Battle, unit: Unit) -> str:
        """Words for the log, if the move is halved and that distance is a house rule."""
        shown = NEAR_ENEMY.is_changed(battle) and _is_halved(battle, unit, self.near_enemy)
        return _near_enemy(battle) if shown else ""

    def _begin(self, draft: Draft, unit_id: str) -> Unit:
        unit = draft.battle.units[unit_id]
        halved = (
            positions.is_placed(unit) and unit.in_play and _is_halved(draft.battle, unit, self.near_enemy)
        )
        turn.act(draft, unit_id, MOVE)
        if halved:
            draft.remember(unit, move_halved=True)
        return draft.battle.units[unit_id]

    def _check_march(self, draft: Draft, march: March, costs: Sequence[float]) -> str:
        """Refuses a march that takes any model too far. Returns a remark for the log."""
        battle, unit = draft.battle, march.unit
        totals = {
            leg.figure.id: measured(moving.spent(leg.figure) + cost)
            for leg, cost in zip(march.legs, costs, strict=True)
        }
        slowed = self.distance is None and any(
            cost > leg.inches for leg, cost in zip(march.legs, costs, strict=True)
        )
        ground = " through difficult ground" + HOUSE_VALUE if slowed else ""
        in_all = " in all" if any(moving.spent(leg.figure) for leg in march.legs) else ""
        how = in_all + march.detour + (", counting difficult ground" + HOUSE_VALUE if slowed else "")
        # The way that a hero came to join it uses up his own move, and not the formation's.
        for hero in (leg.figure for leg in march.legs if figure_round(leg.figure).changed_formation):
            self._require_allowance(draft, unit, f"{battle.name_of(hero)} ({hero.id})", totals[hero.id], how)
            totals[hero.id] = max(costs)
        return ground + self._check_distance(draft, unit, march.who, max(totals.values()), how)

    def _check_distance(self, draft: Draft, unit: Unit, who: str, inches: float, how: str = "") -> str:
        """Refuses a move that is too long. Returns a remark for the log."""
        self._require_allowance(draft, unit, who, inches, how)
        formation = Formation(draft.battle, unit)
        if 2 * inches <= formation.move:
            return ""
        draft.remember(unit, moved_far=True)
        return ", which is over half a move: no shooting this turn" if formation.troops.weapon else ""

    def _require_allowance(self, draft: Draft, unit: Unit, who: str, inches: float, how: str) -> None:
        most = allowance(draft.battle, unit, self.near_enemy)
        if inches > most:
            map_halved = most < Formation(draft.battle, unit).move and not self.near_enemy
            near = _near_enemy(draft.battle) if map_halved else ""
            draft.refuse(
                "move-allowance", f"{who} may move {as_inches(most)}{near}, not {as_inches(inches)}{how}"
            )


def allowance(battle: Battle, unit: Unit, near_enemy: bool | None = None) -> float:
    return Formation(battle, unit).move / (2 if _is_halved(battle, unit, near_enemy) else 1)


def inches_left(battle: Battle, unit: Unit, hero: Figure) -> float:
    """How far a hero may still go by himself. With no Move of his own, he has his formation's."""
    move = model_of(battle, hero).move or Formation(battle, unit).move
    return max(measured(move / (2 if _is_halved(battle, unit, None) else 1) - moving.spent(hero)), 0)


def is_slowed(battle: Battle, unit: Unit) -> bool:
    """Whether difficult ground costs the formation more."""
    return DIFFICULT_GROUND.of(battle) and Formation(battle, unit).type != "flying monster"


def _near_enemy(battle: Battle) -> str:
    return f', starting within {NEAR_ENEMY.of(battle)}" of an enemy' + house_mark(battle, NEAR_ENEMY)


def _is_halved(battle: Battle, unit: Unit, typed: bool | None) -> bool:
    if typed is not None:
        return typed
    if round_of(unit).move:  # it is where the formation started that counts
        return round_of(unit).move_halved
    return positions.is_placed(unit) and bool(
        positions.enemies_within(battle, unit, NEAR_ENEMY.of(battle), most=6)
    )


def stragglers(groups: list[list[Piece]]) -> int:
    """How many models stand apart from every other of their formation."""
    return sum(len(group) == 1 for group in groups)


def _require_no_straying(draft: Draft, march: March) -> None:
    """Refuses a march that takes a model which is already cut off from its formation anywhere but towards it."""
    [leg], battle = march.legs, draft.battle
    [piece] = positions.pieces(battle, [leg.figure])
    if mates := [each for each in positions.standing(battle, march.unit) if each.id != piece.id]:
        before, after = gap_to(piece, mates), gap_to(piece.moved_to(leg.route[-1]), mates)
        if ADJACENT < before <= after:
            reason = f"{march.who} would still be {as_inches(after)} from the rest of {march.unit.name}"
            draft.refuse("coherency", reason, "move it towards them")
