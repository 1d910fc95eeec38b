import shutil

import pytest

from saves.journal import index, timeline
from tracker.core.truth.history import History
from tracker.core.truth.ledger import Ledger


@pytest.fixture
def indexed(hoth, monkeypatch):
    """With undone steps, a redo in hand, and an index."""
    monkeypatch.setattr(index, "WORTHWHILE", 5)
    with Ledger.open(hoth) as ledger:
        for line in ("kill red", "kill gold", "undo", "note One", "note Two", "kill beta", "undo"):
            ledger.run(line)
    return hoth


def index_of(save):
    return save.with_name(f".{save.name}.index")


def seen(save):
    with History.open(save) as history:
        return (
            history.battle,
            history.step,
            history.save.timeline.redoable,
            history.undone(),
            str(history.save.damage),
        )


def test_an_index_spares_reading_the_records_and_changes_nothing(indexed, tmp_path, monkeypatch):
    expected = seen(shutil.copy(indexed, tmp_path) and tmp_path / indexed.name)
    monkeypatch.setattr(timeline.Timeline, "add_all", lambda *_: pytest.fail("a record was read again"))
    assert seen(indexed) == expected


def test_steps_taken_since_the_index_are_read(indexed, warledger):
    kept = index_of(indexed).read_bytes()
    assert warledger("do", indexed, "redo", "kill alpha").status == 0
    index_of(indexed).write_bytes(kept)
    assert seen(indexed)[1] == 5


def test_damage_is_found_though_the_index_covers_it(indexed):
    data = indexed.read_bytes()
    indexed.write_bytes(data.replace(b"Note: One", b"Note: Uno"))
    assert "damaged" in seen(indexed)[-1]


@pytest.mark.parametrize(
    "spoil", [lambda data: data[:-1], lambda data: data[:30] + b"?" + data[31:], lambda data: b""]
)
def test_a_spoilt_index_is_passed_over(indexed, spoil):
    expected = seen(indexed)
    index_of(indexed).write_bytes(spoil(index_of(indexed).read_bytes()))
    assert seen(indexed) == expected


def test_an_index_of_another_save_is_passed_over(indexed, warledger):
    warledger("branch", indexed, "other", "--at", "1")
    indexed.with_stem("other").replace(indexed)
    assert seen(indexed)[1] == 1
