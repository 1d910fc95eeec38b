"""The draft that is being built, with its check, its undo history and where it is saved."""

from collections.abc import Callable
from copy import deepcopy
from pathlib import Path

from rules.state.errors import NotUnderstood
from rules.state.force import Force
from rules.state.phrases import counted
from saves.library.forces import keep_in_library
from tracker.core.library.draft_checks import DraftCheck, check_draft
from tracker.core.library.drafts import ForceDraft

_MOST_UNDONE = 100


class Workbench:
    def __init__(
        self, draft: ForceDraft, file: Path | None = None, keep: Callable[[Force], None] | None = None
    ) -> None:
        """`file` is the one that the draft came from. `keep` stores the force in place of the library."""
        self.draft, self.file, self._keep = draft, file, keep
        self.saved_force: Force | None = None
        self._saved = deepcopy(draft)
        self._history: list[ForceDraft] = []
        self._last_check: tuple[ForceDraft | None, DraftCheck] = (None, DraftCheck())

    @property
    def is_for_battle(self) -> bool:
        return self.draft.battle_options is not None

    @property
    def is_unsaved(self) -> bool:
        return self.draft != self._saved

    @property
    def checked(self) -> DraftCheck:
        """The draft's check. It takes about 5 ms and is asked for many times, so the last is kept."""
        if self._last_check[0] != self.draft:
            self._last_check = (deepcopy(self.draft), check_draft(self.draft))
        return self._last_check[1]

    @property
    def points(self) -> str:
        """The force's points, in words, and its budget if it has one."""
        checked = self.checked
        if checked.force and checked.force.budget is not None:
            return f"{checked.points} of {counted(checked.force.budget, 'point')}"
        return counted(checked.points, "point")

    @property
    def legality(self) -> tuple[str, str]:
        """What the rules make of the force, in a word or two, and their tone."""
        checked = self.checked
        if checked.mistakes:
            return "unfinished", "warn"
        if broken := checked.broken_by(None):
            return f"{counted(len(broken), 'rule')} broken", "bad strong"
        return ("legal", "good") if checked.force else ("no units", "quiet")

    def save(self, force: Force) -> str:
        """Stores the force that the draft has come to, and says where."""
        if self._keep:
            self._keep(force)
        else:
            self.file = keep_in_library(force, self.file)
        self.saved_force, self._saved = force, deepcopy(self.draft)
        broken = len(self.checked.broken_by(None))
        where = f"in the library as {self.file.name}" if self.file else "among your armies"
        illegal = f", though it breaks {counted(broken, 'rule')}" if broken else ""
        return f"Saved {where}{illegal}."

    def remember(self) -> None:
        """Keeps a copy of the draft, as a state that undo can come back to."""
        if self._history[-1:] != [self.draft]:
            self._history = [*self._history, deepcopy(self.draft)][-_MOST_UNDONE:]

    def undo(self) -> None:
        while self._history and self._history[-1] == self.draft:
            self._history.pop()
        if not self._history:
            raise NotUnderstood("There is nothing to undo.")
        vars(self.draft).update(vars(self._history.pop()))  # in place, as a battle keeps hold of its draft
