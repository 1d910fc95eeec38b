import sys

from tracker.cli.main import run

sys.exit(run())
