"""A spreadsheet with a row for each unit and profile."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct

from rules.engine import limits
from rules.engine.errors import NotUnderstood, WrongRules
from rules.engine.phrases import listed, quoted
from rules.engine.values import plain_key, whole_number
from rules.forces.blanks import Path, blanks, entry_kind, nested
from rules.forces.loose import read_struct
from rules.imports.columns import COST, COUNT, NAME, REPEATS, TOTAL, UNIT, VAGUE_COSTS, Column, columns_of
from rules.imports.grids import Grid, bare, heading_key, read_grid
from rules.imports.intake import Intake
from rules.registry import PACKAGES, ruleset

Cells = dict[Column, str]


def find_grid(text: str) -> Grid | None:
    def score(keys: list[str]) -> int:
        known = max((set(filter(None, map(columns_of(rules).get, keys))) for rules in PACKAGES), key=len)
        return len(known) if len(known) > 1 and known & {UNIT, NAME} else 0

    return read_grid(text, score)


def from_sheet(grid: Grid, name: str, rules: str | None) -> Intake:
    intake = Intake(rules or _likely_rules(grid), name)
    if rules is None and "rules" not in map(heading_key, grid.headings):
        intake.guess(f"Its columns suggest the {intake.rules.id} rules.")
    if rules and (lacking := missing_columns(grid, rules)):
        raise WrongRules(
            f"for {rules} it needs the column{'s' * (len(lacking) > 1)} {listed(lacking, most=9)}."
        )
    if len(grid.rows) > limits.FIGURES:
        raise NotUnderstood(f"it has {len(grid.rows):,} rows, over the limit of {limits.FIGURES:,} figures.")
    _Sheet(intake, grid).take()
    return intake


class _Unit(NamedTuple):
    name: str
    figures: dict[str, int]
    fields: dict[Path, str]
    odd_points: list[int]


class _Sheet:
    def __init__(self, intake: Intake, grid: Grid) -> None:
        self._intake, self._rows = intake, list(read_rows(intake, grid))
        self._columns = {column for _, cells in self._rows for column in cells}
        self._units: dict[str, _Unit] = {}
        self._spellings: dict[str, str] = {}
        self._title = ""
        # By name, so that a profile's statistics need be given only once.
        self._known = {
            bare(_called(cells)): part(cells, "profile")
            for _, cells in reversed(self._rows)
            if part(cells, "profile").keys() - {NAME.path}
        }
        self._has_unit_costs = "cost" in entry_kind(intake.rules.force).__struct_fields__
        self._price = self._whole_row_price(grid)

    def take(self) -> None:
        intake = self._intake
        for line, cells in self._rows:
            if not _is_total(cells):
                try:
                    self._take_row(line, cells)
                except NotUnderstood as error:
                    within = f" in {self._title}" * (self._title not in ("", _called(cells)))
                    raise NotUnderstood(f"line {line}, {_called(cells)}{within}: {error}") from None
        points = 0
        for name, figures, fields, odd_points in self._units.values():
            if not figures:
                intake.left_out.append(f"{name}, which has no figures.")
                continue
            more = _unit_fields(intake, name, fields) | ({"cost": sum(odd_points)} if any(odd_points) else {})
            intake.add_unit(name, figures, None, **more)
            costs = [
                _figure(more.get("cost")),
                *(_figure(intake.profiles[key].get("cost")) * n for key, n in figures.items()),
            ]
            points += sum(costs)
        for line, cells in self._rows:
            if _is_total(cells) and points not in map(_figure, cells.values()):
                told = quoted(", ".join(cells.values()))
                intake.left_out.append(
                    f"Line {line}, {told}, which is no unit; the rows come to {points} points."
                )

    def _whole_row_price(self, grid: Grid) -> Column | None:
        """The column that gives what all of a row's figures cost together, if that is all there is."""
        if not self._has_unit_costs or COST not in self._columns:
            return TOTAL if self._has_unit_costs and TOTAL in self._columns else None
        rows = [cells for _, cells in self._rows if not _is_total(cells)]
        if TOTAL in self._columns or all(_figure(cells.get(COUNT)) <= 1 for cells in rows):
            return None
        stated = {_figure(cells.get(COST)) for _, cells in self._rows if _is_total(cells)} - {0}
        if stated:
            return COST if sum(_figure(cells.get(COST)) for cells in rows) in stated else None
        if set(map(heading_key, grid.headings)).isdisjoint(VAGUE_COSTS):
            return None
        whole = not {UNIT, NAME} <= self._columns
        meant, other = ("a whole row", "points each") if whole else ("one figure", "total")
        self._intake.guess(
            f'Its points are taken to be for {meant}; if they are not, head that column "{other}".'
        )
        return COST if whole else None

    def _take_row(self, line: int, cells: Cells) -> None:
        intake, called, number = self._intake, _called(cells), cells.get(COUNT)
        # Where units and profiles are named apart, an empty unit is the one above.
        self._title = cells.get(UNIT) or (self._title if {UNIT, NAME} <= self._columns else "")
        if number is None and (batch := re.fullmatch(r"(\d+) ?[x×] +(.+)", called)):
            number, called, self._title = batch[1], batch[2], self._title.removeprefix(called)
        _take_force(intake, cells)
        key = bare(self._title) if self._title and NAME in self._columns else f"/{line}"
        unit = self._units.setdefault(key, _Unit(self._title or called, {}, {}, []))
        _agree(unit.fields, part(cells, "unit"))
        # A heading over its own rows.
        if cells.keys() == {UNIT} and (NAME in self._columns or (self._known and number is None)):
            return
        count = whole_number((number or "1").strip("xX× "), 0)
        if not count:
            intake.left_out.append(f"Line {line}, {called}, whose count is 0.")
            return
        own = part(cells, "profile")
        filled = dict(own if own.keys() - {NAME.path} else self._known.get(bare(called), {}))
        if number is None and COUNT in self._columns:
            intake.guess(f"Line {line}, {called}, has no count, so it is 1.")
        if self._known and not filled:
            intake.guess(f"Line {line}, {called}, has no statistics, and no other row gives them.")
        halves = (
            re.fullmatch(r"(\d{1,6})[.,](\d\d?)", filled.get(COST.path, "")) if self._has_unit_costs else None
        )
        if self._price or halves:
            price = float(f"{halves[1]}.{halves[2]}") * count if halves and not self._price else None
            if price and price % 1:
                intake.guess(f"Line {line}, {called}, costs {price:g}, which is rounded to {round(price)}.")
            total = whole_number(cells.get(self._price, "0"), 0) if self._price else round(price or 0)
            each, odd = divmod(total, count)
            filled[COST.path] = str(each)
            unit.odd_points.append(odd)
        filled[NAME.path] = self._spellings.setdefault(bare(called), called)
        added = intake.add_profile(read_profile(intake, filled))
        unit.figures[added] = unit.figures.get(added, 0) + count


def _called(cells: Cells) -> str:
    return cells.get(NAME) or cells.get(UNIT, "")


def _figure(cell: object) -> int:
    """For checking totals: 0 unless it is a plain number."""
    return int(str(cell)) if re.fullmatch(r"-?[0-9]{1,9}", str(cell)) else 0


def missing_columns(grid: Grid | None, rules: str) -> list[str]:
    columns = (columns_of(rules).get(heading_key(heading)) for heading in (grid.headings if grid else ()))
    given = {NAME.path, *(column.path for column in columns if column and column.of == "profile")}
    return [
        blank.label for blank in blanks(ruleset(rules).profile) if blank.required and blank.path not in given
    ]


def read_rows(intake: Intake, grid: Grid) -> Iterator[tuple[int, Cells]]:
    """The cells that are filled in. Columns that the rules have no place for are owned up to."""
    columns = [_column(intake, heading) for heading in grid.headings]
    lists = {blank.path for blank in blanks(intake.rules.profile, REPEATS) if blank.separator == ","}
    for place, (heading, column) in enumerate(zip(grid.headings, columns, strict=True)):
        if column and column in columns[:place] and column.path not in lists:
            first = grid.headings[columns.index(column)]
            raise NotUnderstood(
                f"the columns {quoted(first)} and {quoted(heading)} mean the same; rename one."
            )
    unused = [
        at for at, column in enumerate(columns) if not column and any(cells[at] for _, cells in grid.rows)
    ]
    if unused:
        named = listed((quoted(grid.headings[at] or f"no. {at + 1}") for at in unused), most=12)
        intake.left_out.append(f"Columns that these rules have no place for: {named}.")
    for line, row in grid.rows:
        cells: Cells = {}
        for column, cell in zip(columns, row, strict=True):
            cell = re.sub(r"(?i) ?(pts?|points)\.?$", "", cell) if column in (COST, TOTAL) else cell
            if column and cell.strip("-–—") and cell.casefold() != "n/a":
                cells[column] = (
                    f"{cells[column].replace(',', ';')};{cell.replace(',', ';')}" if column in cells else cell
                )
        if cells:
            yield line, cells


def part(cells: Cells, of: str) -> dict[Path, str]:
    return {column.path: text for column, text in cells.items() if column.of == of}


def read_profile(intake: Intake, filled: Mapping[Path, str]) -> dict[str, object]:
    profile = intake.rules.respell(nested(filled, blanks(intake.rules.profile, REPEATS)))
    _check(profile, intake.rules.profile)
    return profile


def _check(data: Mapping[str, object], kind: type[Struct]) -> None:
    try:
        read_struct(data, kind)
    except NotUnderstood as error:
        raise NotUnderstood(str(error).removeprefix("top level: ")) from None


def _column(intake: Intake, heading: str) -> Column | None:
    known = columns_of(intake.rules.id).get(heading_key(heading))
    spare = (
        intake.rules.profile.spare
        and heading_key(heading)
        and plain_key(heading) not in ("like", "statistics")
    )
    return known or (Column("profile", (plain_key(heading),)) if spare else None)


def _is_total(cells: Cells) -> bool:
    named = {heading_key(cells[column]) for column in (UNIT, NAME) if column in cells}
    return named <= {"total", "totals", "sum", "grand total", "subtotal", "total points"}


def _likely_rules(grid: Grid) -> str:
    """Those that it names, or else those whose needs its columns best meet. The house rules need nothing."""
    keys = list(map(heading_key, grid.headings))
    if "rules" in keys and (
        named := next(filter(None, (cells[keys.index("rules")] for _, cells in grid.rows)), None)
    ):
        return ruleset(named).id

    met = (rules for rules in PACKAGES if not missing_columns(grid, rules))
    return max(met, key=lambda rules: sum(blank.required for blank in blanks(ruleset(rules).profile)))


def _take_force(intake: Intake, cells: Cells) -> None:
    for (key,), text in part(cells, "force").items():
        if key == "rules" and ruleset(text) is not intake.rules:
            raise NotUnderstood(f"it is for {text}, and not for {intake.rules.id}.")
        if key == "side" and str(intake.top.get(key, text)).casefold() != text.casefold():
            raise NotUnderstood(f"its side is {text}, but a sheet holds one side; split it in two.")
        intake.top[str(key)] = text


def _agree(held: dict[Path, str], more: Mapping[Path, str]) -> None:
    for path, text in more.items():
        if held.setdefault(path, text).casefold() != text.casefold():
            raise NotUnderstood(
                f"its unit's {' '.join(map(str, path))} is {quoted(text)} here, but {quoted(held[path])} above."
            )


def _unit_fields(intake: Intake, title: str, filled: Mapping[Path, str]) -> dict[str, object]:
    kind = entry_kind(intake.rules.force)
    fields = nested(filled, blanks(kind, REPEATS))
    try:
        _check({**fields, "figures": {}}, kind)
    except NotUnderstood as error:
        raise NotUnderstood(f"{title}: {error}") from None
    return fields
