"""Tries to lose a step, wedge a battle or crash a parser, and prints how often it tried."""

import os
import time
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.stress.trials import TRIALS


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help=f"any of {', '.join(TRIALS)}")
    parser.add_argument("--share", type=float, default=1, help="of the usual counts")
    options = parser.parse_args()
    for name in options.only or TRIALS:
        trial, count = TRIALS[name]
        with TemporaryDirectory() as folder:
            os.environ["WARLEDGER_HOME"], began = folder, time.monotonic()
            told = trial(Path(folder), max(round(count * options.share), 1))
        print(f"{name}: {told} ({time.monotonic() - began:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
