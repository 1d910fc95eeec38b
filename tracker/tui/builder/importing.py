"""Reads a roster, a spreadsheet, a pasted list or single cards for the builder."""

from collections.abc import Callable

from rules.state.display import Row
from rules.state.errors import NotUnderstood, WrongRules
from saves.library.forces import load_force
from tracker.core.library.forces import check_force
from tracker.importing import armies
from tracker.importing.card_tables import CardRow, CardTable
from tracker.importing.columns import NAME
from tracker.importing.common.pending import Imported
from tracker.tui.drawing.lines import Line, Span, fit
from tracker.tui.modes.mode import key_hints
from tracker.tui.modes.page import Page
from tracker.tui.modes.picker import Picker

Source = Callable[[str | None, CardTable | None], Imported]  # given the rules to read it by, and the cards


def from_file(file: str, rules: str | None, cards: CardTable | None) -> Imported:
    if file.casefold().endswith(".toml"):
        return Imported(load_force(file), [], [])
    return armies.import_file(file, rules, cards)


def read_army(source: Source, rules: str, cards: CardTable | None, *, any_rules: bool) -> Imported:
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


def report_page(imported: Imported) -> Page:
    force = imported.force
    rows = [Row("Took", f"{force.name} ({force.rules}): {check_force(force).summary}", "good")]
    rows += (Row("Guessed", each, "warn") for each in imported.guessed)
    rows += (Row("Left out", each) for each in imported.left_out)
    return Page(("Imported", rows))


class CardSearch(Picker[CardRow]):
    def __init__(
        self, cards: CardTable, add: Callable[[CardRow], None], change_table: Callable[[], None]
    ) -> None:
        super().__init__("Cards", cards.search, _card_line, add)
        self._change_table = change_table

    def press(self, key: str, character: str | None) -> None:
        if key == "ctrl+t":
            self._change_table()
        else:
            super().press(key, character)

    def hints(self, width: int) -> Line:
        return key_hints(
            ("enter", "Add as a profile"), ("↑↓", "Card"), ("ctrl+t", "Another table"), ("esc", "Back")
        )


def _card_line(card: CardRow) -> Line:
    numbers = " ".join(f"{path[0]} {text}" for path, text in card.items() if text.isdigit() and int(text[:9]))
    abilities = card.get(("abilities",), "").replace(";", ", ")
    return [Span(fit(card[NAME.path], 30)), Span(f" {numbers}"), Span(f" {abilities}", "quiet")]
