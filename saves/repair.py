"""Rebuilds a damaged save from all that can be salvaged, and keeps the original beside it."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import MsgspecError, Raw, msgpack
from msgspec.structs import replace

from rules.play.validation import InvalidEvents, apply_saved
from rules.state.apply import apply_all
from rules.state.battle import Battle
from rules.state.events import Logged, WaitingSet
from rules.state.snapshot import snapshot
from saves.disk.errors import Damaged, FileProblem, NeedsUpgrade, explained
from saves.disk.files import rewrite_save, write_new
from saves.disk.locks import locked
from saves.disk.paths import free_path
from saves.journal.records import VERSION, Record, Start, Step, decode_record, decode_step, framed
from saves.journal.salvage import fragments
from saves.journal.timeline import BrokenChain, Timeline
from saves.save import STEPS_PER_CHECKPOINT, Save, rules_for

_LOST_LINE = Logged("This step was lost to damage; check the table against the tracker", tone="warn")
_LOST = Step("lost", (_LOST_LINE, WaitingSet(None)))


class Repair(NamedTuple):
    original: Path
    steps: int
    mended: int  # records restored exactly
    unreadable: int  # stretches of the file that gave no record
    lost: list[int]  # steps in force that are now only a placeholder


def repair(path: Path) -> Repair | None:
    """Mends a damaged save. Returns None if it is sound, and so was left alone."""
    with locked(path):
        try:
            with Save(path) as save:
                save.verify()
                return None
        except Damaged:
            pass
        with explained(f"Can't read {path}"):
            data = path.read_bytes()
        found = list(fragments(data))
        records = [_decoded(fragment.payload) for fragment in found]
        if not records or records[0] is None or records[0].kind != "start":
            raise FileProblem(f"{path} can't be repaired: its first record, which holds the forces, is lost.")
        try:
            rebuilt = _Rebuilt([record for record in records if record])
        except MsgspecError:
            raise NeedsUpgrade(path, "an event") from None
        except InvalidEvents:
            raise FileProblem(f"{path} can't be repaired: its first record makes no sense.") from None
        original = free_path(path.with_name(f"{path.name}.damaged"))
        write_new(original, data)
        try:
            rewrite_save(path.resolve(), framed(*rebuilt.records))
        except FileProblem:
            with suppress(OSError):
                if path.read_bytes() == data:  # nothing was changed, so the copy is needless
                    original.unlink()
            raise
    mended = sum(fragment.mended for fragment, record in zip(found, records, strict=True) if record)
    return Repair(original, rebuilt.timeline.head, mended, records.count(None), rebuilt.lost_steps())


def _decoded(payload: bytes | None) -> Record | None:
    try:
        record = decode_record(payload or b"")
    except MsgspecError:
        return None
    return record if record.version == VERSION else None


class _Rebuilt:
    """The salvaged records, linked up again. Events hold absolute values, so steps after a gap still apply."""

    def __init__(self, salvaged: list[Record]) -> None:
        start = msgpack.decode(salvaged[0].body, type=Start)
        self.records: list[Record] = []
        self.timeline = Timeline()
        self._states = {0: apply_saved(rules_for(start).blank_state(), start.events)}  # a few, by step
        self._lost: set[int] = set()
        self._keep(salvaged[0])
        for record in salvaged[1:]:
            if record.id >= self.timeline.next_id:
                self._place(record)

    def lost_steps(self) -> list[int]:
        steps = range(self.timeline.head + 1)
        return [step for step in steps if self._lost.intersection(self.timeline.offsets(step))]

    def _place(self, record: Record) -> None:
        gap = range(self.timeline.next_id, record.id)
        try:
            if record.kind == "chat":
                pass  # it rests on no step
            elif record.parent in gap:
                for missing in range(gap.start, record.parent + 1):
                    self._stand_in(replace(record, kind="step", id=missing, parent=self._head_id()))
            elif gap and record.kind in ("step", "answer", "checkpoint") and record.parent != self._head_id():
                self._keep(replace(record, kind="undo", id=gap.start, body=Raw(msgpack.encode(None))))
            if record.kind == "checkpoint":
                # The old one may hold the effects of a lost step, and then would disagree with a replay.
                record = replace(record, body=Raw(msgpack.encode(snapshot(self._state()))))
            elif record.kind in ("step", "answer"):
                apply_saved(self._state(), decode_step(record.body).events)
            self._keep(record)
        except InvalidEvents:  # it may name a unit that arrived in a lost step
            self._stand_in(record)
        except BrokenChain:
            pass

    def _stand_in(self, record: Record) -> None:
        round_ = self.timeline.round_of(self.timeline.head)
        self._lost.add(len(self.records))
        self._keep(replace(record, parent=self._head_id(), round=round_, body=Raw(msgpack.encode(_LOST))))

    def _keep(self, record: Record) -> None:
        self.timeline.add(len(self.records), record)  # an index into `records` serves as the offset
        self.records.append(record)
        if record.kind in ("step", "answer"):
            head = self.timeline.head
            self._states = {step: state for step, state in self._states.items() if step < head}

    def _head_id(self) -> int:
        return self.timeline.id_of(self.timeline.head)

    def _state(self) -> Battle:
        head = self.timeline.head
        base = max(step for step in self._states if step <= head)
        battle = self._states[base]
        for step in range(base + 1, head + 1):
            for index in self.timeline.offsets(step):
                battle = apply_all(battle, decode_step(self.records[index].body).events)
        recent = (step for step in self._states if step == 0 or head - step < STEPS_PER_CHECKPOINT)
        self._states = {**{step: self._states[step] for step in recent}, head: battle}
        return battle
