"""Writes the types of the pages' JavaScript from the structs that the server sends and receives."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import get_args, get_type_hints

from msgspec import inspect

from tracker.core.inputs.submissions import Outcome
from tracker.web import messages, state
from tracker.web.asks.ask import Ask

TYPES = Path(messages.__file__).with_name("static") / "types.d.ts"
_HEADING = "// Written by `make docs` from the server's structs. Don't edit it."
_PLAIN = {
    inspect.AnyType: "any",
    inspect.BoolType: "boolean",
    inspect.BytesType: "string",  # in base 64
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}
Named = inspect.StructType | inspect.DataclassType | inspect.NamedTupleType | inspect.TypedDictType


def declarations() -> str:
    unions = {"State": state.State, "Ask": messages.AnyAsk, "Push": messages.Push, "Outcome": Outcome}
    members = {name: inspect.multi_type_info(get_args(union)) for name, union in unions.items()}
    answers = {
        ask.__struct_config__.tag: inspect.type_info(get_type_hints(ask.answer)["return"])
        for ask in get_args(messages.AnyAsk)
    }
    writer = _Writer([*(kind for kinds in members.values() for kind in kinds), *answers.values()], unions)
    parts = [
        f"export type {name} =" + "".join(sorted(f"\n  | {writer.text(kind)}" for kind in kinds)) + ";"
        for name, kinds in members.items()
    ]
    parts.append(
        _interface("Answers", sorted(f"{tag}: {writer.text(kind)}" for tag, kind in answers.items()))
    )
    return "\n\n".join([_HEADING, *parts, *writer.declarations()]) + "\n"


class _Writer:
    def __init__(self, roots: Iterable[inspect.Type], taken: Iterable[str]) -> None:
        self._named: dict[type, Named] = {}
        for root in roots:
            self._find(root)
        self._uses = Counter([*taken, *(cls.__name__ for cls in self._named)])

    def declarations(self) -> Iterator[str]:
        for kind in sorted(self._named.values(), key=self.text):
            is_struct = isinstance(kind, inspect.StructType)
            may_omit = is_struct and issubclass(kind.cls, Ask)  # the server sends every field
            fields = [
                f"{field.encode_name}{'?' if may_omit and not field.required else ''}: {self.text(field.type)}"
                for field in kind.fields
            ]
            if isinstance(kind, inspect.StructType) and kind.tag_field:
                fields.insert(0, f"{kind.tag_field}: {json.dumps(kind.tag)}")
            if isinstance(kind, inspect.NamedTupleType) or getattr(kind, "array_like", False):
                yield f"export type {self.text(kind)} = [{', '.join(fields)}];"
            else:
                yield _interface(self.text(kind), fields)

    def text(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.Metadata():
                return self.text(kind.type)
            case inspect.UnionType():
                return " | ".join(dict.fromkeys(map(self.text, kind.types)))
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.EnumType():
                return " | ".join(json.dumps(member.value) for member in kind.cls)
            case inspect.CollectionType():
                item = self.text(kind.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case inspect.TupleType():
                return f"[{', '.join(map(self.text, kind.item_types))}]"
            case inspect.DictType():
                return f"Record<string, {self.text(kind.value_type)}>"
        return self._name(kind.cls) if isinstance(kind, Named) else _PLAIN[type(kind)]

    def _name(self, cls: type) -> str:
        """Where classes share a name, a question gets "Ask" after it, and a view its module's name before it."""
        if self._uses[cls.__name__] == 1:
            return cls.__name__
        if issubclass(cls, Ask):
            return f"{cls.__name__}Ask"
        return cls.__module__.rpartition(".")[2].title().replace("_", "") + cls.__name__

    def _find(self, kind: inspect.Type) -> None:
        if isinstance(kind, Named):
            if kind.cls not in self._named:
                self._named[kind.cls] = kind
                for field in kind.fields:
                    self._find(field.type)
            return
        for name in kind.__struct_fields__:
            value = getattr(kind, name)
            for part in value if isinstance(value, tuple) else [value]:
                if isinstance(part, inspect.Type):
                    self._find(part)


def _interface(name: str, fields: Iterable[str]) -> str:
    return f"export interface {name} {{" + "".join(f"\n  {field};" for field in fields) + "\n}"


if __name__ == "__main__":
    TYPES.write_text(declarations(), "utf-8", newline="\n")
