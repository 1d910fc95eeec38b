"""The draft that is being built, with its check, its undo history and what was last saved."""

from copy import deepcopy

from rules.state.errors import NotUnderstood
from tracker.core.library.draft_checks import DraftCheck, check_draft
from tracker.core.library.drafts import ForceDraft

_MOST_UNDONE = 100


class Workbench:
    def __init__(self, draft: ForceDraft) -> None:
        self.draft = draft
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

    def mark_saved(self) -> None:
        self._saved = deepcopy(self.draft)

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
