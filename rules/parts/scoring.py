"""Scores, and the ways in which a battle ends by itself."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.forces.survivors import own_figures
from rules.forces.worth import side_worth
from rules.geometry.objectives import holders, objective_name, on_the_map
from rules.ruleset.ruleset import rules_of
from rules.state.battle import FLED, Battle, Unit
from rules.state.draft import Draft
from rules.state.events import HOLDER, Answer, CounterSet, Ended, ObjectiveSet, Question, SideSet, StateSet
from rules.state.options import BREAKS_AT, DESTROYED_POINTS, REFEREED, ROUNDS
from rules.state.phrases import listed
from rules.state.wording import phrase

NOBODY = "none"
SCORED = "scored"  # a lost unit's counter: what its enemies got for it


def add_score(draft: Draft, side_id: str, points: int, why: str) -> str:
    """Changes a side's score, and returns the line for the log."""
    side = draft.battle.sides[side_id]
    draft.emit(SideSet(side.id, side.name, side.score + points))
    text = phrase("{} <scores> {:+}, making {}", side, points, side.score + points)
    return text + ": " + why if why else text


def best_scorer(battle: Battle, among: Iterable[str]) -> str | None:
    """The side with the highest score among these, or None for a tie."""
    scores = {side: battle.sides[side].score for side in among}
    best = [side for side, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else None


def standing_sides(battle: Battle) -> list[str]:
    return [side for side in battle.sides if battle.is_standing(side)]


def score_losses(draft: Draft) -> None:
    """Pays for each unit that is newly lost, and takes back what was paid for one that a correction has restored.

    A hidden unit counts once it is revealed, since the score would give it away.
    """
    battle, points = draft.battle, DESTROYED_POINTS.of(draft.battle)
    if not points:
        return
    for key, figures in own_figures(battle).items():
        unit = battle.units[key]
        host = battle.find(figures[0].id)[0] if figures else unit
        is_dead = bool(figures) and not any(figure.alive for figure in figures)
        is_lost, paid = is_dead or FLED in host.states, unit.counters.get(SCORED, 0)
        if is_lost != bool(paid) and not host.hidden:
            draft.emit(CounterSet(key, SCORED, points if is_lost else 0))
            fate = phrase("<is> destroyed" if is_dead else "<has> fled" if is_lost else "<is> back")
            for side in (side for side in battle.sides if not battle.are_friends(side, unit.side)):
                line = add_score(draft, side, points if is_lost else -paid, phrase("{} {}", unit, fate))
                draft.log(line, tone="good")


def score_round(draft: Draft) -> None:
    """Scores the objectives, and ends the battle if this was its last round or a side has broken."""
    number = draft.battle.turn.round
    for key in [key for key in draft.battle.objectives if key not in on_the_map(draft.battle)]:
        _ask_who_holds(draft, key)
    _score_objectives(draft, "round", f"in round {number}")
    # A side that has been wiped out is broken too, unless it is one of several and has already left.
    standing = standing_sides(draft.battle)
    judged = standing if len(standing) > 1 else draft.battle.sides
    broken = [side for side in judged if _is_broken(draft.battle, side)]
    unbroken = [side for side in standing if side not in broken]
    why = f"{listed(draft.battle.sides[side].title for side in broken)} broke"
    if broken and len(unbroken) < 2:
        end_battle(draft, unbroken or broken, why)
        return
    if broken:
        draft.log(why, tone="bad")
        withdraw(draft, broken)
    if 0 < ROUNDS.of(draft.battle) <= number:
        # Among three sides or more, one that has left the field can't win on the points that it had.
        end_battle(draft, unbroken if len(draft.battle.sides) > 2 else draft.battle.sides, "it was the last")


def withdraw(draft: Draft, sides: Iterable[str]) -> None:
    """Takes sides out of a battle that others go on with."""
    leaving = (unit for side in sides for unit in draft.battle.deployed(side) if unit.is_left)
    draft.emit(*(StateSet(unit.id, FLED, True) for unit in leaving))
    draft.move_turn(active=tuple(unit.id for unit in draft.battle.active_units() if unit.in_play))


def settle_battle(draft: Draft) -> None:
    """Does all that must be done before a winner can be named."""
    rules_of(draft.battle).rounds.end_battle(draft)
    score_losses(draft)
    _score_objectives(draft, "end", "at the end")


def end_battle(draft: Draft, contenders: Iterable[str], why: str) -> None:
    """Ends the battle, which the contender with the highest score wins."""
    settle_battle(draft)
    winner = best_scorer(draft.battle, contenders)
    draft.emit(Ended(winner))
    result = phrase("{} <wins>", draft.battle.sides[winner]) if winner else "it is a draw"
    draft.headline(f"The battle ends in round {draft.battle.turn.round}, as {why}: " + result, tone="strong")


def _score_objectives(draft: Draft, scored: str, when: str) -> None:
    for key, side in holders(draft.battle).items():
        objective = draft.battle.objectives[key]
        if side and objective.points and objective.scored == scored:
            why = f"holding {objective_name(key)} {when}"
            draft.log(add_score(draft, side, objective.points, why), tone="good")


def _is_broken(battle: Battle, side: str) -> bool:
    left, full = side_worth(battle, side).strength
    return BREAKS_AT.of(battle) > 0 and 100 * left <= BREAKS_AT.of(battle) * full


def _ask_who_holds(draft: Draft, key: str) -> None:
    """Asks who holds an objective. The referee says; with none, a side's claim counts only if the others agree."""
    battle, objective = draft.battle, draft.battle.objectives[key]
    seen = (unit for unit in battle.deployed() if not unit.hidden)
    spokesmen: dict[str, Unit] = {unit.side: unit for unit in seen if battle.is_standing(unit.side)}
    names = {side.id: side.title for side in battle.sides.values()} | {NOBODY: "Nobody"}
    answers = tuple(Answer(word, names[word]) for word in dict.fromkeys([objective.holder or NOBODY, *names]))
    text, said = f"Who holds {objective_name(key)} as round {battle.turn.round} ends?", []
    for side, unit in spokesmen.items():
        said.append(draft.ask(Question(HOLDER, unit.id, "objective", text, answers)))
        if REFEREED.of(battle) or said[0] == NOBODY or (said[0] != side and len(spokesmen) == 2):
            break
    if len(set(said)) > 1:
        draft.log(f"The sides disagree on {objective_name(key)}, so nobody holds it", tone="warn")
    holder = said[0] if len(set(said)) == 1 and said[0] != NOBODY else None
    if said and holder != objective.holder:
        draft.emit(ObjectiveSet(key, replace(objective, holder=holder)))
