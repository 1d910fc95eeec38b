"""A long save's timeline, kept beside it so that opening need not go through every record again.

It is only a cache. It holds a checksum of all the bytes that it was made from, so a save that has been
damaged or replaced since is read in full, as is one whose index is missing or can't be written.
"""

import sys
from contextlib import suppress
from pathlib import Path

from msgspec import MsgspecError, Struct, msgpack

from saves.disk.files import write_unsynced
from saves.journal import frames
from saves.journal.file import Journal, ReadSoFar
from saves.journal.timeline import Timeline, TimelineData

WORTHWHILE = 500  # records; fewer take less time to read than an index does to write


class _Index(Struct, array_like=True, forbid_unknown_fields=True, tag=f"3 {sys.byteorder}"):
    bookmark: ReadSoFar
    timeline: TimelineData


def resume(journal: Journal) -> Timeline:
    """The timeline as far as the index vouches for it, with the journal moved on to there."""
    with suppress(OSError, MsgspecError, ValueError), path_of(journal.path).open("rb") as file:
        index = msgpack.decode(frames.read_frame(file, 0) or b"", type=_Index)
        timeline = Timeline(index.timeline)
        if journal.skip_to(index.bookmark):
            return timeline
    return Timeline()


def keep(journal: Journal, timeline: Timeline) -> None:
    # Not synced, since one that a crash tears fails its own checksum.
    index = _Index(journal.bookmark, timeline.stored())
    write_unsynced(path_of(journal.path), frames.frame(msgpack.encode(index)))


def path_of(save: Path) -> Path:
    return save.with_name(f".{save.name}.index")
