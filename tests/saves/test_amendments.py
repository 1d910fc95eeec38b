"""An amendment in the journal: one record, which undo, the index, repair and branches all cope with."""

import json
import os
from bisect import bisect_right
from pathlib import Path
from random import Random
from shutil import copy

import pytest

from saves.journal import frames, index
from saves.repair import repair
from saves.save import Save
from saves.starting import write_branch
from tests.saves.comparing import contains
from tracker.core.truth.ledger import Ledger

FROZEN = Path(__file__).with_name("frozen") / "amended" / "1-swm-mass.battle"


def play(path, *lines):
    with Ledger.open(path) as ledger:
        for line in lines:
            ledger.run(line)


def notes(path):
    """The commands of the steps in force."""
    with Save(path) as save:
        return [save.entry(step).lines[0].text.split()[-1] for step in range(1, save.step + 1)]


def alive(path, unit):
    with Save(path) as save:
        return len(save.battle.units[unit].living)


def frame_ends(path):
    with path.open("rb") as file:
        found = [pair for batch in frames.scan(file, 0) for pair in zip(*batch, strict=True)]
    return [offset + frames.HEAD.size + len(payload) for offset, payload in found]


@pytest.fixture
def abc(hoth):
    play(hoth, "note a", "note b", "note c")
    return hoth


def test_an_amendment_is_one_record(abc):
    before = len(frame_ends(abc))
    play(abc, "amend 1 note x")
    assert len(frame_ends(abc)) == before + 1


def test_any_mix_of_steps_amendments_undos_and_redos_matches_a_plain_list_of_lists(hoth, monkeypatch):
    monkeypatch.setattr("saves.save.STEPS_PER_CHECKPOINT", 3)
    monkeypatch.setattr(index, "WORTHWHILE", 7)
    random, done, undone = Random(1), [[]], []
    with Save(hoth) as watcher:
        for number in range(150):
            now, word, choice = done[-1], f"n{number}", random.random()
            at = random.randrange(len(now)) if now else 0
            if choice < 0.2 and len(done) > 1:
                count = random.randint(1, min(len(done) - 1, 4))
                line, undone, done = f"undo {count}", done[-count:] + undone, done[:-count]
            elif choice < 0.5 and undone:
                count = random.randint(1, len(undone))
                line, done, undone = f"redo {count}", done + undone[:count], undone[count:]
            else:
                amendments = {
                    f"amend {at + 1} note {word}": [*now[:at], word, *now[at + 1 :]],
                    f"amend {at + 1} delete": now[:at] + now[at + 1 :],
                    f"amend {at + 1} before note {word}": [*now[:at], word, *now[at:]],
                }
                is_step = not now or random.random() < 0.5
                line, after = (
                    (f"note {word}", [*now, word]) if is_step else random.choice(list(amendments.items()))
                )
                done, undone = [*done, after], []
            play(hoth, line)
            watcher.refresh()
            assert notes(hoth) == done[-1]
            assert watcher.step == len(done[-1])
        assert watcher.verify() == len(frame_ends(hoth))


def test_a_checkpoint_inside_an_amendment_holds_the_amended_state(hoth, monkeypatch):
    monkeypatch.setattr("saves.save.STEPS_PER_CHECKPOINT", 2)
    play(hoth, "kill red", "note a", "note b", "note c", "amend 1 kill red 3")
    with Save(hoth) as save:
        assert save.timeline.checkpoint(4)[0] == 4
    assert alive(hoth, "red") == 7
    play(hoth, "undo")
    assert alive(hoth, "red") == 9


def test_amending_reads_no_step_from_before_the_last_checkpoint(hoth, monkeypatch):
    monkeypatch.setattr("saves.save.STEPS_PER_CHECKPOINT", 10)
    play(hoth, *(f"note {number}" for number in range(45)))
    read, read_entry = [], Save.read_entry
    monkeypatch.setattr(
        Save, "read_entry", lambda save, step, at: read.append(step) or read_entry(save, step, at)
    )
    play(hoth, "amend 43 delete")
    assert min(read) > 40


def test_a_branch_has_the_amended_steps_and_their_marks(abc, tmp_path):
    play(abc, "amend 2 note x")
    with Save(abc) as save:
        write_branch(save, 2, tmp_path / "other.battle")
    play(tmp_path / "other.battle", "note y", "amend 1 note z")
    assert notes(tmp_path / "other.battle") == ["z", "x", "y"]
    with Save(tmp_path / "other.battle") as branch:
        assert [mark.was_line for mark in branch.entry(2).marks] == ["note b"]


def test_chat_outlasts_an_amendment_and_its_undo(abc):
    play(abc, "say one", "amend 1 delete", "say two", "undo")
    with Save(abc) as save:
        assert [each.text for each in save.latest_messages()] == ["two", "one"]


def test_a_frozen_save_with_amendments_opens_whole(warledger):
    save = copy(FROZEN, ".")
    assert contains(warledger.json("show", save), json.loads(FROZEN.with_suffix(".json").read_text("utf-8")))
    log = FROZEN.with_name("1-swm-mass-log.json")
    assert contains(warledger.json("log", save), json.loads(log.read_text("utf-8")))
    assert warledger("verify", save).status == 0


def test_a_frozen_saves_amendments_can_be_redone_and_undone():
    save = Path(copy(FROZEN, "."))
    play(save, "redo", "undo 5")
    assert [alive(save, unit) for unit in ("alpha", "red", "gold")] == [5, 3, 8]


def test_a_frozen_save_cut_at_any_byte_opens_at_its_last_whole_record():
    path = Path(copy(FROZEN, "."))
    ends = frame_ends(path)
    # After each record: the last step, and the figures that Red has left.
    expected = [(0, 8), (1, 8), (2, 3), (3, 3), (4, 3), (4, 8), (4, 8), (5, 7)]
    expected += [(6, 7), (5, 7), (6, 7), (5, 7), (4, 7), (5, 7)]
    assert len(ends) == len(expected)
    for size in range(ends[-1], ends[0] - 1, -1):
        os.truncate(path, size)
        with Save(path) as save:
            step, left = expected[bisect_right(ends, size) - 1]
            assert save.damage is None
            assert save.step == step
            if size in ends or size + 1 in ends:  # replaying at every byte would be slow
                assert len(save.battle.units["red"].living) == left


def test_one_wrong_byte_anywhere_in_an_amendment_is_restored(abc):
    start = abc.stat().st_size
    play(abc, "amend 1 note x")
    end = abc.stat().st_size
    play(abc, "note d")
    data = abc.read_bytes()
    for place in [*range(start, start + 20), *range(start + 20, end, 7)]:
        abc.write_bytes(data[:place] + bytes([data[place] ^ 0x1C]) + data[place + 1 :])
        repair(abc)
        assert abc.read_bytes() == data


@pytest.mark.parametrize(
    ("spoilt", "expected"),
    [
        (b"note b", ["x", "tracker", "c", "d"]),
        (b"note c", ["x", "b", "tracker", "d"]),
        (b"is amended", ["x", "b", "c", "d"]),
    ],
)
def test_worse_damage_to_an_amendment_loses_only_the_step_that_it_struck(abc, spoilt, expected):
    play(abc, "amend 1 note x", "note d")
    data = abc.read_bytes()
    place = data.rindex(spoilt)
    abc.write_bytes(data[:place] + b"?" * len(spoilt) + data[place + len(spoilt) :])
    repair(abc)
    assert notes(abc) == expected
    play(abc, "undo 2")
    assert notes(abc) == ["a", "b", "c"]
