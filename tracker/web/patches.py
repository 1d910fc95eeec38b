"""The difference between two states of a page, so that an update grows with what changed and not with the battle."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

Path = tuple[str | int, ...]


class Put(Struct, array_like=True, tag="put"):
    path: Path
    value: Any


class Drop(Struct, array_like=True, tag="drop"):
    path: Path


class Splice(Struct, array_like=True, tag="splice"):
    """Replaces `count` items of a list, from `start` on."""

    path: Path
    start: int
    count: int
    items: Sequence[Any]


Change = Put | Drop | Splice


def changes(old: object, new: object, path: Path = ()) -> Iterator[Change]:
    """What turns the JSON of `old` into the JSON of `new`. The page's lib/patches.js carries it out."""
    if old is new or old == new:
        return
    if isinstance(new, Struct) and type(old) is type(new):
        for name in new.__struct_fields__:
            yield from changes(getattr(old, name), getattr(new, name), (*path, name))
    elif isinstance(old, Mapping) and isinstance(new, Mapping) and _keeps_order(old, new):
        yield from (Drop((*path, key)) for key in old if key not in new)
        for key, value in new.items():
            yield from changes(old[key], value, (*path, key)) if key in old else [Put((*path, key), value)]
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple):
        yield from _list_changes(old, new, path)
    else:
        yield Put(path, new)


def _keeps_order(old: Mapping[Any, object], new: Mapping[Any, object]) -> bool:
    """Whether the keys would come out in the new order, as a key that is put in goes last."""
    return [*(key for key in old if key in new), *(key for key in new if key not in old)] == list(new)


def _list_changes(old: Sequence[object], new: Sequence[object], path: Path) -> Iterator[Change]:
    start, end, shortest = 0, 0, min(len(old), len(new))
    while start < shortest and old[start] == new[start]:
        start += 1
    while end < shortest - start and old[-1 - end] == new[-1 - end]:
        end += 1
    if len(old) == len(new) and isinstance(new[start], Struct):
        for at in range(start, len(new) - end):
            yield from changes(old[at], new[at], (*path, at))
    else:
        yield Splice(path, start, len(old) - start - end, new[start : len(new) - end])
