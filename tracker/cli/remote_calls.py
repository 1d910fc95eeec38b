"""What a seat can ask for over SSH without the screen: commands, and the calls that only look."""

import sys
from itertools import chain

from rules.language.words import words
from rules.seats.seat import find_seat
from rules.state.errors import NotUnderstood, WarledgerError
from rules.state.phrases import counted
from saves.disk.errors import without_paths
from tracker.cli import playing
from tracker.cli.output import page, say, say_json, warn
from tracker.core.open_save import OpenSave
from tracker.core.truth.ledger import Ledger

_NO_TERMINAL = "The tracker needs a terminal; add -t, or give a command such as show."
_SEVERAL = (
    """For several commands, put each in 'single quotes', and all that follows the address in "double"."""
)


def serve_line(ledger: Ledger, line: str) -> int:
    """With no line, or `do` alone, it takes each line of standard input."""
    call, _, rest = line.strip().partition(" ")
    if call.casefold() not in ("", "do"):
        _call(ledger, line)
        status = 0
    elif rest.lstrip().startswith(('"', "'")):
        status = playing.run_each((word.value for word in words(rest)), lambda each: _call(ledger, each))
    elif rest.strip():
        return _serve_unquoted(ledger, rest)
    else:
        lines = playing.standard_input()
        if (first := next(lines, None)) is None and not call:
            raise NotUnderstood(_NO_TERMINAL)
        status = playing.run_each(chain([first or ""], lines), lambda each: _call(ledger, each))
    if call.casefold() != "show" and (unread := ledger.unread()):
        warn(f"{counted(len(unread), 'unread message')}; `log` shows the chat.")
    return status


def _serve_unquoted(ledger: Ledger, line: str) -> int:
    """The player's own shell takes the quotes off `do "deploy" "done"`, which leaves one command."""
    try:
        return serve_line(ledger, line)
    except NotUnderstood as error:
        if not any(word.casefold() in ledger.commands for word in line.split()[1:]):
            raise
        raise NotUnderstood(f"{error} {_SEVERAL}") from None


def _call(ledger: Ledger, line: str) -> None:
    call, *rest = line.split()
    verb = call.casefold()
    try:
        ledger.check_seat()
        ledger.save.refresh()
        if verb in ("show", "log", "actions"):
            _look(ledger, verb, rest)
        elif verb == "report":
            _report(ledger, rest)
        elif verb == "review":
            _review(ledger, as_json="--json" in rest)
        elif verb == "who":
            from tracker.hosting.inviting import who

            say(*page(who(OpenSave(ledger))))
        elif verb == "preview":
            as_json = "--json" in (*rest[:1], *rest[-1:])
            command = line.strip()[len(call) :].strip().removeprefix("--json").removesuffix("--json")
            playing.print_preview(ledger, command, as_json=as_json)
        else:
            playing.run_one(ledger, line)
    except WarledgerError as error:
        raise without_paths(error, ledger.save.path) from None


def _look(ledger: Ledger, verb: str, arguments: list[str]) -> None:
    from tracker.cli import reading
    from tracker.cli.arguments import parser

    options = parser().parse_args([verb, "battle", *arguments])
    own = ledger.seat.id
    if options.seat is not None:
        seat = find_seat(ledger.battle, options.seat)
        ledger.sit_as(seat if ledger.seat.is_referee else own)
    reading.LOOKS[verb](ledger, options)
    ledger.sit_as(own)


def _report(ledger: Ledger, arguments: list[str]) -> None:
    """It is printed. Of a file's name, only the ending counts, since a player writes no file on the host."""
    from tracker.cli.reporting import report_text

    wanted = [word for word in arguments if word not in ("-o", "--output", "--format", "-")] or ["html"]
    ending = wanted[0].casefold().rpartition(".")[2].rpartition("=")[2]
    if len(wanted) > 1 or ending not in ("html", "htm", "md", "csv"):
        raise NotUnderstood(
            "`report` takes html, md or csv, and prints the report, as in `report md > ford.md`."
        )
    sys.stdout.write(report_text(ledger, f".{ending}", lambda step, last: None))
    sys.stdout.flush()


def _review(ledger: Ledger, *, as_json: bool) -> None:
    from tracker.core.forecasts import review_data, review_rows
    from tracker.core.review import review_of

    if as_json:
        say_json(review_data(review_of(ledger)))
    else:
        say(*page(review_rows(review_of(ledger))))
