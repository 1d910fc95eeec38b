import errno
import os
import resource
import subprocess

import msgpack
import pytest

from rules.games.registry import RULE_SETS
from rules.state.errors import Refusal
from saves.disk.errors import Damaged, FileProblem, NeedsUpgrade, NotSaved
from saves.journal.frames import frame, scan
from saves.repair import repair
from saves.save import Save
from tests.program import WARLEDGER
from tracker.core.starting.examples import make_demo
from tracker.core.truth.history import History
from tracker.core.truth.ledger import Ledger


def run(path, *lines):
    """Returns the file's length after each line."""
    with Ledger.open(path) as ledger:
        return [ledger.run(line) and path.stat().st_size for line in lines]


def state(path):
    with History.open(path) as history:
        return history.step, history.battle


def test_any_messagepack_library_can_walk_a_save(hoth):
    run(hoth, "kill red", "undo")
    with hoth.open("rb") as file:
        records = [msgpack.unpackb(payload) for _, _, payload in msgpack.Unpacker(file)]
    assert [record[:4] for record in records] == [[1, "start", 0, 0], [1, "step", 1, 0], [1, "undo", 2, 0]]
    assert ["hp", "red.10", 0, "harm", None] in records[1][7][1]
    assert ["option", "morale_auto_fail", 1] in records[0][7][4]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_manuals_way_of_reading_a_save_works_on_each_example(rules, home):
    with make_demo(rules, mapped=True).open("rb") as file:
        records = [msgpack.unpackb(payload) for _, _, payload in msgpack.Unpacker(file)]
    assert len(records) > 1


def test_a_step_is_synced_before_it_is_acknowledged(hoth, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda handle: synced.append(os.fstat(handle).st_size))
    assert run(hoth, "kill red", "undo") == synced


def test_a_save_cut_at_any_byte_keeps_every_whole_step_and_plays_on(hoth):
    start = hoth.stat().st_size
    ends = run(hoth, "initiative", "kill red 2", "note Hold the line")
    whole = hoth.read_bytes()
    with History.open(hoth) as history:
        states = [history.battle_at(step) for step in range(4)]
    for cut in range(len(whole)):
        hoth.write_bytes(whole[:cut])
        if cut < start:
            with pytest.raises(FileProblem):
                History.open(hoth)
            continue
        steps = sum(end <= cut for end in ends)
        assert state(hoth) == (steps, states[steps])
        assert hoth.stat().st_size == cut, "a reader never cuts"
        run(hoth, "kill gold")
        assert state(hoth)[0] == steps + 1
        kept = [path for path in hoth.parent.iterdir() if path.suffix == ".torn"]
        assert b"".join(path.read_bytes() for path in kept) == whole[[start, *ends][steps] : cut]
        for path in kept:
            path.unlink()


@pytest.mark.parametrize("written", [0, 5, 16])
def test_a_tail_of_zeros_is_an_interrupted_write(hoth, written):
    first, second = run(hoth, "kill red", "kill red")
    hoth.write_bytes(hoth.read_bytes()[: first + written].ljust(second, b"\0"))
    run(hoth, "note on we go")
    assert state(hoth)[0] == 2


def test_a_changed_byte_is_damage_wherever_it_is_and_is_never_written_over(hoth):
    start = hoth.stat().st_size
    ends = run(hoth, "initiative", "kill red 2", "undo")
    whole = hoth.read_bytes()
    for at in range(start, len(whole)):
        for byte in {0, whole[at] ^ 1, whole[at] ^ 0xFF} - {whole[at]}:
            damaged = whole[:at] + bytes([byte]) + whole[at + 1 :]
            hoth.write_bytes(damaged)
            with Ledger.open(hoth) as ledger:
                assert ledger.step == sum(end <= at for end in ends)
                with pytest.raises(Damaged, match="warledger repair"):
                    ledger.run("kill gold")
            assert hoth.read_bytes() == damaged


def test_a_failed_sync_takes_no_step_and_leaves_no_bytes(hoth, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = hoth.read_bytes()
    with Ledger.open(hoth) as ledger:
        with monkeypatch.context() as patch, pytest.raises(NotSaved, match="no space left"):
            patch.setattr(os, "fsync", full)
            ledger.run("kill red")
        assert ledger.step == 0
        assert len(ledger.battle.units["red"].living) == 10
        assert hoth.read_bytes() == before
        assert ledger.run("kill red").step == 1


def test_a_write_that_the_system_cuts_short_is_rolled_back(hoth):
    before = hoth.read_bytes()
    limit = len(before) + 20
    done = subprocess.run(
        [*WARLEDGER, "do", "hoth", "kill red"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2
    assert done.stdout == ""
    assert hoth.read_bytes() == before
    assert "The step was not taken" in done.stderr


def test_a_killed_writer_loses_no_step_that_it_acknowledged(hoth):
    for wanted in (1, 40, 130):
        with subprocess.Popen(
            [*WARLEDGER, "do", "hoth"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as writer:
            writer.stdin.write(b"score rebels 1\n" * 1000)
            writer.stdin.flush()
            acknowledged = [writer.stdout.readline() for _ in range(wanted)]
            writer.kill()
            acknowledged += writer.stdout.readlines()
        step, battle = state(hoth)
        assert battle.sides["rebels"].score == step >= int(acknowledged[-1].split()[0][1:])


def test_writers_at_once_are_put_in_order(hoth):
    writers = [
        subprocess.Popen([*WARLEDGER, "do", "hoth", *["score rebels 1"] * 60], stdout=subprocess.PIPE)
        for _ in range(4)
    ]
    steps = [int(line.split()[0][1:]) for writer in writers for line in writer.communicate()[0].splitlines()]
    assert sorted(steps) == list(range(1, 241))
    assert state(hoth)[1].sides["rebels"].score == 240


def test_a_stale_screen_is_judged_on_the_true_state_and_may_not_undo(hoth):
    with Ledger.open(hoth) as screen:
        run(hoth, "kill hero")
        with pytest.raises(Refusal, match="destroyed"):
            screen.run("kill hero", asking=True)
        run(hoth, "kill red")
        with pytest.raises(Refusal, match="has moved on"):
            screen.run("undo", seen=screen.save.last_record)
        assert screen.run("undo", seen=screen.save.last_record).step == 1


def test_a_save_replaced_while_open_is_read_afresh(hoth):
    earlier = hoth.read_bytes()
    with Ledger.open(hoth) as ledger:
        ledger.run("kill red 5")
        hoth.with_name("copy").write_bytes(earlier)
        hoth.with_name("copy").replace(hoth)
        assert ledger.run("kill red").step == 1
    assert len(state(hoth)[1].units["red"].living) == 9


def test_a_reader_forgets_a_step_that_was_rolled_back(hoth):
    length = hoth.stat().st_size
    run(hoth, "score rebels 1")
    with History.open(hoth) as reader:
        os.truncate(hoth, length)
        run(hoth, "score rebels 2")
        assert reader.save.refresh()
        assert reader.battle.sides["rebels"].score == 2


def test_undo_and_redo_work_across_restarts_and_erase_nothing(hoth):
    run(hoth, "kill red", "kill red", "kill red")
    written = hoth.read_bytes()
    for line, step in (("undo 2", 1), ("redo", 2), ("kill gold", 3)):
        run(hoth, line)
        assert state(hoth)[0] == step
    assert hoth.read_bytes().startswith(written)
    for line in ("redo", "undo 4"):
        with pytest.raises(Refusal, match=r"\[undo\]"):
            run(hoth, line)


def test_opening_and_seeking_start_from_a_checkpoint(hoth, monkeypatch):
    monkeypatch.setattr("saves.save.STEPS_PER_CHECKPOINT", 100)
    run(hoth, *["score rebels 1"] * 250, "undo 60", *["score rebels 2"] * 20)
    read = []
    entry = Save.entry
    monkeypatch.setattr(Save, "entry", lambda self, step: read.append(step) or entry(self, step))
    with History.open(hoth) as history:
        assert [history.battle_at(step).sides["rebels"].score for step in (202, 101)] == [190 + 24, 101]
    assert read == [201, 202, 101]


def test_a_checkpoint_that_cannot_be_read_is_passed_over(hoth, monkeypatch):
    monkeypatch.setattr("saves.save.snapshot", lambda battle: b"from another release")
    run(hoth, *["score rebels 1"] * 205)
    assert state(hoth)[1].sides["rebels"].score == 205


def test_stepping_back_past_an_unreadable_checkpoint_does_not_replay_from_the_start(hoth, monkeypatch):
    monkeypatch.setattr("saves.save.snapshot", lambda battle: b"from another release")
    run(hoth, *["score rebels 1"] * 153)
    with History.open(hoth) as history:
        history.battle_at(153)
        read, entry = [], Save.entry
        monkeypatch.setattr(Save, "entry", lambda self, step: read.append(step) or entry(self, step))
        assert history.battle_at(152).sides["rebels"].score == 152
    assert read == [151, 152]


def test_the_next_step_replaces_a_checkpoint_that_cannot_be_read(hoth, monkeypatch):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("saves.save.snapshot", lambda battle: b"from another release")
        run(hoth, *["score rebels 1"] * 160)
    run(hoth, "score rebels 1", "score rebels 1")
    read = []
    entry = Save.entry
    monkeypatch.setattr(Save, "entry", lambda self, step: read.append(step) or entry(self, step))
    with History.open(hoth) as history:
        assert history.battle.sides["rebels"].score == 162
    assert read == [162]


@pytest.mark.parametrize(
    "record",
    [
        [2, "step", 1, 0, 0, "referee", 1, ["note", []]],
        [2, {"all": "new"}],
        [1, "step", 1, 0, 0, "referee", 1, ["warp", [["teleported", "red"]]]],
        [1, "step", 1, 0, 0, "referee", 1, ["activate", [["act", "red", True, "a new field"]]]],
    ],
)
def test_what_a_later_release_wrote_asks_for_an_upgrade(hoth, record):
    hoth.write_bytes(hoth.read_bytes() + frame(msgpack.packb(record)))
    with pytest.raises(NeedsUpgrade, match="upgrade"):
        state(hoth)


@pytest.mark.parametrize(
    ("name", "value"),
    [("activation", "sideways"), ("dice", ""), ("morale_dice", "a few"), ("phases", ""), ("rounds", "five")],
)
def test_an_option_that_could_not_have_been_set_is_damage(home, name, value):
    save = make_demo("house")
    before = state(save)[1]
    with Ledger.open(save) as ledger:
        ledger.run("set rounds=5")
    with save.open("rb") as file:
        records = [msgpack.unpackb(each) for batch in scan(file, 0) for each in batch.payloads]
    records[-1][7][1] = [["option", name, value]]
    save.write_bytes(b"".join(frame(msgpack.packb(each)) for each in records))
    with pytest.raises(Damaged):
        state(save)
    repair(save)
    assert state(save)[1] == before


@pytest.mark.parametrize("content", [b"", b"rules = 'swm-mass'", msgpack.packb([1, 2, 3]), bytes(100)])
def test_a_foreign_file_is_named_as_one(tmp_path, content):
    (tmp_path / "x.battle").write_bytes(content)
    with pytest.raises(FileProblem, match="is not a Warledger save"):
        History.open(tmp_path / "x.battle")
