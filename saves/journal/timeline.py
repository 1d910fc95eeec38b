"""Which records are in force. The journal is a tree, since undone steps stay in it; this is its current line."""

from array import array
from bisect import bisect_left, bisect_right

from msgspec import Struct

from saves.journal.records import Record


class BrokenChain(Exception):
    """A record's parent is not where it must be."""


class TimelineData(Struct, array_like=True, forbid_unknown_fields=True):
    """A Timeline as the index file keeps it."""

    head: int = -1
    next_id: int = 0
    time: int = 0
    columns: tuple[bytes, bytes, bytes] = (b"", b"", b"")
    answers: dict[int, list[int]] = {}
    dropped: list[tuple[int, list[int]]] = []
    checkpoints: list[tuple[int, int]] = []
    chat: list[int] = []


class Timeline:
    """Indexed by step, where step 0 is the start. It holds offsets alone, so a long battle takes little memory."""

    def __init__(self, stored: TimelineData | None = None) -> None:
        stored = stored or TimelineData()
        self.head = stored.head  # the steps in force; those after it can be redone
        self.next_id = stored.next_id
        self.time = stored.time
        # A step's id is that of its last record.
        self._offsets, self._ids, self._rounds = (array("q", column) for column in stored.columns)
        self._answers = stored.answers
        self._dropped = stored.dropped  # undone for good: (step, offsets)
        self._checkpoints = stored.checkpoints  # (step, offset), in order
        self.chat = stored.chat  # the messages' offsets. No undo touches them.

    def stored(self) -> TimelineData:
        columns = (self._offsets.tobytes(), self._ids.tobytes(), self._rounds.tobytes())
        return TimelineData(
            self.head,
            self.next_id,
            self.time,
            columns,
            self._answers,
            self._dropped,
            self._checkpoints,
            self.chat,
        )

    @property
    def redoable(self) -> int:
        return len(self._ids) - 1 - self.head

    def add(self, offset: int, record: Record) -> None:
        kind = record.kind
        if (kind == "start") != (self.head < 0):
            raise BrokenChain
        if record.id < self.next_id:
            return  # its writer lost a race for the id, and told the user that the step was not taken
        if kind == "chat":
            self.chat.append(offset)
        elif kind in ("undo", "redo"):
            self.head = self._step_ending_with(record.parent)
        elif kind != "start" and record.parent != self._ids[self.head]:
            raise BrokenChain
        elif kind == "checkpoint":
            self._checkpoints.insert(self._checkpoints_to(self.head), (self.head, offset))
        else:
            if len(self._ids) > self.head + 1:
                self._drop_undone()
            if kind == "answer":
                self._extend(offset, record)
            else:
                self._offsets.append(offset)
                self._ids.append(record.id)
                self._rounds.append(record.round)
                self.head += 1
        self.next_id = record.id + 1
        if record.time > self.time:  # a branch starts later than the steps that it copies
            self.time = record.time

    def add_all(self, offsets: list[int], records: list[Record]) -> int | None:
        """Adds records until one doesn't fit the chain, and returns that one's offset."""
        for offset, record in zip(offsets, records, strict=True):
            try:
                self.add(offset, record)
            except BrokenChain:
                return offset
        return None

    def offsets(self, step: int) -> list[int]:
        """A step's own record, and then any answers to its choices."""
        return [self._offsets[step], *self._answers.get(step, ())]

    def undone(self) -> list[tuple[int, list[int]]]:
        """Each step that is not in force, with the number that it had."""
        redoable = range(self.head + 1, len(self._ids))
        return self._dropped + [(step, self.offsets(step)) for step in redoable]

    def id_of(self, step: int) -> int:
        return self._ids[step]

    def step_done_by(self, record_id: int) -> int:
        """The last step that was whole once that record had been written, among those in force or to be redone."""
        return max(bisect_right(self._ids, record_id) - 1, 0)

    def round_of(self, step: int) -> int:
        return self._rounds[step]

    def start_of(self, round_: int) -> int | None:
        """The step that began a round."""
        step = bisect_left(self._rounds, round_, hi=self.head + 1)
        return step if step <= self.head and self._rounds[step] == round_ else None

    def checkpoint(self, step: int) -> tuple[int, int] | None:
        """The last checkpoint at or before a step, as (step, offset)."""
        count = self._checkpoints_to(step)
        return self._checkpoints[count - 1] if count else None

    def _checkpoints_to(self, step: int) -> int:
        return bisect_right(self._checkpoints, step, key=lambda checkpoint: checkpoint[0])

    def _step_ending_with(self, record_id: int) -> int:
        step = bisect_left(self._ids, record_id)
        if step == len(self._ids) or self._ids[step] != record_id:
            raise BrokenChain
        return step

    def _drop_undone(self) -> None:
        for step in range(self.head + 1, len(self._ids)):
            self._dropped.append((step, self.offsets(step)))
            self._answers.pop(step, None)
        for column in (self._offsets, self._ids, self._rounds):
            del column[self.head + 1 :]
        del self._checkpoints[self._checkpoints_to(self.head) :]

    def _extend(self, offset: int, record: Record) -> None:
        self._answers.setdefault(self.head, []).append(offset)
        self._ids[self.head], self._rounds[self.head] = record.id, record.round
        del self._checkpoints[self._checkpoints_to(self.head - 1) :]
