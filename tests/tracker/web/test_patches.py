"""Holds the server's patches.py and the page's patches.js to each other."""

import json
from random import Random

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tracker.web.patches import changes

KEYS = ("red", "gold", "blue", "501", "7", "__proto__", "constructor", "length", "")
APPLY = """async text => {
    const {changed} = await import("./static/lib/patches.js");
    return JSON.stringify(JSON.parse(text).map(([old, changes]) => {
        return [changes.reduce((state, change) => changed(state, change), old), old];
    }));
}"""


class Plain(Struct, rename="camel"):
    first_part: object
    second_part: object


class Listed(Plain, array_like=True):
    pass


class Sparse(Struct, omit_defaults=True):
    first_part: object = None
    second_part: object = None


def made_up(random, depth):
    kind = random.choice([dict, dict, list, tuple, Plain, Listed, Sparse, None] if depth else [None])
    if kind is None:
        return random.choice([None, 2, 3.5, "", "text", True, False])
    if issubclass(kind, Struct):
        return kind(made_up(random, depth - 1), made_up(random, depth - 1))
    parts = {key: made_up(random, depth - 1) for key in random.sample(KEYS, random.randint(0, 4))}
    return parts if kind is dict else kind(parts.values())


def altered(random, value):
    if isinstance(value, bool):
        return not value
    if random.random() < 0.1:
        return made_up(random, 2)
    if isinstance(value, Struct):
        return replace(value, first_part=altered(random, value.first_part))
    if not isinstance(value, dict | list | tuple):
        return value
    pairs = value.items() if isinstance(value, dict) else enumerate(value)
    kept = [(key, altered(random, part)) for key, part in pairs if random.random() < 0.9]
    if random.random() < 0.4:
        kept.insert(random.randint(0, len(kept)), (random.choice(KEYS), made_up(random, 1)))
    return dict(kept) if isinstance(value, dict) else random.choice([list, tuple])(part for _, part in kept)


async def applied(page, site, pairs):
    """For each pair of values, what the page makes of the patch, and what is left of its old value."""
    await page.goto(f"{site.address}sides.css")
    patches = msgspec.json.encode([(old, list(changes(old, new))) for old, new in pairs])
    return json.loads(await page.evaluate(APPLY, patches.decode()))


async def test_a_patch_turns_the_old_value_into_the_new_and_leaves_the_old_alone(page, site):
    random = Random(1)
    pairs = [(old := made_up(random, 3), altered(random, old)) for _ in range(600)]
    pairs.append(({"a": 1, "d": 4}, {"z": 0, "a": 1, "__proto__": 2, "c": 3, "d": 4, "e": 5}))
    pairs.insert(0, tuple({key: Plain(flag, 2) for key in KEYS} for flag in (True, False)))
    results = await applied(page, site, pairs)
    for (old, new), result in zip(pairs, results, strict=True):
        assert result == json.loads(msgspec.json.encode([new, old]))
    assert list(results[-1][0]) == list(pairs[-1][1])


def test_a_unit_that_is_revealed_among_the_others_is_sent_alone():
    units = {f"s{number}": "x" * 100 for number in range(200)}
    without = {key: unit for key, unit in units.items() if key != "s50"}
    assert len(msgspec.json.encode(list(changes(without, units)))) < 200
