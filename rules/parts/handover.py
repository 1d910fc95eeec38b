"""Whose move it is when there is no referee: a side keeps play until it says that it is done."""

from collections.abc import Mapping

from rules.geometry import positions
from rules.ruleset.ruleset import rules_of
from rules.state.battle import ARRIVES, Battle, Unit
from rules.state.events import INITIATIVE


def with_the_turn(battle: Battle) -> Mapping[str, Unit]:
    """The units that are awaited once no choice or test comes first."""
    units = [] if battle.turn.phase == INITIATIVE else rules_of(battle).rounds.awaited(battle)
    return {unit.id: unit for unit in units if unit.id not in battle.handover.passed}


def deploying_sides(battle: Battle) -> list[str]:
    """The sides that the round waits for: every side before the first, and later any with an arrival to place."""
    turn, sides = battle.turn, list(battle.sides)
    if turn.phase != INITIATIVE:
        return []
    if turn.round > 1:
        seen = (unit for unit in battle.in_play() if not unit.hidden)  # waiting for any other would betray it
        new = (
            unit for unit in seen if unit.counters.get(ARRIVES) == turn.round or not positions.is_placed(unit)
        )
        sides = list(dict.fromkeys(unit.side for unit in new)) if battle.mapped else []
    return [side for side in sides if side not in battle.handover.deployed]


def choosing_sides(battle: Battle) -> list[str]:
    """The sides of the team that has won the initiative, any of which may yet give it away."""
    winner = battle.handover.choosing
    if winner is None:
        return []
    return [side for side in battle.team_of(winner).sides if battle.is_standing(side)] or [winner]


def sides_holding_play(battle: Battle) -> list[str]:
    """The sides that must finish before any other may act, because they are deploying, choosing or acting."""
    acting = list(dict.fromkeys(unit.side for unit in battle.active_units()))
    return deploying_sides(battle) or choosing_sides(battle) or acting


def sides_to_move(battle: Battle) -> list[str]:
    """The sides whose move it is. There are none if the battle can move on by itself."""
    return sides_holding_play(battle) or list(
        dict.fromkeys(unit.side for unit in with_the_turn(battle).values())
    )
