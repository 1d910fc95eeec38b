"""No step that `do` has acknowledged is lost, whatever happens to the writer."""

import io
import os
import re
import resource
import signal
import sys
import time
from contextlib import redirect_stdout
from random import Random

from rules.play.force_files import read_force
from saves.disk.locks import lock_of
from tests.forces import EMPIRE, REBELS
from tracker.cli.main import main
from tracker.core.starting.new_save import create
from tracker.core.truth.history import History

WRITERS = 8


class Writer:
    """A real process running `do`. It is forked, so that a kill lands in its work and not in its imports."""

    def __init__(self, save, lines, room=None):
        self._acknowledgements, theirs = os.pipe()
        self.pid = os.fork()
        if self.pid == 0:
            status = 99
            lock_of.cache_clear()  # a lock can't be inherited
            try:
                sys.stdout = sys.stderr = os.fdopen(theirs, "w", buffering=1)
                if room is not None:
                    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
                status = main(["do", str(save), *lines])
            finally:
                os._exit(status)
        os.close(theirs)

    def finish(self):
        """Its exit status, what it printed, and the notes that it acknowledged, by step."""
        with os.fdopen(self._acknowledgements) as pipe:
            printed = pipe.read()
        status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        return (
            status,
            printed,
            {int(step): text for step, text in re.findall(r"(?m)^#(\d+) (Note: .*)\n", printed)},
        )


def start(path):
    """One call is made here, so that the writers have nothing left to import."""
    create(path, [read_force(text, "") for text in (EMPIRE, REBELS)], {})
    with redirect_stdout(io.StringIO()):
        main(["do", str(path), "help note"])
    return path


def notes(label, count, random):
    return [f"note {label}-{number} {'x' * random.choice([1, 10, 100, 5000])}" for number in range(count)]


def require_kept(save, acknowledged):
    with History.open(save) as history:
        assert history.save.damage is None
        assert {step: history.entry(step).lines[0].text for step in acknowledged} == acknowledged
        return history.step


def kills(folder, count):
    random, total = Random(1), 0
    for number in range(count):
        if number % 100 == 0:
            save, acknowledged = start(folder / f"{number}.battle"), {}
        writer = Writer(save, notes(number, 2000, random))
        time.sleep(random.uniform(0, 0.15))
        os.kill(writer.pid, signal.SIGKILL)
        status, _, taken = writer.finish()
        assert status == -signal.SIGKILL
        acknowledged |= taken
        total += len(taken)
        require_kept(save, acknowledged if number % 100 == 99 or number == count - 1 else taken)
    return f"{count:,} kills, {total:,} acknowledged steps, none lost"


def full_disk(folder, count):
    """A limit on the file's size cuts a write short just as a full disk does."""
    random, save, acknowledged = Random(2), start(folder / "full.battle"), {}
    for number in range(count):
        status, printed, taken = Writer(
            save, notes(number, 200, random), save.stat().st_size + random.randrange(6000)
        ).finish()
        assert status == 2, printed[-300:]
        assert "file too large" in printed, printed[-300:]
        acknowledged |= taken
        assert require_kept(save, taken) == len(acknowledged)
    require_kept(save, acknowledged)
    return f"{count:,} writes cut short, {len(acknowledged):,} acknowledged steps, none lost and none more"


def writers(folder, count):
    random, save, acknowledged = Random(3), start(folder / "shared.battle"), {}
    for writer in [
        Writer(save, [f"note {number}-{each}" for each in random.sample(range(count), count)])
        for number in range(WRITERS)
    ]:
        status, _, taken = writer.finish()
        assert status == 0
        assert acknowledged.keys() & taken.keys() == set()
        acknowledged |= taken
    assert require_kept(save, acknowledged) == len(acknowledged) == WRITERS * count
    return f"{WRITERS} at once, {len(acknowledged):,} steps, each acknowledged once and kept"
