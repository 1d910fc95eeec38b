"""The difference between two states of a page, so that an update grows with what changed and not with the battle."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

Key = str | int
Path = tuple[Key, ...]


class Put(Struct, array_like=True, tag="put"):
    path: Path
    value: Any


class Insert(Struct, array_like=True, tag="insert"):
    """Adds a key to a mapping, `before` another or else last."""

    path: Path
    key: Key
    value: Any
    before: Key | None


class Drop(Struct, array_like=True, tag="drop"):
    path: Path
    key: Key


class Splice(Struct, array_like=True, tag="splice"):
    """Replaces `count` items of a list, from `start` on."""

    path: Path
    start: int
    count: int
    items: Sequence[Any]


class Flag(Struct, array_like=True, tag="flag"):
    """Sets one field in several of a mapping's values, as when the turn passes from one side's units to another's."""

    path: Path
    keys: Sequence[Key]
    field: Key
    value: bool


Change = Put | Insert | Drop | Splice | Flag


def changes(old: object, new: object, path: Path = ()) -> Iterator[Change]:
    """What turns the JSON of `old` into the JSON of `new`. The page's lib/patches.js carries it out."""
    if old is new or old == new:
        return
    if isinstance(new, Struct) and type(old) is type(new) and _has_every_key(new):
        for name, key in zip(new.__struct_fields__, new.__struct_encode_fields__, strict=True):
            yield from changes(getattr(old, name), getattr(new, name), (*path, key))
    elif isinstance(old, dict) and isinstance(new, dict) and _keeps_order(old, new):
        yield from _mapping_changes(old, new, path)
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple):
        yield from _list_changes(old, new, path)
    else:
        yield Put(path, new)


def _has_every_key(struct: Struct) -> bool:
    """Whether the struct's JSON is an object with a key for each field."""
    return not (struct.__struct_config__.array_like or struct.__struct_config__.omit_defaults)


def _keeps_order(old: Mapping[Key, object], new: Mapping[Key, object]) -> bool:
    return [key for key in old if key in new] == [key for key in new if key in old]


def _mapping_changes(old: dict[Key, object], new: dict[Key, object], path: Path) -> Iterator[Change]:
    yield from (Drop(path, key) for key in old if key not in new)
    following, flagged = None, defaultdict(list)
    for key, value in reversed(new.items()):
        for change in (
            changes(old[key], value, (*path, key)) if key in old else [Insert(path, key, value, following)]
        ):
            if (
                isinstance(change, Put)
                and isinstance(change.value, bool)
                and len(change.path) == len(path) + 2
            ):
                flagged[change.path[-1], change.value].append(key)
            else:
                yield change
        following = key
    yield from (Flag(path, keys, field, is_set) for (field, is_set), keys in flagged.items())


def _list_changes(old: Sequence[object], new: Sequence[object], path: Path) -> Iterator[Change]:
    start, end, shortest = 0, 0, min(len(old), len(new))
    while start < shortest and old[start] == new[start]:
        start += 1
    while end < shortest - start and old[-1 - end] == new[-1 - end]:
        end += 1
    if len(old) == len(new) and all(isinstance(item, Struct) for item in new):
        for at in range(start, len(new) - end):
            yield from changes(old[at], new[at], (*path, at))
    else:
        yield Splice(path, start, len(old) - start - end, new[start : len(new) - end])
