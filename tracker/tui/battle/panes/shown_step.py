"""The step that is on screen."""

from typing import NamedTuple

from tracker.core.log import StepView
from tracker.core.view import BattleView


class ShownStep(NamedTuple):
    battle: BattleView  # as the step left it
    step: StepView
    replaying: bool
