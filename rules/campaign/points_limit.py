"""Holds each team in a battle to a number of points, and finds units that fit."""

from collections.abc import Iterable, Mapping, Sequence

from rules.campaign.state import fit_figures
from rules.ruleset.ruleset import rules_of
from rules.state.battle import Battle, Unit, side_title
from rules.state.draft import Draft
from rules.state.phrases import counted, listed
from rules.state.wording import phrase

RULE = "points"
_STEPS = 2000  # totals that are told apart, so that a huge limit is no slower than this one


def within_limit(
    draft: Draft,
    units: list[Unit],
    sides: Sequence[str],
    partners: Iterable[Sequence[str]],
    limit: int,
    *,
    fit: bool,
) -> list[Unit]:
    """The units that take the field. Too many are refused or, with `fit`, some are left behind."""
    costs = {unit.id: _fielded_points(draft.battle, unit) for unit in units}
    fitting, excesses, obstacles = set[str](), [], []
    team_of = {side: tuple(team) for team in partners for side in team}
    for team in dict.fromkeys(team_of.get(side, (side,)) for side in sides):
        armies = [{unit.id: costs[unit.id] for unit in units if unit.side == side} for side in team]
        brought = sum(sum(army.values()) for army in armies)
        least = sum(min(army.values()) for army in armies)
        name = " & ".join(map(side_title, team))
        if brought > limit:
            excesses.append(
                f"{name} would bring {counted(brought, 'point')}, {brought - limit:,} over {limit:,}"
            )
        if least > limit:
            obstacles.append(f"{name} can't bring fewer than {least:,}")
        else:
            fitting.update(_team_choice(armies, limit))
    draft.log(f"The limit is {counted(limit, 'point')}", tone="quiet")
    if not excesses:
        return units
    chosen = [unit for unit in units if unit.id in fitting]
    if obstacles or not fit:
        offer = f"units={','.join(unit.id for unit in chosen)} would do, and adding `fit` takes those"
        draft.refuse(RULE, "; ".join(excesses), "; ".join(obstacles) or offer, units)
        return units
    behind = [unit for unit in units if unit.id not in fitting]
    # A line that names a hidden unit is kept from its rivals, so each of those has its own.
    for group in ([unit for unit in behind if not unit.hidden], *([unit] for unit in behind if unit.hidden)):
        if group:
            draft.log(phrase("Left behind: {}", listed((phrase("{}", unit) for unit in group), most=99)))
    return chosen


def _fielded_points(campaign: Battle, unit: Unit) -> int:
    return rules_of(campaign).forces.points(campaign, unit, fit_figures(unit))


def _team_choice(armies: Sequence[Mapping[str, int]], limit: int) -> list[str]:
    """Units of every partner. They share the limit evenly, and what one can't use passes to the next."""
    chosen: list[str] = []
    waiting = sorted(armies, key=lambda army: sum(army.values()), reverse=True)
    while waiting:
        army = waiting.pop()
        share = max(limit // (len(waiting) + 1), limit - sum(sum(other.values()) for other in waiting))
        most = limit - sum(min(other.values()) for other in waiting)
        taken = _fullest(army, min(max(share, min(army.values())), most))
        chosen += taken
        limit -= sum(army[key] for key in taken)
    return chosen


def _fullest(costs: Mapping[str, int], limit: int) -> tuple[str, ...]:
    """The units that come nearest to the limit without passing it."""
    if sum(costs.values()) <= limit:
        return tuple(costs)
    step = limit // _STEPS + 1
    best: dict[int, tuple[int, tuple[str, ...]]] = {0: (0, ())}
    for key, cost in costs.items():
        for total, taken in list(best.values()):
            if cost and total + cost <= limit:
                best.setdefault(-(-(total + cost) // step), (total + cost, (*taken, key)))
    return (*best[max(best)][1], *(key for key, cost in costs.items() if not cost))
