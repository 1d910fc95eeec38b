"""An XML or JSON file as a tree, within the limits."""

import json
import math
from collections.abc import Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from rules.state import limits
from rules.state.errors import NotUnderstood
from rules.state.phrases import quoted


class Node(NamedTuple):
    """An XML element or a JSON object."""

    raw: Element | Mapping[str, object]

    def text(self, key: str) -> str:
        """An attribute's value or, for the key `$text`, the element's content."""
        value = self.raw.text if isinstance(self.raw, Element) and key == "$text" else self.raw.get(key)
        value = int(value) if isinstance(value, float) and value.is_integer() else value
        plain = str(value) if isinstance(value, str | int | float) else ""
        return " ".join(plain.encode(errors="replace").decode().split())

    def one(self, key: str) -> "Node":
        """The JSON object under that key, or an empty one."""
        found = self.raw.get(key)
        return Node(found if isinstance(found, dict) else {})

    def all(self, key: str) -> list["Node"]:
        """The children under this key. In a JSON list, a bare word stands for an object of that name."""
        if isinstance(self.raw, Element):
            return list(map(Node, self.raw.iterfind(f"{{*}}{key}/*")))
        found = self.raw.get(key)
        items = (
            [{"name": each} if isinstance(each, str) else each for each in found]
            if isinstance(found, list)
            else []
        )
        return [Node(each) for each in items if isinstance(each, dict)]

    def number(self, key: str, default: float = 0) -> float:
        try:
            value = float(self.text(key).replace(",", ".") or default)
        except ValueError:
            value = math.nan
        if not abs(value) <= limits.NUMBER:
            name, given = self.text("name"), quoted(self.text(key))
            raise NotUnderstood(f"{name} has {given} for its {key}, which is not a number.")
        return value


def read_document(data: bytes) -> Node:
    if len(data) > limits.ROSTER_BYTES:
        raise NotUnderstood(f"it is over the limit of {limits.ROSTER_BYTES >> 20} MB for a roster.")
    if opening(data).startswith((b"{", b"[")):
        return _read_json(data)
    if not opening(data).startswith(b"<"):
        raise NotUnderstood(
            "it starts with neither { nor <, so it is not JSON or XML; remove anything before that."
        )
    return Node(read_xml(data))


def opening(data: bytes) -> bytes:
    """The first characters, past any spaces and byte order mark, and the same in UTF-16 as in UTF-8."""
    return data[:400].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def read_xml(data: bytes) -> Element:
    _require_few(data.count(b"<") + data.count(b"="))
    try:
        root: Element = ElementTree.fromstring(data)
    except DefusedXmlException:
        raise NotUnderstood("it declares XML entities, which no army list does.") from None
    except (ParseError, ValueError, LookupError) as error:
        raise NotUnderstood(f"it is not valid XML: {error}.") from None
    return root


def _read_json(data: bytes) -> Node:
    _require_few(data.count(b",") + data.count(b"["))
    try:
        tree = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise NotUnderstood(f"it is not valid JSON: {error}.") from None
    return Node(tree if isinstance(tree, dict) else {})


def _require_few(parts: int) -> None:
    """Refuses a document of too many parts before they are built, as each takes much memory."""
    if parts > limits.ROSTER_PARTS:
        raise NotUnderstood(f"it is over the limit of {limits.ROSTER_PARTS:,} tags and values.")
