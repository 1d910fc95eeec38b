"""Battles between two copies of one small army, in which neither side has the better troops."""

from functools import cache

from msgspec.structs import replace

from rules.computer.playout import prepared
from rules.games.registry import ruleset
from rules.play.setup import set_up
from rules.state.battle import Battle
from rules.state.force import Force
from saves.library.forces import load_force
from saves.library.option_files import load_options
from saves.library.scenarios import named_scenario
from tracker.core.starting.examples import example_forces

SIDES = ("one", "two")
_UNITS = 4


@cache
def army(rules: str, number: int) -> Force:
    """About four units of one of the example forces."""
    forces = list(map(load_force, example_forces(rules)))
    force = forces[number % len(forces)]
    units = force.units[:: max(len(force.units) // _UNITS, 1)][:_UNITS]
    return replace(force, units=units, budget=None)


@cache
def start(rules: str, scenario: str, number: int) -> Battle:
    options = load_options(ruleset(rules), "orders-and-pins" if ruleset(rules).game_files else None)
    forces = [replace(army(rules, number), side=side) for side in SIDES]
    return prepared(set_up(forces, options, overruled=True, scenario=named_scenario(scenario)).battle)
