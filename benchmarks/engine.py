"""Measures the rules alone, in memory, on the 20-unit map example."""

import time
from collections import defaultdict
from functools import partial
from random import Random
from statistics import median

from rules.geometry import distances, terrain, views
from rules.play.actions import actions
from rules.play.game import Game
from rules.play.setup import set_up
from rules.state.battle import Battle
from rules.state.events import INITIATIVE
from saves.library.forces import load_force
from tracker.core.starting.examples import example_forces, example_script
from tracker.core.starting.scripts import commands_in

RUNS = 40


def report(baseline_enter: float) -> None:
    seconds = measure()
    print(
        "In memory, on the 20-unit map example, with the caches of sight, routes and gaps emptied for each run"
    )
    for name in ("move", "shoot"):
        print(f"  {name:24}{1 / seconds[name]:,.0f} steps a second")
    for name in ("actions", "actions, cold"):
        print(f"  {name:24}{seconds[name] / baseline_enter:.2f}x the baseline's Enter to paint")


def measure() -> dict[str, float]:
    """The median run's mean seconds for each verb, and for listing a side's actions.

    `actions` is listed before each step, as in play; `actions, cold` empties the caches each time.
    """
    forces = [load_force(file) for file in example_forces("swm-mass")]
    script = example_script("swm-mass/map").read_text("utf-8").splitlines()
    lines = [line.partition(" hits=")[0] for _, line in commands_in(script)]  # so that the dice are rolled
    means = defaultdict(list)
    for _ in range(RUNS):
        start = set_up(forces, {}, overruled=False).battle
        steps, battles = _time_steps(start, lines)
        steps["actions"] = _time_actions(battles, cold=False)
        steps["actions, cold"] = _time_actions(battles[::4], cold=True)
        for name, times in steps.items():
            means[name].append(sum(times) / len(times))
    return {name: median(each) for name, each in means.items()}


def _time_steps(start: Battle, lines: list[str]) -> tuple[dict[str, list[float]], list[Battle]]:
    """Also returns each state in which a side had the move."""
    game, roller = Game(start), partial(Random(1).randint, 1)
    times, battles = defaultdict(list), []
    for line in lines:
        began = time.perf_counter()
        game.play(line, roller)
        times[line.split()[0]].append(time.perf_counter() - began)
        if game.battle.turn.side:
            battles.append(game.battle)
        elif game.battle.turn.round == 1 and game.battle.turn.phase == INITIATIVE:
            forget(game.battle)
    return times, battles


def _time_actions(battles: list[Battle], *, cold: bool) -> list[float]:
    times: list[float] = []
    for battle in battles:
        if cold or not times:
            forget(battle)
        began = time.perf_counter()
        actions(battle, battle.turn.side)
        times.append(time.perf_counter() - began)
    return times


def forget(battle: Battle) -> None:
    """Each run is the same battle, so what was cached would flatter the next."""
    ground = terrain.ground_of(battle)
    for cached in (ground.route, distances.between, distances.crowd_of, views.view_of):
        cached.cache_clear()
