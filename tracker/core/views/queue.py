"""The Queue: whose move it is, who comes after, and which tests are coming."""

from collections.abc import Iterator

from rules.geometry.objectives import holders, objective_name
from rules.parts.deployment import unplaced
from rules.parts.handover import deploying_sides, sides_holding_play, with_the_turn
from rules.parts.reserves import reserves
from rules.play.actions import moving_on
from rules.ruleset.ruleset import rules_of
from rules.state.battle import ARRIVES, HIDDEN, Battle, Unit, side_title
from rules.state.display import QueueEntry, Row, unit_list
from rules.state.events import INITIATIVE
from rules.state.options import REFEREED
from rules.state.wording import phrase, plain
from rules.turns.ready import sides_after
from tracker.core.views.plain_words import with_figure_names
from tracker.core.views.words import result_words


def queue_rows(battle: Battle) -> list[Row]:
    return [entry.row for entry in queue(battle)]


def queue(battle: Battle) -> list[QueueEntry]:
    if battle.over:
        scores = ", ".join(f"{team.title} {team.score}" for team in battle.teams.values())
        return [QueueEntry("Over", result_words(battle), tone="strong"), QueueEntry("Score", scores)]
    rules, units = rules_of(battle), battle.units.values()
    # Where each phase is for one thing, a unit is done as soon as it acts.
    started = [] if rules.rounds.phase(battle).doing else battle.active_units()
    active = [unit for unit in started if unit.in_play]
    acting = {unit.id for unit in active}
    done = [unit for unit in units if unit.activated and unit.id not in acting and unit.in_play]
    return [
        *_blockers(battle),
        *unit_list("Active", "", active, "good"),
        *_now(battle),
        *(_later(battle) if REFEREED.of(battle) or not deploying_sides(battle) else ()),
        *_objectives_and_reserves(battle),
        *rules.display.queue_entries(battle),
        *unit_list("Done", "", done, "quiet"),
        *unit_list("Hidden", "", [unit for unit in units if HIDDEN in unit.states and unit.in_play], "quiet"),
    ]


def _blockers(battle: Battle) -> Iterator[QueueEntry]:
    if proposal := battle.proposal:
        yield QueueEntry("Choice", f"{side_title(proposal.side)} proposes: {proposal.line}", tone="warn")
    if battle.waiting:
        yield QueueEntry("Choice", with_figure_names(battle, plain(battle.waiting.question)), tone="warn")
    for kind in dict.fromkeys(due.kind for due in battle.due):
        testing = [battle.units[due.unit] for due in battle.due if due.kind == kind]
        yield from unit_list("Due", kind.title(), testing, "warn")
    for side in battle.sides.values():
        if any(battle.deployed(side.id)) and not battle.is_standing(side.id):
            yield QueueEntry("Out", plain(phrase("{} <is> wiped out", side)), tone="bad")


def _now(battle: Battle) -> Iterator[QueueEntry]:
    units, turn = with_the_turn(battle).values(), battle.turn
    holding = [] if REFEREED.of(battle) else sides_holding_play(battle)
    if holding and not any(unit.side in holding for unit in units if not battle.handover.choosing):
        if choosing := battle.handover.choosing:
            yield QueueEntry(
                "Now", f"{battle.team_of(choosing).title} to choose who goes first", tone="strong"
            )
        else:
            yield from (_holding_entry(battle, side) for side in holding)
        if units:
            yield _side_entry("Then", battle, list(units), f"{len(units)} waiting")
    elif not units:
        yield QueueEntry("Now", moving_on(battle).text, tone="strong")
    elif turn.side is None and (doing := rules_of(battle).rounds.phase(battle).doing):
        yield QueueEntry("Now", doing.capitalize(), list(units), "strong")
    else:
        for team in battle.teams_among({unit.side: None for unit in units}):
            own = [unit for unit in units if unit.side in team.sides]
            count = min(turn.left, len(own)) if turn.left else len(own)
            yield _side_entry("Now", battle, own, f"{count} to go")._replace(tone="strong")


def _holding_entry(battle: Battle, side: str) -> QueueEntry:
    """The entry for a side that has yet to say that it is done."""
    absent = unplaced(battle, side)
    doing = (
        "to deploy" if absent else "to say it is ready" if battle.turn.phase == INITIATIVE else "to finish"
    )
    return QueueEntry("Now", f"{side_title(side)} {doing}", absent, "strong")


def _objectives_and_reserves(battle: Battle) -> Iterator[QueueEntry]:
    for key, team in holders(battle).items():
        yield QueueEntry("Objective", f"{objective_name(key)}: {side_title(team) if team else 'nobody'}")
    coming = reserves(battle)
    for number in sorted({unit.counters.get(ARRIVES, 0) for unit in coming}):
        units = [unit for unit in coming if unit.counters.get(ARRIVES, 0) == number]
        yield QueueEntry("Reserve", f"for round {number}", units)


def _later(battle: Battle) -> Iterator[QueueEntry]:
    turn, rounds, now = battle.turn, rules_of(battle).rounds, with_the_turn(battle)
    order, sides = rounds.phase(battle).order, sides_after(battle, turn.side)
    if turn.side and not order.compulsory:  # the sides before this one have had their part of the phase
        sides = sides[: sides.index(sides_after(battle, None)[0])]
    for side in sides if turn.side or (turn.phase == INITIATIVE and not rounds.phase(battle).doing) else ():
        if units := [unit for unit in rounds.to_act(battle, side) if unit.id not in now]:
            yield _side_entry(order.waiting_label, battle, units, f"{len(units)} waiting")


def _side_entry(label: str, battle: Battle, units: list[Unit], count: str) -> QueueEntry:
    rules = rules_of(battle)
    doing = rules.rounds.phase(battle).doing
    heading = battle.team_of(units[0].side).title + (f" {doing}" if doing else f", {count}")
    note_on = rules.display.queue_note
    notes = {unit.id: note for unit in units if (note := note_on(unit))}
    return QueueEntry(label, heading, units, notes=notes)
