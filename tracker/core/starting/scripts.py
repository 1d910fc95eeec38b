"""Splits what a script gives: a file of commands, one to a line, or the words of an `ssh` line."""

from collections.abc import Iterable, Iterator

from rules.language.words import words


def commands_in(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each command with its line number, as it arrives. Blank lines and `#` comments are skipped."""
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.lstrip().startswith("#"):
            yield number, line.rstrip("\r\n")


def quoted_words(text: str) -> list[str]:
    """The words of a text that opens with a quotation mark, such as `'deploy' 'done'`. Any other text has none."""
    return split_words(text) if text.lstrip().startswith(('"', "'")) else []


def split_words(text: str) -> list[str]:
    """The words of a text, without their quotation marks."""
    return [word.value for word in words(text)]


def first_word(text: str) -> tuple[str, str]:
    """The first word without its quotation marks, and the rest of the text as it is."""
    word = next(words(text), None)
    return (word.value, text[word.start + len(word.value) + 2 * word.quoted :].strip()) if word else ("", "")
