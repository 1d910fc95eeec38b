"""What a rule set puts on a unit's printed sheet. It is plain text and numbers, with no markup."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.state.display import Row


class PaperTable(NamedTuple):
    """A table whose first column names each row."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    totals: Sequence[int] = ()  # the places of the rows that are sums


class Circle(NamedTuple):
    """A number that play needs often, which is printed large."""

    label: str
    value: int


class Track(NamedTuple):
    """A run of boxes to cross off, such as one figure's hit points."""

    caption: str
    boxes: Sequence[str] = ()  # what is printed in each. With none, there is a space to write in.
    crossed: Sequence[int] = ()  # the places of the boxes that are crossed off already
    now: str = ""  # how it stands, for the space to write in


class TrackRow(NamedTuple):
    label: str
    tracks: Sequence[Track]
    note: str = ""


class AbilityText(NamedTuple):
    name: str
    text: str


class UnitPaper(NamedTuple):
    """A unit's part of a sheet, in the order that it is printed."""

    circles: Sequence[Circle] = ()
    tables: Sequence[PaperTable] = ()  # statistics and weapons
    notes: Sequence[Row] = ()
    tracks: Sequence[TrackRow] = ()
    costs: Sequence[PaperTable] = ()  # narrow tables, which are printed side by side
    abilities: Sequence[AbilityText] = ()  # those that are applied; they are listed once for the whole army
