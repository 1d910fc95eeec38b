"""The dialog in which the referee settles a night's games, and starts them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import clamp

from tracker.core.analysis.meetings import PairingsView, PairView, team_line
from tracker.core.campaign import OpenCampaign
from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.drawing.badges import side_tone
from tracker.tui.drawing.hints import Hint
from tracker.tui.drawing.text import BLANK, clickable, line, padded
from tracker.tui.widgets.errors import showing_errors
from tracker.tui.widgets.lines import TextView

_MARGIN = 6  # cells for a game's number, "Bye" or "Away"


class PairingDialog(Dialog):
    """Shows a game to a row, then the bye, then those who are away. The cursor is on one side."""

    DEFAULT_CSS = """
    PairingDialog > #frame { max-width: 84; }
    PairingDialog TextView { height: auto; max-height: 100%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1, 0)"),
        Binding("down,j", "move(1, 0)"),
        Binding("left,h", "move(0, -1)"),
        Binding("right,l", "move(0, 1)"),
        Binding("space,s", "swap"),
        Binding("a", "away"),
        Binding("t", "team"),
        Binding("enter", "start"),
        Binding("q", "close"),
    ]

    def __init__(self, opened: OpenCampaign, start: Callable[[Sequence[str]], None]) -> None:
        """At Enter, `start` is given the command for each game."""
        super().__init__("Suggested pairings")
        self._opened, self._start = opened, start
        self._text = TextView(self._draw)
        self._held = ""  # the side that has been picked up to be swapped
        self._joined: set[int] = set()  # the rows whose games are played with the next row's, two a side
        self._games: PairingsView
        self._suggest()
        self._side = next((row[0] for row in self._rows), "")

    def compose_body(self) -> ComposeResult:
        yield self._text

    def hints(self) -> list[Hint]:
        if self._held:
            return [("space", f"Swap with {self._view.armies[self._held].title}"), ("esc", "Don't swap")]
        away = ("a", "Back" if self._side in self._view.away else "Away")
        if not self._games.pairs:
            return [*[away] * bool(self._side), ("esc", "Close")]
        teams = [("t", "Two a side")] if len(self._games.pairs) > 1 else []
        return [("enter", "Start these games"), away, ("space", "Swap"), *teams, ("esc", "Close")]

    def action_move(self, rows: int, columns: int) -> None:
        if self._side:
            row, column = self._cursor
            sides = self._rows[clamp(row + rows, 0, len(self._rows) - 1)]
            self._side = sides[clamp(column + columns, 0, len(sides) - 1)]
            self._show()

    def action_swap(self) -> None:
        """The first press picks a side up, and the second puts it in another's place."""
        if self._side in self._view.away:
            return
        if self._held:
            self._games = self._opened.meetings.swapped(self._games, self._held, self._side)
            self._side, self._held = self._held, ""
        else:
            self._held = self._side
        self._show()

    def action_away(self) -> None:
        if self._side:
            self._opened.run(f"{'back' if self._side in self._view.away else 'away'} {self._side}")
            self._suggest()
            self._show()

    def action_team(self) -> None:
        """Joins the cursor's game to the next, or to the one before if it is the last, or parts them again."""
        row, last = self._cursor[0], len(self._games.pairs) - 1
        first = row - 1 if row - 1 in self._joined or row == last else row
        if 0 <= first < last:
            self._joined = (self._joined - {first - 1, first + 1}) ^ {first}
            self._show()

    def action_start(self) -> None:
        if self._games.pairs:
            self.close(partial(self._start, list(self._lines())))

    def action_close(self) -> None:
        if self._held:
            self._held = ""
            self._show()
        else:
            self.close()

    def on_click(self, event: events.Click) -> None:
        if side := event.style.meta.get("side"):
            self._side = side
            self._show()
            if self._held or event.chain == 2:
                with showing_errors(self):
                    self.action_swap()

    def _suggest(self) -> None:
        self._view, self._games = self._opened.view_at(self._opened.step), self._opened.meetings.pairings()
        self._held, self._joined = "", set()

    def _lines(self) -> Iterator[str]:
        pairs = self._games.pairs
        for row, pair in enumerate(pairs):
            if row - 1 not in self._joined:
                yield team_line(pair, pairs[row + 1]) if row in self._joined else pair.line

    @property
    def _rows(self) -> list[Sequence[str]]:
        alone = filter(None, (self._games.bye, *self._view.away))
        return [*(pair.sides for pair in self._games.pairs), *([side] for side in alone)]

    @property
    def _cursor(self) -> tuple[int, int]:
        found = ((at, row.index(self._side)) for at, row in enumerate(self._rows) if self._side in row)
        return next(found, (0, 0))

    def _show(self) -> None:
        self._text.show(self._draw)
        self._text.refresh(layout=True)
        self._text.bring_into_view(self._cursor[0])
        self.show_keys()

    def _draw(self, width: int, _height: int) -> list[Content]:
        pairs, lines = self._games.pairs, []
        names = {side: self._entry(side) for row in self._rows for side in row}
        room = min(max((name.cell_length for name in names.values()), default=0), (width - _MARGIN - 3) // 2)
        for row, sides in enumerate(self._rows):
            cells = line((" v ", "quiet")).join(padded(names[side], room) for side in sides)
            if row - 1 in self._joined:
                label, note = "and", line(("two a side", "quiet"))
            elif row < len(pairs):
                label, note = str(row + 1 - sum(each < row for each in self._joined)), self._stake(pairs[row])
            else:
                label, note = "Away" if sides[0] in self._view.away else "Bye", BLANK
            lines.append(line((label.ljust(_MARGIN), "label"), cells, "  ", note))
        return lines if pairs else [*lines, line(("No two sides are free to fight.", "warn"))]

    def _entry(self, side: str) -> Content:
        army, is_here = self._view.armies[side], side == self._side
        points = next(row.points for row in self._view.table if row.side == side)
        marker = "⇄" if side == self._held else "›" if is_here else " "
        title = (army.title, side_tone(army) + " reverse strong" * is_here)
        return clickable(line((marker, "key"), title, (f" ({points})", "quiet")), side=side)

    def _stake(self, pair: PairView) -> Content:
        again = line((" · a rematch" if pair.stake else "a rematch", "warn")) if pair.is_rematch else BLANK
        if not pair.stake:
            return again
        place = self._view.places[pair.stake]
        holder = f", held by {self._view.armies[place.holder].title}" if place.holder else ""
        return line(("for ", "quiet"), place.name, (holder, "quiet"), again)
