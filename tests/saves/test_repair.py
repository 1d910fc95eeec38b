import pytest

from saves.disk.errors import FileProblem
from saves.repair import repair
from tracker.core.truth.history import History
from tracker.core.truth.ledger import Ledger


def played(path, *lines):
    """The file's length before the lines, and after each."""
    with Ledger.open(path) as ledger:
        return [path.stat().st_size, *(ledger.run(line) and path.stat().st_size for line in lines)]


def wreck(path, start, end):
    data = path.read_bytes()
    path.write_bytes(data[:start] + b"\xff" * (end - start) + data[end:])


def test_a_sound_save_is_left_alone(hoth):
    played(hoth, "kill red")
    assert repair(hoth) is None
    assert list(hoth.parent.glob("*.damaged")) == []


@pytest.mark.slow
def test_any_one_changed_byte_is_restored_exactly(hoth):
    start = played(hoth, "initiative", "kill red 2", "undo", "note Hold")[0]
    whole = hoth.read_bytes()
    for at in [*range(40), *range(40, start, 97), *range(start, len(whole))]:
        damaged = whole[:at] + bytes([whole[at] ^ (at % 255 + 1)]) + whole[at + 1 :]
        hoth.write_bytes(damaged)
        result = repair(hoth)
        assert hoth.read_bytes() == whole, at
        assert result.original.read_bytes() == damaged, at
        assert result.mended == 1, at
        result.original.unlink()


def test_a_lost_step_is_marked_and_those_after_it_are_kept(hoth):
    ends = played(hoth, "kill red", "kill gold", "score rebels 3", *["note filler"] * 120)
    wreck(hoth, ends[1] + 20, ends[2])
    result = repair(hoth)
    assert result.steps == 123
    assert result.lost == [2]
    with History.open(hoth) as history:
        battle = history.battle
        assert [len(battle.units[unit].living) for unit in ("red", "gold")] == [9, 10]
        assert battle.sides["rebels"].score == 3
        assert "lost to damage" in history.entry(2).lines[0].text
        assert history.save.verify()


def test_a_lost_undo_is_worked_out_from_the_step_after_it(hoth):
    ends = played(hoth, "kill red", "kill gold", "undo", "kill beta")
    wreck(hoth, ends[2], ends[3])
    assert repair(hoth).lost == []
    with History.open(hoth) as history:
        assert [len(history.battle.units[unit].living) for unit in ("red", "gold", "beta")] == [9, 10, 7]


def test_a_step_that_names_a_unit_from_a_lost_one_is_lost_too(hoth):
    ends = played(hoth, "reinforce rebels.toml", "kill red-2", "kill red")
    wreck(hoth, ends[0] + 30, ends[0] + 60)
    assert repair(hoth).lost == [1, 2]


def test_a_save_without_its_forces_cannot_be_repaired_and_is_not_touched(hoth):
    played(hoth, "kill red")
    wreck(hoth, 100, 200)
    damaged = hoth.read_bytes()
    with pytest.raises(FileProblem, match="first record"):
        repair(hoth)
    assert hoth.read_bytes() == damaged
