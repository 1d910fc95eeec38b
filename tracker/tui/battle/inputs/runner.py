"""What the forms, the map and the `:` line share: the open save, a way to run a line, and work in the background."""

from collections.abc import Callable, Mapping
from functools import partial

from rules.state.display import Row
from tracker.core.inputs.completion import CompletionView
from tracker.core.inputs.forms import FormView
from tracker.core.inputs.previews import PreviewView
from tracker.core.open_save import OpenSave
from tracker.core.views.battle import UnitView
from tracker.tui.battle.inputs.background import Background
from tracker.tui.battle.inputs.history import TypedLines

NOT_READY = PreviewView([Row("", "Working it out…", "quiet")])
_PATIENCE_FOR_CHOICES = 0.2  # they are less missed than the odds


class Runner:
    def __init__(
        self, opened: OpenSave, run: Callable[[str], bool], units: Callable[[], Mapping[str, UnitView]]
    ) -> None:
        self.opened = opened
        self.units = units  # those that a form may name
        self.run = run  # returns False if the mode should stay open, for the line to be corrected
        self.history = TypedLines(opened)
        self.after_choice = ""  # a line to run once no command is waiting
        self.previews = Background[PreviewView](opened)
        self.forms = Background[FormView](opened, _PATIENCE_FOR_CHOICES)
        self.completions = Background[CompletionView](opened, _PATIENCE_FOR_CHOICES)

    def preview(self, line: str) -> PreviewView:
        """What the line would do. A slow answer comes at a later redraw."""
        return self.previews.answer(line, partial(self.opened.previews.prepare, line)) or NOT_READY

    def has_news(self) -> bool:
        """Whether a slow answer has come."""
        return self.previews.has_news() or self.forms.has_news() or self.completions.has_news()
