"""A save that stays open, and so must notice when its file is deleted, moved or written over."""

from pathlib import Path

from rules.seats.seat import HOST, SPECTATOR, Seat
from rules.state.errors import Impossible
from saves.disk.errors import FileProblem, explained
from saves.disk.files import write_new
from saves.disk.paths import free_path
from saves.journal.held_copy import HeldCopy
from saves.ledger import Ledger
from saves.library.folders import is_in_data_folder


class Replaced(FileProblem):
    """The save's file no longer holds all that it did."""


class WatchedLedger(Ledger):
    def __init__(self, path: Path, seat: Seat = HOST) -> None:
        super().__init__(path, seat)
        self.is_saved = True  # the file holds the battle as it is here
        self._copy = HeldCopy()
        self._copy.follow(self.journal)

    @property
    def is_missing(self) -> bool:
        return not (self.is_saved or self.path.exists())

    def open_battle(self, path: Path) -> "WatchedLedger":
        """One of this campaign's. At the host, a side that is not in it may watch."""
        battle = WatchedLedger(path, self.seat)
        battle.check_seat = self.check_seat
        if self.seat.remote and is_in_data_folder(path) and battle.copy_of:
            battle.close()
            raise FileProblem(
                f"{battle.name} is only a copy of that battle; ask the host to put the battle back."
            )
        if not self.seat.is_referee and self.seat.id not in battle.battle.sides:
            if self.seat.remote:
                battle.close()
                raise Impossible("seats", f"You have no seat in {battle.name}")
            battle.sit_as(SPECTATOR)
        return battle

    def write_again(self) -> None:
        write_new(self.path, self._copy.read())
        self._catch_up()

    def close(self) -> None:
        super().close()
        self._copy.close()

    def _catch_up(self) -> None:
        self._follow_rename()
        journal, step, self.is_saved = self.journal, self.step, False
        try:
            replaced = journal.was_replaced()
            kept = self._keep_what_is_lost() if replaced else None
        except FileProblem:
            if self.is_missing:
                raise FileProblem(
                    f"{self.path} has been deleted or moved, so no step can be saved."
                ) from None
            raise
        where = f"The battle as it was here, at step {step}, is kept beside it as {kept and kept.name}."
        try:
            self._read_changes(replaced=replaced)
        except FileProblem as problem:
            raise Replaced(f"{problem} {where}") if kept else problem from None
        if self.journal is not journal:
            self._copy.close()
            self._copy = HeldCopy()
        self._copy.follow(self.journal)
        self.is_saved = True
        if kept:
            raise Replaced(f"{self.path} has been replaced by another copy, at step {self.step}. {where}")

    def _keep_what_is_lost(self) -> Path | None:
        """Writes the copy beside the save, unless the save still starts with all of it."""
        held = self._copy.read()
        kept = self.path.with_stem(f"{self.name}-step-{self.step}")
        with explained(f"Can't read {self.path}"):
            if self.path.read_bytes().startswith(held):
                return None
            if kept.exists() and kept.read_bytes() == held:  # another player's screen was first
                return kept
        kept = free_path(kept)
        write_new(kept, held)
        return kept
