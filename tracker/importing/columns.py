"""Which of a spreadsheet's columns holds what."""

from collections.abc import Mapping
from functools import cache
from typing import Literal, NamedTuple

from rules.forces.flat_fields import FieldPath, FlatField, entry_kind, flat_fields
from rules.games.registry import ruleset
from tracker.importing.common.csv_tables import heading_key
from tracker.importing.games.registry import importer_for

REPEATS = 6  # of a weapon or the like


class Column(NamedTuple):
    of: Literal["row", "force", "profile", "unit"]
    path: FieldPath


UNIT, COUNT, NAME = Column("row", ("unit",)), Column("row", ("count",)), Column("profile", ("name",))
# What a whole row costs, and a heading that may mean that or the cost of one figure.
TOTAL, COST = Column("row", ("total",)), Column("profile", ("cost",))
BUDGET = Column("force", ("budget",))
VAGUE_COSTS = ("points", "pts", "points cost", "points value")
_COMMON: Mapping[Column, tuple[str, ...]] = {
    UNIT: ("unit", "unit name", "squad", "formation", "squadron", "warband"),
    COUNT: (
        "count",
        "number",
        "quantity",
        "qty",
        "models",
        "figures",
        "no",
        "#",
        "no of models",
        "number of models",
        "model count",
        "unit size",
        "figs",
        "minis",
        "miniatures",
    ),
    TOTAL: ("total", "total points", "total pts", "total cost", "points total", "subtotal"),
    NAME: ("profile", "profile name", "name", "model", "figure", "character", "card", "craft"),
    Column("force", ("rules",)): ("rules",),
    Column("force", ("name",)): ("force name", "army"),
    Column("force", ("side",)): ("side",),
    BUDGET: ("budget",),
    Column("unit", ("id",)): ("unit id",),
}
_OTHER_NAMES = {
    "hp": ("hit points", "wounds", "health"),
    "cost": (
        *VAGUE_COSTS,
        *(
            f"{word} {per}"
            for word in ("cost", "points", "pts")
            for per in ("each", "per model", "model", "per figure")
        ),
    ),
    "abilities": ("special abilities", "special rules"),
}


@cache
def fields_of(rules: str) -> Mapping[Column, FlatField]:
    """What a force file may say of a profile or a unit, but for a unit's id and name."""
    game = ruleset(rules)
    fields = {Column("profile", field.path): field for field in flat_fields(game.profile, REPEATS)}
    for field in flat_fields(entry_kind(game.forces.force), REPEATS):
        if field.path[0] not in ("id", "name"):
            fields[Column("unit", field.path)] = field
    return fields


@cache
def columns_of(rules: str) -> Mapping[str, Column]:
    """The columns that a rule set knows, by heading. One with no number, such as `weapon damage`, is the first."""
    fields, other_names = fields_of(rules), {**_OTHER_NAMES, **importer_for(rules).other_headings}
    if ruleset(rules).profile.spare:  # there a plain `weapon` is a statistic, and `own_path` reads the rest
        fields = {column: field for column, field in fields.items() if len(column.path) == 1}
    found = {"size": COUNT}
    for column, field in fields.items():
        if not any(isinstance(at, int) and at for at in field.path):
            found[heading_key(field.label.replace(" 1 ", " "))] = column
    # Where a profile and a unit share a name, the profile wins.
    for column, field in reversed(list(fields.items())):
        for heading in _headings(field, other_names):
            found[heading_key(heading)] = found[heading_key(f"{column.of} {heading}")] = column
    return found | {heading: column for column, headings in _COMMON.items() for heading in headings}


def _headings(field: FlatField, other_names: Mapping[str, tuple[str, ...]]) -> list[str]:
    headings = [field.label, *other_names.get(field.label, ())]
    if len(field.path) > 1:  # `weapon 1 name` may be just `weapon 1`, or `weapon`
        headings += [field.label.removesuffix(" name"), field.label.replace(" 1 name", "")]
    return headings
