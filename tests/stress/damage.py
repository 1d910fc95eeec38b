"""Damage is always caught, and `repair` gets back all that it can."""

from random import Random

from rules.play.force_files import read_force
from saves.disk.errors import Damaged
from saves.journal import frames
from saves.repair import repair
from tracker.core.starting.new_save import create
from tracker.core.truth.history import History
from tracker.core.truth.ledger import Ledger

FORCE = 'rules = "house"\nname = "{}"\n[profiles.man]\n[[units]]\nid = "{}"\nfigures = {{ man = 4 }}'
STEPS = ("initiative dice=1,2", "kill a", "note First", "activate b", "kill b 2", "note Last")


def small_save(path, *more):
    create(path, [read_force(FORCE.format(side, side), "") for side in "ab"], {})
    with Ledger.open(path) as ledger:
        for line in (*STEPS, *more):
            ledger.run(line)
    return path.read_bytes()


def told(path):
    with History.open(path) as history:
        history.save.verify()
        return [history.entry(step).lines for step in range(history.step + 1)]


def single_bytes(folder, values):
    """Every byte takes that many other values, and one of them is repaired."""
    path, random = folder / "small.battle", Random(4)
    sound = small_save(path, "undo", "redo")
    for place in range(len(sound)):
        for flip in random.sample(range(1, 256), values):
            with path.open("r+b") as file:
                file.seek(place)
                file.write(bytes([sound[place] ^ flip]))
            try:
                told(path)
            except Damaged:
                continue
            raise AssertionError(f"byte {place} ^ {flip} went unnoticed")
        repair(path).original.unlink()
        assert path.read_bytes() == sound, place
    return f"{len(sound) * values:,} changes to {len(sound):,} bytes, all caught; one at each byte repaired exactly"


def bursts(folder, count):
    path, random = folder / "small.battle", Random(5)
    sound, log = small_save(path), told(path)
    with path.open("rb") as file:
        starts = [offset for batch in frames.scan(file, 0) for offset in batch.offsets]
    kept = 0
    for _ in range(count):
        first = random.randrange(starts[1], len(sound) - 40)
        last = first + random.randrange(2, 40)
        path.write_bytes(
            sound[:first]
            + bytes(byte ^ random.randrange(1, 256) for byte in sound[first:last])
            + sound[last:]
        )
        repair(path).original.unlink()
        mended = told(path)
        spared = [
            step
            for step, (start, end) in enumerate(zip(starts, [*starts[1:], len(sound)], strict=True))
            if end <= first or start >= last
        ]
        assert [mended[step] for step in spared] == [log[step] for step in spared], (first, last)
        kept += len(spared)
    return f"{count:,} runs of 2 to 39 wrong bytes; all {kept:,} untouched steps, before and after, recovered"
