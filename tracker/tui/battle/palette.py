"""A battle's palette: every action of the screen, by name.

Textual's own palette searches in the background, so an Enter that is typed ahead takes the wrong entry.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textual.fuzzy import Matcher

from tracker.tui import keys
from tracker.tui.battle.screen import BattleScreen
from tracker.tui.drawing.lines import Line, Span
from tracker.tui.modes.picker import Picker

_ONLY_BY_KEY = {"up", "down", "page_up", "page_down", "top", "bottom", "back", "palette", "overrule", "quit"}


class Entry(NamedTuple):
    name: str
    key: str
    purpose: str
    run: Callable[[], object]


def open_palette(screen: object) -> bool:
    """Opens the palette. Returns False if the screen is not a battle's."""
    if not isinstance(screen, BattleScreen):
        return False
    app, keymap = screen.app, screen.controller.keymap
    entries = [
        Entry(
            action.name.removeprefix(keys.FORM).replace("_", " "),
            keymap.key(action.name),
            action.help.rstrip("."),
            partial(screen.perform, action.name),
        )
        for action in keymap.actions.values()
        if action.name not in _ONLY_BY_KEY
    ]
    entries.append(Entry("theme", "", "Change the colours", app.action_change_theme))
    entries.append(Entry("quit", "ctrl+c", "Close Warledger", partial(app.call_later, app.action_quit)))
    screen.controller.mode = Picker("Command", partial(_search, entries), _line, lambda entry: entry.run())
    return True


def _search(entries: Sequence[Entry], query: str) -> Sequence[Entry]:
    """The entries that match. An entry's own name counts for more than a word of its purpose."""
    query = query.strip().casefold()
    if not query:
        return entries
    matcher = Matcher(query)
    found = (each for each in entries if matcher.match(each.name) or query in each.purpose.casefold())
    return sorted(found, key=lambda each: (each.name != query, -matcher.match(each.name)))


def _line(entry: Entry) -> Line:
    return [Span(f"{entry.name:15}", "strong"), Span(f"{entry.key:7}", "key"), Span(entry.purpose)]
