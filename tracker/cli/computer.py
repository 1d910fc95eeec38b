"""The calls that use the computer player: play, simulate and review."""

from argparse import Namespace
from contextlib import suppress
from random import SystemRandom

from rules.language.names import find_side
from rules.parts.commands.computer import LEVELS
from rules.play.actions import waiting_on
from rules.state.errors import NotUnderstood
from rules.state.phrases import listed, unknown
from tracker.cli.output import page, say, say_json
from tracker.cli.progress import ProgressBar
from tracker.cli.seats import opened_save
from tracker.core import forecasts, simulation
from tracker.core.computer import Computer
from tracker.core.data import battle_data
from tracker.core.review import chances_by_round, review_of, round_starts
from tracker.core.truth.undoing import to_be_undone
from tracker.core.words import log_text


def play(options: Namespace) -> None:
    with opened_save(options) as save:
        ledger = save.ledger
        ledger.require_battle("played by the computer")
        first = ledger.step
        for step in Computer(ledger).play_on(options.rounds):
            say(*([] if options.json else log_text(step, ledger.entry(step).lines)))
        state = battle_data(ledger.name, ledger.step, ledger.battle, to_be_undone(ledger, ledger.step))
        if options.json:
            say_json(
                {
                    "steps": ledger.step - first,
                    **{key: state[key] for key in ("step", "round", "over", "winner", "waiting_on")},
                }
            )
        elif not state["over"]:
            say(f"Round {state['round']}: waiting on {listed(waiting_on(ledger.battle))}.")


def simulate(options: Namespace) -> None:
    with opened_save(options) as save:
        history = save.ledger
        history.require_battle("simulated")
        battle = history.battle_at(history.find_step(options.at, options.round))
    for _, level in options.level:
        if level.casefold() not in LEVELS:
            raise NotUnderstood(unknown("level", level, LEVELS))
    levels = {find_side(battle, side).id: level.casefold() for side, level in options.level}
    forecast = simulation.Forecast(battle, options.rounds, levels)
    seed = SystemRandom().random() if options.seed is None else options.seed
    with ProgressBar() as bar, suppress(KeyboardInterrupt):  # it prints what it has
        for _ in simulation.simulate(forecast, options.runs, seed, options.jobs):
            bar(forecast.runs, options.runs - 1)
    if options.json:
        say_json(forecasts.forecast_data(forecast))
    else:
        say(
            *page(forecasts.forecast_rows(forecast))
            if forecast.runs
            else ["No battle was played to its end."]
        )


def review(options: Namespace) -> None:
    with opened_save(options) as save, ProgressBar() as bar:
        history = save.ledger
        found, starts = review_of(history, bar), round_starts(history) if options.runs else {}
    chances: dict[int, simulation.Forecast] = {}
    with ProgressBar() as bar, suppress(KeyboardInterrupt):
        for chances in chances_by_round(starts, options.runs):  # noqa: B007 - the last is wanted
            bar(0, options.runs * len(starts) - 1)
    if options.json:
        by_round = [{"round": key, **forecasts.forecast_data(each)} for key, each in chances.items()]
        say_json({**forecasts.review_data(found), "chances": by_round})
    else:
        say(*page([*forecasts.review_rows(found), *forecasts.by_round_rows(chances)]))
