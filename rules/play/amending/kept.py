"""Steps that can't be judged again: those that an earlier release saved, and those that read other files."""

from collections.abc import Iterator, Mapping

from rules.language.command import Command, fields
from rules.play.amending.past import PastStep
from rules.play.amending.steps import RULE, Played, Step
from rules.state.battle import Battle
from rules.state.draft import log_lines
from rules.state.errors import Impossible
from rules.state.events import Event, Fixture, FixtureSet, TreasurySet
from rules.state.phrases import listed

# The options of a campaign's table, which is worked out afresh and so is right whenever they were set.
_TABLE_OPTIONS = ("win_points", "draw_points")
_PARTS = {"turn": "the turn", "handover": "the turn", "table": "the map", "over": "the end of the battle"}


def reads_files(command: type[Command]) -> bool:
    """Whether the save fills in some of the command, as it does a campaign's `fight` and `collect`."""
    return len(fields(command)) < len(command.__struct_fields__)


def kept_records(step: PastStep, battle: Battle) -> Step:
    """The step's records as they are, but for treasuries, which go up or down by what they did.

    Refuses if anything else that the step touches differs in `battle`.
    """
    if differing := list(dict.fromkeys(_differing(step, battle))):
        why = "It rests on a battle's own file" if step.order.line else "An earlier release saved it"
        raise Impossible(RULE, f"{why}, so it can't be judged again, and {listed(differing)} would differ")
    was, now = treasuries(step.before), treasuries(battle)

    def rebased(event: Event) -> Event:
        if not isinstance(event, TreasurySet):
            return event
        return TreasurySet(event.side, event.points + now.get(event.side, 0) - was.get(event.side, 0))

    return [
        Played(each.actor, each.verb, tuple(map(rebased, each.events)), each.order) for each in step.records
    ]


def treasuries(battle: Battle) -> Mapping[str, int]:
    return getattr(battle, "treasuries", {})


def fixtures(battle: Battle) -> Mapping[str, Fixture]:
    return getattr(battle, "fixtures", {})


def _differing(step: PastStep, battle: Battle) -> Iterator[str]:
    """What the step names or changes that is not as it found it, in words."""
    before, after = step.before, step.after
    for key in sorted(_units_touched(step)):
        if _all_about(before, key) != _all_about(battle, key):
            yield (before.units.get(key) or battle.units[key]).name
    if battle.over != before.over:
        yield _PARTS["over"]
    for part in (
        name for name in before.__struct_fields__ if name not in ("units", "due", "sheets", "facts")
    ):
        was, became, now = getattr(before, part), getattr(after, part), getattr(battle, part)
        if part == "treasuries" and step.order.line:
            continue  # `collect` adds income without naming a total
        if isinstance(was, Mapping):
            yield from (key for key in _changed(was, became) if was.get(key) != now.get(key))
        elif became != was != now:
            yield _PARTS.get(part, f"the {part}")
    if step.order.line:
        options = _changed(before.options, battle.options)
        yield from (f"the option {name}" for name in options if name not in _TABLE_OPTIONS)


def _units_touched(step: PastStep) -> set[str]:
    events = [event for record in step.records for event in record.events]
    touched = {
        *_changed(step.before.units, step.after.units),
        *_changed(step.before.sheets, step.after.sheets),
    }
    touched.update(due.unit for due in set(step.before.due) ^ set(step.after.due))
    touched.update(key for line in log_lines(events) for key in line.units)
    sent = (event.fixture for event in events if isinstance(event, FixtureSet))
    return touched.union(*(fixture.units for fixture in sent if fixture))


def _all_about(battle: Battle, unit_id: str) -> object:
    unit = battle.units.get(unit_id)
    profiles = [battle.profiles[figure.profile] for figure in unit.figures] if unit else []
    return unit, profiles, battle.sheets.get(unit_id), [due for due in battle.due if due.unit == unit_id]


def _changed(one: Mapping[str, object], other: Mapping[str, object]) -> list[str]:
    return [] if one is other else [key for key in {**one, **other} if one.get(key) != other.get(key)]
