"""The calls that move a battle on, or would: do and preview."""

import io
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from rules.state import limits
from rules.state.errors import WarledgerError
from rules.state.phrases import quoted
from tracker.cli.output import page, report_error, say, say_json
from tracker.cli.seats import opened
from tracker.core.scripts import commands_in
from tracker.core.truth.ledger import Ledger, SavedStep
from tracker.core.words import log_text


def do(options: Namespace) -> int:
    with opened(Ledger, options) as ledger:
        return run_each(options.commands or standard_input(), partial(run_one, ledger))


def run_each(lines: Iterable[str], run: Callable[[str], None]) -> int:
    """Stops at the first that fails, and returns the exit status."""
    for number, line in commands_in(lines):
        try:
            run(line)
        except WarledgerError as error:
            return report_error(error, f"Line {number}, {quoted(line)}: ")
    return 0


def run_one(ledger: Ledger, line: str) -> None:
    result = ledger.run(line)
    say(*(log_text(result.step, result.lines) if isinstance(result, SavedStep) else page(result)))


def preview(options: Namespace) -> None:
    with opened(Ledger, options) as ledger:
        print_preview(ledger, " ".join(options.command), as_json=options.json)


def print_preview(ledger: Ledger, line: str, *, as_json: bool) -> None:
    from tracker.core.data import preview_data
    from tracker.core.odds import preview_rows

    if ledger.save.damage:
        raise ledger.save.damage
    result = ledger.preview(line)
    if as_json:
        say_json(preview_data(result))
    else:
        say(*(page(preview_rows(result)) or ["The rules allow it."]))


def standard_input() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
    # A line is read no further than the limit, so an endless one is refused and not stored.
    longest = limits.COMMAND_CHARACTERS + 1
    while line := sys.stdin.readline(longest):
        yield line
        while not line.endswith("\n") and line:  # the rest of a long comment
            line = sys.stdin.readline(longest)
