"""The entry point: runs a call, and turns whatever goes wrong into a sentence and an exit status."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from rules.state.errors import WarledgerError
from tracker.cli.arguments import parser, run_call
from tracker.cli.output import INTERRUPTED, NOT_UNDERSTOOD, report_error, set_up_streams, warn
from tracker.cli.tuning import exit_without_collecting


def run() -> int:
    """Runs `main` in a process that then ends."""
    status = main()
    exit_without_collecting()
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    set_up_streams()
    if "_ARGCOMPLETE" in os.environ:  # a shell's Tab key
        import_module("tracker.cli.completion").complete(parser())
    arguments = sys.argv[1:] if arguments is None else arguments
    options = parser().parse(arguments)
    try:
        return run_call(options)
    except WarledgerError as error:
        return report_error(error)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:  # files explain their own errors, so this is standard output
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            warn(f"Can't write the output: {error.strerror}.")
        return NOT_UNDERSTOOD
