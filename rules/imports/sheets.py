"""A spreadsheet with a row for each unit and profile."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from rules.engine import limits
from rules.engine.errors import NotUnderstood, WrongRules
from rules.engine.phrases import listed, quoted
from rules.engine.values import plain_key, whole_number
from rules.forces.blanks import Path, blanks, entry_kind, nested
from rules.forces.loose import read_struct
from rules.imports.columns import COUNT, NAME, REPEATS, UNIT, Column, columns_of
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
    units: dict[str, tuple[str, dict[str, int], dict[Path, str]]] = {}
    known: dict[str, dict[Path, str]] = {}  # by name, so that a profile's statistics need be given only once
    rows, title = list(read_rows(intake, grid)), ""
    counted_rows, spellings = any(COUNT in cells for _, cells in rows), dict[str, str]()
    for _, cells in reversed(rows):
        if len(statistics := part(cells, "profile")) > 1:
            known[bare(cells.get(NAME, cells.get(UNIT, "")))] = statistics
    for line, cells in rows:
        called = cells.get(NAME) or cells.get(UNIT, "")
        if _is_total(cells) or not called:
            intake.left_out.append(f"Line {line}, which is no unit: {quoted(', '.join(cells.values()))}.")
            continue
        title = cells.get(UNIT) or (title if _has_units(grid, intake) else "")
        try:
            _take_force(intake, cells)
            key = bare(title or f"{called}/{line}")
            _, figures, crew = units.setdefault(key, (title or called, {}, {}))
            _agree(crew, part(cells, "unit"))
            if cells.keys() == {UNIT}:  # a heading over its own rows
                continue
            own = part(cells, "profile")
            statistics = own if own.keys() - {NAME.path} else known.get(bare(called), own)
            profile = read_profile(
                intake, {**statistics, NAME.path: spellings.setdefault(bare(called), called)}
            )
            if COUNT not in cells and counted_rows:
                intake.guess(f"Line {line}, {called}, has no count, so it is 1.")
            if known and len(statistics) < 2:
                intake.guess(f"Line {line}, {called}, has no statistics, and no other row gives them.")
            if count := whole_number(cells.get(COUNT, "1").strip("xX× "), 0):
                added = intake.add_profile(profile)
                figures[added] = figures.get(added, 0) + count
            else:
                intake.left_out.append(f"Line {line}, {called}, whose count is 0.")
        except NotUnderstood as error:
            raise NotUnderstood(
                f"line {line}, {called}{f' in {title}' * (title not in ('', called))}: {error}"
            ) from None
    for title, figures, crew in units.values():
        if figures:
            intake.add_unit(title, figures, None, **_unit_fields(intake, title, crew))
        else:
            intake.left_out.append(f"{title}, which has no figures.")
    return intake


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


def _has_units(grid: Grid, intake: Intake) -> bool:
    """Whether it names units and profiles apart, so that an empty unit cell means the one above."""
    return {UNIT, NAME} <= {columns_of(intake.rules.id).get(heading_key(each)) for each in grid.headings}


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
