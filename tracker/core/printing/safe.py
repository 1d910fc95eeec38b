"""Keeps users' text from acting on a terminal."""

import re

# Control characters, line breaks, and the overrides that turn the rest of a line backwards.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNSAFE.sub(lambda match: " " if match[0] in "\t\n\r" else "�", text)
