"""Adds a roster, a spreadsheet, a pasted list or a force file to a draft."""

from collections.abc import Callable
from functools import partial

from rules.state.display import Row
from rules.state.errors import NotUnderstood, WrongRules
from saves.disk.paths import pasted_path
from saves.library.forces import card_table_path, keep_card_table, load_force
from tracker.core.library.drafts import RULES, ForceDraft
from tracker.core.library.forces import check_force
from tracker.importing import armies
from tracker.importing.card_tables import CardTable
from tracker.importing.common.pending import Imported

Source = Callable[[str | None, CardTable | None], Imported]  # given the rules to read it by, and the cards


def file_source(file: str) -> Source:
    if file.casefold().endswith(".toml"):
        return lambda rules, cards: Imported(load_force(file), [], [])
    return partial(armies.import_file, file)


class DraftImports:
    """A `remote` user reaches none of the host's files."""

    def __init__(self, draft: ForceDraft, *, remote: bool) -> None:
        self.draft, self.remote = draft, remote
        self._cards: CardTable | None = None

    @property
    def cards(self) -> CardTable | None:
        """The user's card table, if one has been kept."""
        if self._cards is None and not self.remote and card_table_path().exists():
            self._cards = armies.load_cards(card_table_path())
        return self._cards

    def keep_cards(self, file: str) -> None:
        self._cards = armies.load_cards(file)
        keep_card_table(file)

    def pasted_source(self, text: str) -> Source:
        """A pasted list, or the file whose path it is."""
        if not self.remote and (file := pasted_path(text)):
            return file_source(str(file))
        return partial(armies.import_bytes, text.replace("\r", "\n").encode(errors="replace"), "Pasted list")

    def add(self, source: Source) -> list[Row]:
        """Adds the army, and says what was taken, guessed and left out. It may raise `NeedsCards`."""
        imported = self._read(source)
        force = imported.force
        self.draft.top.values[RULES] = force.rules
        self.draft.add_force(force)
        return [
            Row("Took", f"{force.name} ({force.rules}): {check_force(force).summary}", "good"),
            *(Row("Guessed", each, "warn") for each in imported.guessed),
            *(Row("Left out", each) for each in imported.left_out),
        ]

    def _read(self, source: Source) -> Imported:
        """An empty draft that is for no battle accepts an army for any rules."""
        rules = self.draft.rules
        any_rules = not self.draft.profiles and self.draft.battle_options is None
        try:
            imported = source(rules, self.cards)
        except WrongRules:
            if not any_rules:
                raise
            return source(None, self.cards)
        force = imported.force
        if force.rules != rules and not any_rules:
            raise NotUnderstood(f"{force.name} is a force for {force.rules}, but this one is for {rules}.")
        return imported
