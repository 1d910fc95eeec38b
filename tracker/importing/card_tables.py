"""A player's own table of cards, and finding a card in it."""

from collections import defaultdict
from difflib import get_close_matches

from rules.forces.flat_fields import FieldPath
from rules.state.errors import NotUnderstood
from tracker.importing.columns import NAME, columns_of
from tracker.importing.common.csv_tables import CsvTable, heading_key, name_key
from tracker.importing.common.pending import PendingForce
from tracker.importing.games.registry import importer_for
from tracker.importing.rows import RowReader, find_table, missing_columns, values_of

CardRow = dict[FieldPath, str]  # read as a profile only when it is wanted, so one bad row spoils no other

_ABILITIES = ("abilities",)


class CardTable:
    def __init__(self, source: str | CsvTable | None, rules: str) -> None:
        """Reads the cards from CSV text, or from the table that was found in a workbook."""
        table = find_table(source) if isinstance(source, str) else source
        missing = missing_columns(table, rules)
        if table is None or missing:
            raise NotUnderstood(f"a card table needs a row of headings, with name, {', '.join(missing)}.")
        # Such tables number their cards, and more than one column may do so.
        headings = [each if _is_statistic(each, rules) else "" for each in table.headings]
        self.rules = rules
        self._cards: dict[str, list[CardRow]] = defaultdict(list)
        self.unread: list[str] = []  # why, for each row that could not be read
        reader = RowReader(PendingForce(rules, ""), table._replace(headings=headings))
        for line, row in table.rows:
            try:
                cells = reader.cells(line, row)
            except NotUnderstood as error:
                self.unread.append(str(error))
                continue
            card = values_of(cells, "profile")
            if _ABILITIES in card:
                card[_ABILITIES] = importer_for(rules).card_abilities(card[_ABILITIES])
            if NAME in cells and card not in self._cards[name_key(cells[NAME])]:
                self._cards[name_key(cells[NAME])].append(card)

    def named(self, name: str) -> list[CardRow]:
        return self._cards.get(name_key(name), [])

    def nearly(self, name: str, *, by_start: bool = True) -> list[CardRow]:
        """The cards whose names start with `name` or are its singular or, failing that, differ by a typo."""
        wanted = name_key(name)
        starting = {key for key in self._cards if by_start and key.startswith(f"{wanted} ")}
        keys = [key for key in self._cards if key in starting or wanted in (f"{key}s", f"{key}es")]
        keys = keys or get_close_matches(wanted[:80], list(self._cards), n=1, cutoff=0.88)
        return [card for key in keys for card in self._cards[key]]

    def search(self, text: str) -> list[CardRow]:
        """The cards that hold every word of `text`, those that match by name first."""
        wanted = name_key(text)

        def matches(searched: str) -> bool:
            return all(word in searched for word in wanted.split())

        names = sorted(self._cards, key=lambda name: (not matches(name), not name.startswith(wanted), name))
        cards = ((name, card) for name in names for card in self._cards[name])
        return [card for name, card in cards if matches(f"{name} {' '.join(card.values()).casefold()}")]


def _is_statistic(heading: str, rules: str) -> bool:
    column = columns_of(rules).get(heading_key(heading))
    return column is not None and column.of == "profile"
