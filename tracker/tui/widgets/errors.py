"""Turns an error that a user can cause into a notice on the screen, where it would otherwise end the app."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from textual.dom import DOMNode
from textual.message import Message
from textual.screen import Screen

from rules.state.errors import WarledgerError


@dataclass
class Failed(Message):
    error: WarledgerError


@contextmanager
def showing_errors(node: DOMNode) -> Iterator[None]:
    try:
        yield
    except WarledgerError as error:
        main_screen(node).post_message(Failed(error))


def main_screen(node: DOMNode) -> Screen[Any]:
    """The screen that is in view, under any dialogs."""
    screens: list[Screen[Any]] = [screen for screen in node.app.screen_stack if not screen.is_modal]
    return screens[-1]
