"""A simulation and a review, as rows and as JSON."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.computer.luck import Judged
from rules.computer.review import Review
from rules.forces.worth import worth
from rules.ruleset.ruleset import rules_of
from rules.state.battle import Battle, side_title
from rules.state.display import Row
from rules.state.options import ROUNDS
from rules.state.phrases import counted, listed, percent
from tracker.core.data import Json
from tracker.core.plain import names_in, plain
from tracker.core.simulation import Forecast

_GAP = Row("", "")
NOT_PEOPLE = "These are the computer's results, and people's may differ."


class UnitRecord(NamedTuple):
    id: str
    side: str
    points: int
    felled: float  # the enemy's points, in an average battle
    earns: float  # that, for each of its own
    survives: float


def chance_rows(forecast: Forecast) -> list[Row]:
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


def fairness_rows(forecast: Forecast, *, finished: bool = True) -> list[Row]:
    if not forecast.runs:
        return [Row("", "The computer is playing it out…", "quiet")]
    if advice := _handicap_words(forecast):
        verdict = Row("", f"It is not fair. {advice}", "warn")
    elif finished:
        verdict = Row("", "It is fair, as far as these battles can tell.", "good")
    else:
        verdict = Row("", "No side is clearly ahead yet.", "good")
    more = [] if finished else [Row("", "Still playing…", "quiet")]
    return [verdict, _GAP, *chance_rows(forecast), *more, _GAP, *_cautions(forecast)]


def forecast_rows(forecast: Forecast) -> list[Row]:
    rows = chance_rows(forecast)
    if advice := _handicap_words(forecast):
        rows.append(Row("", advice))
    rows += [_GAP, Row("", "Which units earn their points", "strong")]
    for unit in sorted(_units(forecast), key=lambda unit: (unit.side, -unit.earns)):
        fells = f"fells {unit.felled:.0f} points for its {unit.points} ({unit.earns:.0%})"
        text = f"{fells}; {unit.survives:.0%} survive"
        rows.append(Row(forecast.battle.units[unit.id].name, text, "good" if unit.earns >= 1 else ""))
    return [*rows, _GAP, *_cautions(forecast)]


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


def review_rows(review: Review) -> list[Row]:
    rows = [Row("", review.verdict, "strong")]
    if review.unjudged:
        text = f"The odds of {counted(review.unjudged, 'step')} can't be known, so those are left out."
        rows.append(Row("", text, "quiet"))
    if not review.steps:
        return rows
    rows += [_GAP, *(Row(side_title(side), _tally_words(review, side)) for side in review.battle.sides)]
    rows += [_GAP, Row("", "Turning points", "strong")]
    rows += (Row(f"#{each.step}", _turning_point(review.battle, each)) for each in review.turning_points)
    rows += [_GAP, Row("", "By round: luck, and the harm that its attacks were worth", "strong")]
    for number in review.rounds:
        tallies = ((side, review.tally(side, number)) for side in review.battle.sides)
        words = (f"{side_title(side)} {each.luck:+z.0f} on {each.expected:.0f}" for side, each in tallies)
        rows.append(Row(f"Round {number}", "; ".join(words)))
    return rows


def by_round_rows(chances: Mapping[int, Forecast]) -> list[Row]:
    known = {number: each for number, each in chances.items() if each.runs}
    if not known:
        return []
    rows = [_GAP, Row("", "The chance to win, as each round began", "strong")]
    for number, each in known.items():
        words = (f"{side_title(side)} {percent(each.chance(side))}" for side in each.battle.sides)
        rows.append(Row(f"Round {number}", "; ".join(words)))
    runs = min(each.runs for each in known.values())
    return [*rows, Row("", f"From {counted(runs, 'battle')} each. {NOT_PEOPLE}", "quiet")]


def review_data(review: Review) -> Json:
    def tally(side: str, round_: int | None = None) -> Json:
        return {name: round(value, 2) for name, value in review.tally(side, round_)._asdict().items()}

    def step_data(step: Judged) -> Json:
        values = step._asdict().items()
        return {
            name: round(value, 4) if isinstance(value, float) else value
            for name, value in values
            if name != "variance"
        }

    return {
        "steps": list(map(step_data, review.steps)),
        "sides": [
            {
                "id": side,
                **tally(side),
                "rounds": [{"round": each, **tally(side, each)} for each in review.rounds],
            }
            for side in review.battle.sides
        ],
        "turning_points": [
            {"step": each.step, "text": _turning_point(review.battle, each)} for each in review.turning_points
        ],
        "verdict": review.verdict,
        "unjudged": review.unjudged,
    }


def _turning_point(battle: Battle, step: Judged) -> str:
    expected = (
        f"about {step.expected_casualties:.1f} should have fallen"
        if step.chance is None
        else f"its chance was {percent(step.chance)}"
    )
    text = plain(step.text, rules_of(battle).rules, names_in(battle))
    return f"{step.luck:+z.0f} points for {side_title(step.side)}, as {expected}. {text}"


def _handicap_words(forecast: Forecast) -> str:
    if not forecast.handicap:
        return ""
    side, points = forecast.handicap
    return f"About {points:,} more points for {side_title(side)} may even it."


def _tally_words(review: Review, side: str) -> str:
    luck, expected, given_up = review.tally(side)
    targets = f"; better targets would have added {given_up:.0f}" if round(given_up) else ""
    return f"luck {luck:+z.0f} points; its attacks were worth {expected:.0f}{targets}"


def _units(forecast: Forecast) -> Iterator[UnitRecord]:
    for unit in (each for each in forecast.battle.deployed() if each.is_left):
        points, felled = worth(forecast.battle, unit).points_left, forecast.mean("felled", unit.id)
        numbers = (felled, felled / max(points, 1), forecast.mean("survivors", unit.id))
        yield UnitRecord(unit.id, unit.side, points, *(round(each, 3) for each in numbers))


def _cautions(forecast: Forecast) -> list[Row]:
    table, texts = forecast.battle.table, [NOT_PEOPLE]
    if not forecast.has_own_map:
        texts.append(
            f"The battle has no map, so they were played on a standard table of {table.width:g} by {table.height:g}."
        )
    if forecast.unapplied:
        texts.append(f"These abilities were left out: {listed(forecast.unapplied, most=20)}.")
    return [Row("", text, "quiet") for text in texts]
