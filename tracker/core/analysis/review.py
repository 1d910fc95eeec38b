"""Was it the dice? A battle's luck, and each team's chance to win as each round began, as one seat may know them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random

from msgspec import Struct

from rules.computer.luck import Judged, judge, may_be_judged
from rules.computer.review import Review, Tally
from rules.state.battle import Battle, side_title
from rules.state.display import GAP, Row
from rules.state.phrases import counted, in_points, percent
from tracker.core.analysis.forecasts import NOT_PEOPLE, forecast_data
from tracker.core.analysis.simulation import Forecast, Run, play_runs
from tracker.core.printing.data import Json
from tracker.core.progress import Progress
from tracker.core.truth.history import History
from tracker.core.truth.rollers import roller_of
from tracker.core.truth.statistics import entries

RUNS = 24  # from the start of each round
_QUICK_EFFORT = 300  # units times runs, over all the rounds, which takes some seconds
_MOST_ROUNDS = 12


class RollLuck(Struct, frozen=True):
    """How one attack or test fell."""

    step: int
    side: str
    points: float  # what came of it, less what was to be expected


class ReviewView(Struct, frozen=True, kw_only=True):
    luck: Sequence[RollLuck]  # in the order of the steps
    turning_points: Sequence[RollLuck]  # the greatest first
    rows: Sequence[Row]  # the verdict first
    data: Json  # as `review --json` prints it


class RoundChances(Struct, frozen=True, kw_only=True):
    """The chance to win from the start of one round, by the runs that have been played so far."""

    runs: int
    by_team: Mapping[str, float]
    titles: Mapping[str, str]  # of the teams that there were then
    data: Json  # as `simulate --json` prints it


class Reviewer:
    def __init__(self, history: History) -> None:
        self._history = history

    def review(self, progress: Progress | None = None) -> ReviewView:
        review = _judge_steps(self._history, progress)
        return ReviewView(
            luck=[RollLuck(each.step, each.side, each.luck) for each in review.steps],
            turning_points=[RollLuck(each.step, each.side, each.luck) for each in review.turning_points],
            rows=_review_rows(review),
            data=_review_data(review),
        )

    def chances(
        self, runs: int | None, progress: Progress | None = None
    ) -> Iterator[dict[int, RoundChances]]:
        """Has the computer play on from each round, and yields the chances by round after every run.

        `runs` are played from each round; None is as many as are quick. The rounds fill in together.
        A remote seat gets only one of the host's processor cores.
        """
        starts = _round_starts(self._history) if runs != 0 else {}
        if runs is None:
            runs = min(_QUICK_EFFORT // max(sum(len(each.units) for each in starts.values()), 1), RUNS)
        forecasts = {number: Forecast(battle) for number, battle in starts.items()}
        found = {number: _round_chances(each) for number, each in forecasts.items()}
        order = list(product(range(runs), forecasts))
        wanted = [Run(forecasts[number], run) for run, number in order]
        for done, forecast in enumerate(play_runs(wanted, 0, jobs=1 if self._history.seat.remote else None)):
            _, number = order[done]
            found = found | {number: _round_chances(forecast)}
            yield found
            if progress:
                progress(done, len(order) - 1)


def chance_rows(chances: Mapping[int, RoundChances]) -> list[Row]:
    known = {number: each for number, each in chances.items() if each.runs}
    if not known:
        return []
    rows = [GAP, Row("", "The chance to win, as each round began", "strong")]
    for number, each in known.items():
        words = (f"{side_title(team)} {percent(chance)}" for team, chance in each.by_team.items())
        rows.append(Row(f"Round {number}", "; ".join(words)))
    runs = min(each.runs for each in known.values())
    return [*rows, Row("", f"From {counted(runs, 'battle')} each. {NOT_PEOPLE}", "quiet")]


def _judge_steps(history: History, progress: Progress | None) -> Review:
    judged, unjudged = [], 0
    for entry in entries(history, history.step, progress):
        if entry.step and entry.verb and may_be_judged(history.battle, entry.verb, entry.events):
            before, after = history.battle_at(entry.step - 1), history.battle_at(entry.step)
            found = judge(entry.step, entry.events, before, after, roller_of(Random(entry.step)))
            judged += [found] if found else []
            unjudged += found is None and not after.waiting
    return Review(history.battle, judged, unjudged)


def _round_starts(history: History) -> dict[int, Battle]:
    """The battle as each round began, where it was on a map. Only the last rounds of a long battle are given."""
    last = history.battle.turn.round
    steps = {
        number: history.save.timeline.start_of(number) or 0
        for number in range(max(last - _MOST_ROUNDS, 0) + 1, last + 1)
    }
    if 1 in steps:  # once it has been laid out
        steps[1] = next(
            (step for step in range(min(history.step, 200) + 1) if history.battle_at(step).turn.order),
            history.step,
        )
    starts = {number: history.battle_at(step) for number, step in steps.items()}
    return {number: battle for number, battle in starts.items() if battle.mapped and not battle.over}


def _round_chances(forecast: Forecast) -> RoundChances:
    by_team = {team: forecast.chance(team) for team in forecast.battle.teams}
    return RoundChances(
        runs=forecast.runs,
        by_team=by_team,
        titles={team: side_title(team) for team in by_team},
        data=forecast_data(forecast),
    )


def _review_rows(review: Review) -> list[Row]:
    rows = [Row("", review.verdict, "strong")]
    if review.unjudged:
        left_out = "it" if review.unjudged == 1 else "them"
        text = f"The odds of {counted(review.unjudged, 'step')} can't be known, so the review leaves {left_out} out."
        rows.append(Row("", text, "quiet"))
    if not review.steps:
        return rows
    sides = [side for team in review.battle.teams.values() for side in team.sides]
    rows += [GAP, *(Row(side_title(side), _tally_words(review, side)) for side in sides)]
    rows += [GAP, Row("", "Turning points", "strong")]
    rows += (Row(f"#{each.step}", _turning_point(each)) for each in review.turning_points)
    rows += [GAP, Row("", "Luck by round", "strong")]
    for number in review.rounds:
        tallies = ((side, review.tally(side, number)) for side in sides)
        words = (_round_words(side, each) for side, each in tallies)
        rows.append(Row(f"Round {number}", "; ".join(words)))
    return rows


def _review_data(review: Review) -> Json:
    def tally(side: str, round_: int | None = None) -> Json:
        return {name: round(value, 2) for name, value in review.tally(side, round_)._asdict().items()}

    def step_data(step: Judged) -> Json:
        values = step._asdict().items()
        return {
            name: round(value, 4) if isinstance(value, float) else value
            for name, value in values
            if name not in ("variance", "plain_text")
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
            {"step": each.step, "text": _turning_point(each)} for each in review.turning_points
        ],
        "verdict": review.verdict,
        "unjudged": review.unjudged,
    }


def _turning_point(step: Judged) -> str:
    expected = (
        f"about {step.expected_casualties:.1f} should have fallen"
        if step.chance is None
        else f"its chance was {percent(step.chance)}"
    )
    return (
        f"{in_points(step.luck, signed=True)} for {side_title(step.side)}, as {expected}. {step.plain_text}"
    )


def _round_words(side: str, tally: Tally) -> str:
    kind = "good" if tally.luck > 0 else "bad"
    luck = f"{in_points(abs(tally.luck))} of {kind} luck" if round(tally.luck) else "even luck"
    attacks = f", with attacks worth {tally.expected:.0f}" if round(tally.expected) else ""
    return f"{side_title(side)} had {luck}{attacks}"


def _tally_words(review: Review, side: str) -> str:
    luck, expected, given_up = review.tally(side)
    targets = f"; better targets would have added {given_up:.0f}" if round(given_up) else ""
    return f"luck {in_points(luck, signed=True)}; its attacks were worth {expected:.0f}{targets}"
