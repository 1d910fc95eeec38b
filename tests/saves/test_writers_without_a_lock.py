"""On a network drive a lock may do nothing. No step that was acknowledged may be lost for that."""

import subprocess
import sys
from contextlib import nullcontext

import pytest

from saves.disk.errors import NotSaved
from saves.journal.file import Journal
from tracker.core.truth.history import History
from tracker.core.truth.ledger import Ledger

WRITER = """
import contextlib, pathlib, sys
from saves import save
from tracker.core.truth.ledger import Ledger
from saves.disk.errors import NotSaved

save.locked = contextlib.nullcontext
save.STEPS_PER_CHECKPOINT = 3
with Ledger.open(pathlib.Path(sys.argv[1])) as battle:
    print("ready", flush=True)
    sys.stdin.readline()
    taken = 0
    while taken < 100:
        with contextlib.suppress(NotSaved):
            battle.run("score rebels 1")
            taken += 1
"""


@pytest.fixture(autouse=True)
def no_lock(monkeypatch):
    monkeypatch.setattr("saves.save.locked", nullcontext)


@pytest.fixture
def just_before(monkeypatch):
    """Has something happen once, as the journal is about to call one of its methods."""

    def arrange(method, happening):
        real = getattr(Journal, method)

        def interrupted(*arguments):
            monkeypatch.setattr(Journal, method, real)
            happening()
            return real(*arguments)

        monkeypatch.setattr(Journal, method, interrupted)

    return arrange


def run(path, line):
    with Ledger.open(path) as ledger:
        ledger.run(line)


def score(path):
    with History.open(path) as history:
        history.save.verify()
        return history.battle.sides["rebels"].score


@pytest.mark.parametrize("moment", ["append", "_write"])
def test_of_two_steps_at_once_the_second_is_refused_and_can_be_given_again(hoth, just_before, moment):
    just_before(moment, lambda: run(hoth, "score rebels 1"))
    with Ledger.open(hoth) as ledger:
        with pytest.raises(NotSaved, match="at the same moment"):
            ledger.run("score rebels 10")
        assert score(hoth) == 1
        ledger.run("score rebels 10")
    assert score(hoth) == 11


def test_the_checkpoint_of_a_refused_step_is_not_taken_for_the_other_steps(hoth, just_before, monkeypatch):
    def rival():
        monkeypatch.setattr("saves.save.STEPS_PER_CHECKPOINT", 100)
        run(hoth, "score rebels 1")

    monkeypatch.setattr("saves.save.STEPS_PER_CHECKPOINT", 1)
    just_before("_write", rival)
    with pytest.raises(NotSaved):
        run(hoth, "score rebels 10")
    assert score(hoth) == 1


def test_clearing_a_torn_write_cuts_off_no_step_that_has_taken_its_place(hoth, just_before):
    hoth.write_bytes(hoth.read_bytes() + b"\x93\xce")
    just_before("append", lambda: run(hoth, "score rebels 1"))
    with pytest.raises(NotSaved):
        run(hoth, "score rebels 10")
    assert score(hoth) == 1


@pytest.mark.parametrize("moment", ["append", "_write"])
def test_a_step_is_not_acknowledged_if_a_sync_tool_replaces_the_file_meanwhile(hoth, just_before, moment):
    incoming = hoth.with_name("incoming")
    incoming.write_bytes(hoth.read_bytes())
    run(incoming, "score rebels 1")
    just_before(moment, lambda: incoming.replace(hoth))
    with pytest.raises(NotSaved):
        run(hoth, "score rebels 10")
    assert score(hoth) == 1


def test_racing_programs_lose_no_step_and_count_none_twice(hoth):
    command = [sys.executable, "-c", WRITER, hoth]
    writers = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(3)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.close()
        writer.stdout.close()
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert score(hoth) == 300
