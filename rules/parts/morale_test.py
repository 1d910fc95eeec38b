"""What every game's test of a unit's nerve shares, whether it is called morale, courage, panic or rallying."""

from collections.abc import Iterable

from rules.language.command import P, PlayCommand, R
from rules.language.kinds import Failed, Passed, table_result
from rules.state.battle import Unit
from rules.state.draft import Draft
from rules.state.events import Tone
from rules.state.odds import Modifier, Odds, RollNeeded
from rules.state.phrases import percent
from rules.state.wording import phrase
from rules.turns.due import is_due


class MoraleTest(PlayCommand[P, R], frozen=True, kw_only=True):
    """A test of a unit's nerve.

    A subclass declares `unit` and its other arguments. `pass` and `fail` come after them.
    """

    unit: str
    pass_: Passed = False
    fail: Failed = False

    def recorded(self) -> bool | None:
        """Whether the test passed on the table, or None if it is to be rolled."""
        return table_result(self.pass_, self.fail)

    def require_due(self, draft: Draft, unit: Unit, rule: str, way_forward: str = "") -> None:
        if not is_due(draft.battle, self.verb, unit):
            draft.refuse(rule, phrase("{} <has> no {} test due", unit, self.verb), way_forward)

    def odds_to_pass(
        self,
        draft: Draft,
        wanted: str,
        chance: float,
        *,
        needs: int,
        sides: int,
        dice: int = 1,
        under: bool = False,
        modifiers: Iterable[Modifier] = (),
        notes: Iterable[str] = (),
    ) -> Odds:
        """The test's odds. `wanted` is the roll that the unit needs, in words."""
        summary = phrase("{} <needs> {}: {} to pass", draft.battle.units[self.unit], wanted, percent(chance))
        return Odds(
            summary=summary,
            dice=dice,
            needs=needs,
            chance=chance,
            rolls=(RollNeeded(dice, sides, f"{needs} or less" if under else f"{needs}+", "to pass"),),
            modifiers=tuple(modifiers),
            notes=tuple(notes),
        )

    def announce(self, draft: Draft, outcome: str, *, passed: bool, details: Iterable[str] = ()) -> None:
        """Writes the headline: the unit's name, and then the outcome."""
        text = phrase("{} {}", draft.battle.units[self.unit], outcome)
        tone: Tone = "good" if passed else "bad"
        draft.headline(text, tone=tone, details=details, outcome="passed" if passed else "failed")
