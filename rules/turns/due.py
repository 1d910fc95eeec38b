"""The tests that units owe, such as morale."""

from rules.state.battle import Battle, Unit
from rules.state.draft import Draft
from rules.state.events import Due, DueSet
from rules.state.phrases import listed
from rules.state.wording import agreeing, cite, phrase

OVERDUE = "overdue"  # in place of a test's rule, while an amendment judges steps that were played without it


def blocking_tests(battle: Battle, acting: Unit | None = None) -> list[Due]:
    """The tests that hold things up. A hidden unit's waits until that unit acts or is revealed."""
    return [
        due
        for due in battle.due
        if due.rule != OVERDUE and (not battle.units[due.unit].hidden or (acting and acting.id == due.unit))
    ]


def require_nothing_due(draft: Draft, blocked: str, acting: Unit | None = None) -> None:
    if due := blocking_tests(draft.battle, acting):
        testing = [draft.battle.units[each.unit] for each in due if each.kind == due[0].kind]
        names = listed(unit.name for unit in testing)
        reason = f"{blocked} until {names} {agreeing('has', testing)} tested {due[0].kind}"
        way = f"take the test with `{due[0].kind} {due[0].unit}`"
        draft.refuse(due[0].rule, reason, way, testing, open_to=testing[0].side)


def is_due(battle: Battle, kind: str, unit: Unit) -> bool:
    return any((due.kind, due.unit) == (kind, unit.id) for due in battle.due)


def clear_due(draft: Draft, kind: str | None = None, unit: Unit | None = None) -> None:
    matching = (due for due in draft.battle.due if kind in (None, due.kind))
    draft.emit(*(DueSet(due, False) for due in matching if unit is None or due.unit == unit.id))


def call_test(draft: Draft, test: Due, words: str) -> None:
    """Makes a test due, and logs that the unit must take it."""
    draft.emit(DueSet(test, True))
    text = phrase("{} must test {}", draft.battle.units[test.unit], words)
    draft.log(text + cite(test.rule), tone="warn")
