"""The palette: every action of the screen that is open, by name."""

from collections.abc import Iterator
from functools import partial

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tracker.tui import keys
from tracker.tui.battle.screen import BattleScreen

_ONLY_BY_KEY = {"up", "down", "page_up", "page_down", "top", "bottom", "back", "palette", "overrule", "quit"}


class Actions(Provider):
    async def discover(self) -> Hits:
        for name, text, run in self._entries():
            yield DiscoveryHit(Content(text), run, text=name)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for name, text, run in self._entries():
            # A command's own name counts for more than a word of its help.
            if score := 2 * matcher.match(name) or 0.1 * (query.casefold() in text.casefold()):
                yield Hit(score, Content(text), run, text=name)

    def _entries(self) -> Iterator[tuple[str, str, partial[None]]]:
        screen = self.screen
        if not isinstance(screen, BattleScreen):
            return
        for action in screen.desk.keymap.actions.values():
            if action.name not in _ONLY_BY_KEY:
                name = action.name.removeprefix(keys.FORM).replace("_", " ")
                key = f" ({action.keys[0]})" if action.keys else ""
                yield name, f"{name:15}{action.help.rstrip('.')}{key}", partial(screen.perform, action.name)
