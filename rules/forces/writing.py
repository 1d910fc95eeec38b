"""Turns a Force into a force file's text."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from msgspec import Struct, structs, to_builtins

from rules.forces.ability import ForceWithAbilities
from rules.state.force import Force
from rules.state.phrases import slug

_LINE = 100


def force_text(force: Force) -> str:
    top = {"rules": force.rules, "name": force.name, "side": force.side}
    parts = [_table(top | ({} if force.budget is None else {"budget": force.budget}))]
    for key, ability in force.abilities.items() if isinstance(force, ForceWithAbilities) else ():
        parts.append(f"[abilities.{tomlkit.key(key).as_string()}]\n{_table(_non_defaults(ability))}")
    for key, profile in force.profiles.items():
        parts.append(f"[profiles.{tomlkit.key(key).as_string()}]\n{_table(_non_defaults(profile))}")
    for unit in force.units:
        fields = {"id": unit.id, "name": unit.name, **_non_defaults(unit)}
        if unit.id == slug(unit.name):
            del fields["id"]
        parts.append(f"[[units]]\n{_table(fields)}")
    return "\n".join(parts)


def tables_text(data: Mapping[str, Any]) -> str:
    """The TOML text of any plain values, tables and lists of tables, laid out as a force file is."""
    plain, parts = {}, []
    for key, value in data.items():
        if isinstance(value, dict):
            parts.append(f"[{key}]\n{_table(value)}")
        elif value and isinstance(value, list | tuple) and isinstance(value[0], dict):
            parts += (f"[[{key}]]\n{_table(each)}" for each in value)
        else:
            plain[key] = value
    return "\n".join([_table(plain), *parts])


def _non_defaults(item: Struct) -> dict[str, object]:
    """The fields that differ from their defaults, and then the user's own statistics."""
    fields = {
        field.name: _plain(value)
        for field in sorted(structs.fields(item), key=lambda field: field.name != "name")
        if (value := getattr(item, field.name)) != field.default and value != {}
    }
    spare = getattr(item, "spare", "")
    own: dict[str, str] = fields.pop(spare, {})
    if not own.keys().isdisjoint(fields):  # a statistic has a field's name, so they stay in a table apart
        return fields | {spare: own}
    return fields | {
        key: int(text) if text.isascii() and text.isdigit() and text == str(int(text[:18])) else text
        for key, text in own.items()
    }


def _plain(value: object) -> Any:
    if isinstance(value, tuple) and any(getattr(each, "spare", "") for each in value):
        return list(map(_non_defaults, value))
    return to_builtins(value)


def _table(fields: Mapping[str, object]) -> str:
    return "".join(
        f"{tomlkit.key(key).as_string()} = {_inline(value).as_string()}\n" for key, value in fields.items()
    )


def _inline(value: object) -> tomlkit.items.Item:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(inner) for key, inner in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(len(array.as_string()) > _LINE and not isinstance(value[0], int))
    if isinstance(value, str) and "\x1b" in value:  # tomlkit would write \e, which TOML 1.0 lacks
        return tomlkit.string(value.replace("\x1b", "\ufffd"))
    item: tomlkit.items.Item = tomlkit.item(value)
    return item
