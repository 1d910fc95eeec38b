"""A campaign's save opened for play. Its commands also make and read the files of its battles."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.campaign.collecting import Collect
from rules.campaign.fixtures import Fight
from rules.campaign.state import Campaign, as_campaign, treasury
from rules.language.command import ParsedLine
from rules.play.decide import Preview
from rules.state.battle import Battle
from rules.state.display import Row
from rules.state.events import Logged, TreasurySet
from rules.state.phrases import counted
from rules.state.wording import log_line, phrase
from saves.entries import Entry
from tracker.core.truth.fixtures import has_nothing_to_collect, with_files
from tracker.core.truth.ledger import Ledger, SavedStep


class CampaignLedger(Ledger):
    @property
    def campaign(self) -> Campaign:
        """The campaign at the latest step, as the seat may see it."""
        return as_campaign(self.battle)

    def carry_out(self, parsed: ParsedLine, *, asking: bool, why: str = "") -> SavedStep | list[Row]:
        """A campaign never waits for an answer: the tracker rolls whatever dice were not typed."""
        parsed = with_files(self, parsed, making=True)
        if has_nothing_to_collect(parsed):
            return [Row("", "No battle has ended since the last `collect`.")]
        return super().carry_out(parsed, asking=False, why=why)

    def previewing(self, line: str) -> Callable[[], Preview]:
        parsed = self.parse(line)
        if isinstance(parsed.command, Fight | Collect):
            return partial(self.game.preview, with_files(self, parsed, making=False))
        return super().previewing(line)

    def entry(self, step: int) -> Entry:
        """A step that is kept from the seat also shows what it did to the treasuries, though not what for."""
        entry = super().entry(step)
        is_kept_back = step and not entry.verb
        if is_kept_back and any(isinstance(event, TreasurySet) for event in self.save.entry(step).events):
            payments = _payments(self.battle_at(step - 1), self.battle_at(step))
            return entry._replace(lines=[*entry.lines, *payments])
        return entry


def _payments(before: Battle, after: Battle) -> Iterator[Logged]:
    for side, held in as_campaign(after).treasuries.items():
        change = held - treasury(before, side)
        if change < 0:
            yield log_line(
                phrase("{} <spends> {}, leaving {}", after.sides[side], counted(-change, "point"), held)
            )
        elif change > 0:
            yield log_line(phrase("{}<'s> treasury gets {:+}, making {}", after.sides[side], change, held))
