"""Previews and runs the command lines that forms, the map and the `:` line build."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from rules.language.command import Command, Context, Field, fields
from rules.language.parse import head
from rules.play.choices import Typed, legal_choices
from rules.play.decide import Preview
from rules.state.display import Row
from rules.state.errors import Refusal, WarledgerError
from rules.state.odds import Odds
from saves.disk.errors import without_paths
from tracker.core.odds import preview_rows
from tracker.core.plain import names_in, plain
from tracker.core.truth.ledger import Ledger
from tracker.tui.battle.inputs.background import Background
from tracker.tui.battle.inputs.history import TypedLines


class LinePreview(NamedTuple):
    rows: list[Row]
    needs_popup: bool = False
    understood: bool = True
    allowed: bool = True
    odds: Odds | None = None
    die_sides: int = 0  # of the largest that it rolls


_NOT_READY = LinePreview([Row("", "Working it out…", "quiet")])


def takes_file(command: type[Command]) -> bool:
    return any(field.name == "file" for field in fields(command))


class Runner:
    def __init__(self, ledger: Ledger, run: Callable[[str], bool]) -> None:
        self.ledger = ledger
        self.run = run  # returns False if the mode should stay open, for the line to be corrected
        self.history = TypedLines(ledger)
        self.after_choice = ""  # a line to run once no command is waiting
        self._background = Background[LinePreview]()
        self._choosing = Background[list[str]](patience=0.2)
        self._calculations = lru_cache(maxsize=16)(lambda line, revision: self._calculation(line))

    def preview(self, line: str, *, patient: bool = False) -> LinePreview:
        """What the line would do. Unless the caller is `patient`, a slow answer comes at a later redraw."""
        key = (line, self.ledger.save.revision)
        return self._background.answer(key, self._calculations(*key), patient=patient) or _NOT_READY

    def guide(self, command: type[Command], context: Context) -> list[Row]:
        key = (command, context.subject, context.target, self.ledger.save.revision)
        return (self._background.answer(key, lambda: LinePreview(command.guide(context))) or _NOT_READY).rows

    def choices(
        self,
        command: type[Command],
        typed: Typed,
        field: Field,
        among: Sequence[str],
        *,
        patient: bool = True,
    ) -> list[str]:
        """Those that the rules would accept. Unless the caller is `patient`, a slow answer comes at a later redraw."""
        if not among:
            return []
        key = (
            command,
            tuple(typed.items()),
            field,
            tuple(among),
            self.ledger.save.revision,
            self.ledger.seat,
        )
        legal = legal_choices(self.ledger.game, command, typed, field, among)
        return self._choosing.answer(key, partial(list, legal), patient=patient) or []

    def has_news(self) -> bool:
        """Whether a slow answer has come."""
        return self._background.has_news() or self._choosing.has_news()

    def _calculation(self, line: str) -> Callable[[], LinePreview]:
        """The save is read here and now, since only one thread may."""
        command = self.ledger.commands.get(head(line)[0])
        if command and takes_file(command):  # a half-typed path could be any file at all
            return partial(LinePreview, [])
        try:
            return partial(self._work_out, self.ledger.previewing(line), names_in(self.ledger.battle))
        except WarledgerError as error:
            return partial(self._turned_down, error)

    def _work_out(self, previewing: Callable[[], Preview], names: Collection[str]) -> LinePreview:
        try:
            preview = previewing()
        except WarledgerError as error:
            return self._turned_down(error)
        rules = self.ledger.save.ruleset.rules
        rows = [row._replace(text=plain(row.text, rules, names)) for row in preview_rows(preview)]
        odds = preview.odds and replace(
            preview.odds,
            summary=plain(preview.odds.summary, rules, names),
            warnings=tuple(plain(warning, rules, names) for warning in preview.odds.warnings),
        )
        sides = max((roll.sides for roll in preview.rolls), default=0)
        return LinePreview(rows, needs_popup=odds is not None, odds=odds, die_sides=sides)

    def _turned_down(self, error: WarledgerError) -> LinePreview:
        refused = isinstance(error, Refusal)
        row = Row("", str(without_paths(error, self.ledger.save.path)), "bad" if refused else "quiet")
        return LinePreview([row], needs_popup=refused, understood=refused, allowed=False)
