"""The step that is on screen."""

from typing import NamedTuple

from tracker.core.views.battle import BattleView
from tracker.core.views.log import StepView


class ShownStep(NamedTuple):
    battle: BattleView  # as the step left it
    step: StepView
    replaying: bool
