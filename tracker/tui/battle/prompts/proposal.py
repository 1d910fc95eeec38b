"""Puts another side's proposal to the player."""

from tracker.core.views.battle import ProposalView
from tracker.tui.battle.inputs.odds import preview_lines
from tracker.tui.battle.inputs.runner import Runner
from tracker.tui.drawing.lines import Line, Span, wrap
from tracker.tui.modes.mode import STARTS_TYPING, Mode, Popup, fitting_hints

_ANSWERS = {"y": "accept", "d": "decline"}


class Answering(Mode):
    """Shows a proposal and its preview. Neither `n` nor Enter answers, as they are pressed without looking."""

    def __init__(self, runner: Runner, proposal: ProposalView, proposer: str) -> None:
        self._runner, self.proposal, self._proposer = runner, proposal, proposer

    def gives_way(self, key: str, character: str | None, action: str | None) -> bool:
        return action in STARTS_TYPING

    def press(self, key: str, character: str | None) -> None:
        if key in _ANSWERS:
            self.closed = self._runner.run(_ANSWERS[key])

    def hints(self, width: int) -> Line:
        return fitting_hints([("y", "Accept"), ("d", "Decline"), ("esc", "Later")], width)

    def strip(self, width: int, rows: int, most: int) -> Popup:
        lines: list[Line] = [[Span(text, "strong")] for text in wrap(self.proposal.line, width, most)]
        preview = self._runner.preview("accept")
        lines += preview_lines(preview, width, most - len(lines) if preview.is_amendment else rows)
        return Popup(f"{self._proposer} proposes", lines[:most])
