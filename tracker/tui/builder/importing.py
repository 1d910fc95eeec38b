"""Reads a roster, a spreadsheet, a pasted list or single cards for the builder."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.dom import DOMNode

from rules.state.display import Row
from rules.state.errors import NotUnderstood, WrongRules
from saves.disk.paths import pasted_path
from saves.library.forces import card_table_path, keep_card_table, load_force
from tracker.core.library.drafts import RULES, Item
from tracker.core.library.forces import check_force
from tracker.importing import armies
from tracker.importing.card_tables import CardRow, CardTable
from tracker.importing.columns import NAME
from tracker.importing.common.pending import Imported
from tracker.tui.builder.workbench import Workbench
from tracker.tui.dialogs.page import Page
from tracker.tui.dialogs.picker import Picker
from tracker.tui.dialogs.question import Question
from tracker.tui.drawing.hints import Hint
from tracker.tui.drawing.text import fit, line
from tracker.tui.paths import ARMY_FILES, CARD_FILES
from tracker.tui.widgets.errors import showing_errors

Source = Callable[[str | None, CardTable | None], Imported]  # given the rules to read it by, and the cards


class Importer:
    """Asks for files and cards, and adds them to the draft. A `remote` user reaches none of the host's files."""

    def __init__(
        self, screen: DOMNode, bench: Workbench, show: Callable[[Item | None], None], *, remote: bool
    ) -> None:
        """`show` is called after a change, with the item to select, if any."""
        self._screen, self._bench, self._show, self._remote = screen, bench, show, remote
        self._cards: CardTable | None = None

    def is_army_file(self, pasted: str) -> bool:
        file = None if self._remote else pasted_path(pasted)
        return bool(file and file.suffix.casefold() in ARMY_FILES)

    def paste(self, text: str) -> None:
        """Imports a pasted list, or a file that is dropped on the terminal."""
        if not self._remote and (file := pasted_path(text)):
            self._import_file(str(file))
        else:
            data = text.replace("\r", "\n").encode(errors="replace")
            self._import(partial(armies.import_bytes, data, "Pasted list"))

    def ask_for_file(self) -> None:
        advice = "A roster, a spreadsheet, a text list or a force file."
        self._ask(Question("Import", advice, self._import_file, files=ARMY_FILES))

    def search_cards(self) -> None:
        armies.rules_with_cards(self._bench.draft.rules)
        ask_for_cards = partial(self._ask_for_cards, then=self.search_cards)
        if cards := self._kept_cards():
            self._screen.app.push_screen(CardSearch(cards, self._add_card, ask_for_cards))
        else:
            ask_for_cards()

    def _ask(self, question: Question) -> None:
        if self._remote:
            raise NotUnderstood(
                "Files can't be read from here. Paste the list, or send it with ssh's `upload NAME`."
            )
        self._screen.app.push_screen(question)

    def _import_file(self, file: str) -> None:
        self._import(partial(_from_file, file))

    def _import(self, source: Source) -> None:
        draft = self._bench.draft
        any_rules = not (draft.profiles or self._bench.is_for_battle)
        try:
            imported = _read_army(source, draft.rules, self._kept_cards(), any_rules=any_rules)
        except armies.NeedsCards:
            self._ask_for_cards(then=partial(self._import, source))
            return
        self._bench.remember()
        draft.top.values[RULES] = imported.force.rules
        draft.add_force(imported.force)
        self._show(None)
        self._screen.app.push_screen(_report_page(imported))

    def _kept_cards(self) -> CardTable | None:
        if self._cards is None and not self._remote and card_table_path().exists():
            self._cards = armies.load_cards(card_table_path())
        return self._cards

    def _ask_for_cards(self, then: Callable[[], None]) -> None:
        def read(file: str) -> None:
            self._cards = armies.load_cards(file)
            keep_card_table(file)
            with showing_errors(self._screen):  # as a fault in the list is no reason to ask for other cards
                then()

        advice = "Your own cards, as a spreadsheet. A copy is kept for next time."
        self._ask(Question("Card table", advice, read, files=CARD_FILES))

    def _add_card(self, card: CardRow) -> None:
        self._bench.remember()
        self._show(self._bench.draft.add_profile(card))


def _from_file(file: str, rules: str | None, cards: CardTable | None) -> Imported:
    if file.casefold().endswith(".toml"):
        return Imported(load_force(file), [], [])
    return armies.import_file(file, rules, cards)


def _read_army(source: Source, rules: str, cards: CardTable | None, *, any_rules: bool) -> Imported:
    """Reads the source as an army for `rules`. With `any_rules`, one for other rules is accepted too."""
    try:
        imported = source(rules, cards)
    except WrongRules:
        if not any_rules:
            raise
        return source(None, cards)
    force = imported.force
    if force.rules != rules and not any_rules:
        raise NotUnderstood(f"{force.name} is a force for {force.rules}, but this one is for {rules}.")
    return imported


def _report_page(imported: Imported) -> Page:
    force = imported.force
    rows = [Row("Took", f"{force.name} ({force.rules}): {check_force(force).summary}", "good")]
    rows += (Row("Guessed", each, "warn") for each in imported.guessed)
    rows += (Row("Left out", each) for each in imported.left_out)
    return Page(("Imported", rows))


class CardSearch(Picker[CardRow]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+t", "change_table")]

    def __init__(
        self, cards: CardTable, add: Callable[[CardRow], None], change_table: Callable[[], None]
    ) -> None:
        super().__init__("Cards", cards.search, _card_line, add)
        self._change_table = change_table

    def hints(self) -> list[Hint]:
        return [("enter", "Add as a profile"), ("↑↓", "Card"), ("ctrl+t", "Another table"), ("esc", "Back")]

    def action_change_table(self) -> None:
        self.close(self._change_table)


def _card_line(card: CardRow) -> Content:
    numbers = " ".join(f"{path[0]} {text}" for path, text in card.items() if text.isdigit() and int(text[:9]))
    abilities = card.get(("abilities",), "").replace(";", ", ")
    return line(fit(card[NAME.path], 30), f" {numbers}", (f" {abilities}", "quiet"))
