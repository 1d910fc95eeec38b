"""Is it fair? The computer plays a battle out many times, and the results are given as rows and as JSON."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.forces.worth import worth
from rules.language.names import find_side
from rules.parts.commands.computer import LEVELS
from rules.state.battle import Battle, side_title
from rules.state.display import Row
from rules.state.errors import NotUnderstood
from rules.state.options import ROUNDS
from rules.state.phrases import counted, in_points, listed, percent, unknown
from tracker.core.analysis.simulation import Forecast, Run, play_runs
from tracker.core.printing.data import Json

_GAP = Row("", "")
NOT_PEOPLE = "These are the computer's results, and people's may differ."


class _UnitForecast(NamedTuple):
    id: str
    side: str
    points: int
    felled: float  # the enemy's points, in an average battle
    earns: float  # points felled for each point of its own
    survives: float


class Simulation:
    """A battle for the computer to play out. It needs no save, so it may be played in another thread."""

    def __init__(self, battle: Battle, rounds: int | None = None, levels: Mapping[str, str] = {}) -> None:
        """`levels` says how well to play each side, with both words as a user typed them."""
        for level in levels.values():
            if level.casefold() not in LEVELS:
                raise NotUnderstood(unknown("level", level, LEVELS))
        by_id = {find_side(battle, side).id: level.casefold() for side, level in levels.items()}
        self._forecast = Forecast(battle, rounds, by_id)

    def play(self, runs: int, seed: object, jobs: int | None = None) -> Iterator[int]:
        """Plays the runs in `jobs` processes, and after each yields how many have been played."""
        wanted = [Run(self._forecast, number) for number in range(runs)]
        return (forecast.runs for forecast in play_runs(wanted, seed, jobs))

    def fairness_rows(self, *, finished: bool) -> list[Row]:
        """Each side's chance so far, and the verdict once the runs are `finished`."""
        forecast = self._forecast
        if not forecast.runs:
            return [Row("", "The computer is playing it out…", "quiet")]
        if not finished:
            behind = (
                f"the odds are against {side_title(forecast.handicap[0])}"
                if forecast.handicap
                else "no side is clearly ahead"
            )
            verdict = Row("", f"Still playing… So far, {behind}.", "quiet")
        elif advice := _handicap_words(forecast):
            verdict = Row("", f"It is not fair. {advice}", "warn")
        else:
            verdict = Row("", "It is fair, as far as these battles can tell.", "good")
        return [verdict, _GAP, *_chance_rows(forecast), _GAP, *_cautions(forecast)]

    def rows(self) -> list[Row]:
        """Each side's chance, and which units earn their points."""
        forecast = self._forecast
        if not forecast.runs:
            return [Row("", "No battle was played to its end.")]
        rows = _chance_rows(forecast)
        if advice := _handicap_words(forecast):
            rows.append(Row("", advice))
        rows += [_GAP, Row("", "Which units earn their points", "strong")]
        for unit in sorted(_units(forecast), key=lambda unit: (unit.side, -unit.earns)):
            fells = f"fells {in_points(unit.felled)} for its {unit.points} ({unit.earns:.0%})"
            text = f"{fells}; {unit.survives:.0%} survive"
            rows.append(Row(forecast.battle.units[unit.id].name, text, "good" if unit.earns >= 1 else ""))
        return [*rows, _GAP, *_cautions(forecast)]

    def data(self) -> Json:
        return forecast_data(self._forecast)


def _chance_rows(forecast: Forecast) -> list[Row]:
    rows = []
    for side in forecast.battle.sides:
        low, high = forecast.interval(side)
        wins = f"wins {percent(forecast.chance(side))} ({low:.0%} to {high:.0%})"
        losses = f"loses {percent(1 - forecast.mean('left', side))} of its points"
        score = f"scores {forecast.mean('scores', side):.1f}"
        rows.append(Row(side_title(side), f"{wins}; it usually {losses}, and {score}"))
    draws = f", of which {forecast.wins[None]} drawn" if forecast.wins[None] else ""
    basis = (
        f"From {counted(forecast.runs, 'battle')}{draws}, to the end of round {ROUNDS.of(forecast.battle)}."
    )
    return [*rows, Row("", basis, "quiet")]


def forecast_data(forecast: Forecast) -> Json:
    sides = [
        {
            "id": side,
            "level": forecast.levels[side],
            "wins": forecast.wins[side],
            "chance": round(forecast.chance(side), 4),
            **dict(zip(("low", "high"), (round(each, 4) for each in forecast.interval(side)), strict=True)),
            "points_lost": round(1 - forecast.mean("left", side), 4),
            "score": round(forecast.mean("scores", side), 2),
        }
        for side in forecast.battle.sides
    ]
    handicap = forecast.handicap
    return {
        "runs": forecast.runs,
        "draws": forecast.wins[None],
        "sides": sides,
        "units": [unit._asdict() for unit in _units(forecast)],
        "handicap": handicap and {"side": handicap[0], "points": handicap[1]},
        "standard_table": not forecast.has_own_map,
        "unapplied": forecast.unapplied,
        "notes": [row.text for row in _cautions(forecast)],
    }


def _handicap_words(forecast: Forecast) -> str:
    if not forecast.handicap:
        return ""
    side, points = forecast.handicap
    return f"About {points:,} more points for {side_title(side)} may even it."


def _units(forecast: Forecast) -> Iterator[_UnitForecast]:
    for unit in (each for each in forecast.battle.deployed() if each.is_left):
        points, felled = worth(forecast.battle, unit).points_left, forecast.mean("felled", unit.id)
        numbers = (felled, felled / max(points, 1), forecast.mean("survivors", unit.id))
        yield _UnitForecast(unit.id, unit.side, points, *(round(each, 3) for each in numbers))


def _cautions(forecast: Forecast) -> list[Row]:
    table, texts = forecast.battle.table, [NOT_PEOPLE]
    if not forecast.has_own_map:
        texts.append(
            f"The battle has no map, so they were played on a standard table of {table.width:g} by {table.height:g}."
        )
    if forecast.unapplied:
        texts.append(f"These abilities were left out: {listed(forecast.unapplied, most=20)}.")
    return [Row("", text, "quiet") for text in texts]
