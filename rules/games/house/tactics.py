"""Rough figures for the computer player."""

from collections.abc import Iterator
from contextlib import suppress

from rules.games.house.attack import attack_commands
from rules.games.house.attack_plan import Engagement, weapon_ranges
from rules.games.house.game_file import game_of
from rules.games.house.movement import Move, speed_of
from rules.games.house.this_round import round_of
from rules.games.house.weapon_choice import Picks, likely_damage, volley
from rules.language.command import Command
from rules.parts import moving
from rules.parts.destinations import Destinations, candidates
from rules.ruleset.ruleset import rules_of
from rules.ruleset.tactics import Band, CandidateMove, Tactics, Threat, range_spans
from rules.state.battle import Battle, Unit
from rules.state.errors import NotUnderstood

USUAL_MOVE = 6  # inches, where nothing limits a unit's speed
_CLOSE_RANGES = (6,)  # inches within which many games give a bonus
_UNLIMITED = 1000  # inches, for an attack with no range


def threat(battle: Battle, unit: Unit, target: Unit) -> Threat:
    shots, melee = [], 0.0
    reaches = weapon_ranges(battle, unit) or [_UNLIMITED]
    ends = sorted({*reaches, *(each for each in _CLOSE_RANGES if each < reaches[-1])})
    for verb in game_of(battle).attacks:
        engagement = Engagement(battle, verb, unit, target)
        if engagement.is_melee:
            melee = max(melee, _harm(engagement, 0))
            continue
        for beyond, end in range_spans(ends):
            if still := _harm(engagement, end):
                moved = _harm(engagement._replace(moved=True), end)
                covered = _harm(engagement._replace(cover=True), end)
                shots.append(Band.of_harms((beyond, end), still, moved, covered))
    return Threat(shots, melee)


def _harm(engagement: Engagement, inches: float) -> float:
    distances, harm = dict.fromkeys((each.id for each in engagement.unit.living), inches), 0.0
    with suppress(NotUnderstood):
        batches = volley(engagement, distances, Picks()).batches
        harm = sum(likely_damage(batch, engagement.foe.hp) for batch in batches)
    return harm


def speed(battle: Battle, unit: Unit) -> float:
    kinds = {figure.profile: figure for figure in unit.living}.values()
    return min(USUAL_MOVE if (inches := speed_of(battle, each)) is None else inches for each in kinds)


def candidate_moves(battle: Battle, unit: Unit, ways: int) -> list[CandidateMove]:
    if Move.verb not in rules_of(battle).rounds.phase(battle).verbs or any(map(moving.spent, unit.living)):
        return []
    aims = Destinations(battle, unit, unit.living, speed(battle, unit))
    spread = aims.spread(min(weapon_ranges(battle, unit), default=0), ways)
    return candidates(Move(unit=unit.id), spread.items())


def attacks(battle: Battle, unit: Unit, target: Unit, inches: float, thorough: bool) -> Iterator[Command]:
    verbs = rules_of(battle).rounds.phase(battle).verbs
    return (command(unit.id, target.id) for command in attack_commands(battle) if command.verb in verbs)


def has_attack(battle: Battle, unit: Unit) -> bool:
    actions = {rules.action or verb for verb, rules in game_of(battle).attacks.items()}
    return any(f"{battle.turn.phase}: {action}" not in round_of(unit).attacked for action in actions)


TACTICS = Tactics(threat, speed, candidate_moves, attacks, has_attack)
