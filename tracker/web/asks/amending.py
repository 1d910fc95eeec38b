"""Questions about amending an earlier step. The amendment itself is a line, which is submitted like any other."""

from tracker.core.inputs.amendments import AmendableStep
from tracker.core.open_save import OpenSave
from tracker.web.asks.ask import Ask


class Amendable(Ask, frozen=True):
    step: int

    def answer(self, opened: OpenSave) -> AmendableStep:
        return opened.amendments.of(self.step)


class AmendmentWithDice(Ask, frozen=True):
    line: str
    dice: str

    def answer(self, opened: OpenSave) -> str:
        return opened.amendments.with_dice(self.line, self.dice)
