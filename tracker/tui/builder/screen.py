"""The builder's screen: the force's outline, the selected item's blanks, and what the rules make of it."""

from collections.abc import Callable
from pathlib import Path

from textual.geometry import Region, Size

from rules.state.force import Force
from rules.state.phrases import counted
from tracker.core.library.draft_checks import DraftCheck
from tracker.core.library.drafts import ForceDraft, Item
from tracker.importing.games.registry import importer_for
from tracker.tui.builder.controller import KEYS, Builder
from tracker.tui.builder.item_form import ItemForm
from tracker.tui.drawing.canvas import Click, Wheel
from tracker.tui.drawing.lines import Line, Span, spread
from tracker.tui.drawing.lists import Scroll, list_row
from tracker.tui.drawing.pane import Pane, RowsPane
from tracker.tui.drawing.tiling import NARROW, Tiled
from tracker.tui.modes.mode import fitting_hints
from tracker.tui.screen import DrawnScreen

_THREE_ACROSS = 120


class BuilderScreen(DrawnScreen[Force | None]):
    def __init__(
        self,
        draft: ForceDraft,
        file: Path | None = None,
        keep: Callable[[Force], None] | None = None,
        *,
        remote: bool = False,
    ) -> None:
        super().__init__()
        self.builder = Builder(draft, file, keep, remote=remote)
        self._outline, self._blanks = Pane("outline"), Pane("blanks")
        self._check_pane = RowsPane("verdict")
        self.panes = Tiled(self._regions, self._outline, self._blanks, self._check_pane)
        self._rows: list[Item | str] = []
        self._scroll = Scroll()
        if not (draft.profiles or self.builder.for_battle):
            self.builder.edit(draft.top)

    def press(self, key: str, character: str | None) -> None:
        self.builder.press(key, character)
        if self.builder.closed:
            self.leave(self.builder.result)
        else:
            self.draw()

    def may_quit(self) -> bool:
        """Whether Ctrl+C may quit. With unsaved changes it warns first, as `q` does."""
        if self.builder.unsaved:
            self.builder.mode = None
            self.builder.press("q", "q")
            self.draw()
        return self.builder.closed or not self.builder.unsaved

    def paste(self, text: str) -> None:
        self.builder.paste(text)

    def point_at(self, click: Click) -> None:
        builder = self.builder
        if click.canvas is self._outline and isinstance(item := self._scroll.at(self._rows, click.y), Item):
            builder.mode = None
            builder.select(item)
            self.press("enter" if click.double else "", None)
        elif click.canvas is self._blanks:
            self.press("" if builder.mode else "enter", None)
            if builder.mode:
                builder.mode.point_at(click.y)
            self.draw()

    def wheel(self, wheel: Wheel) -> None:
        if wheel.canvas is self._check_pane:
            self._check_pane.move(wheel.rows)
            self.draw()
        else:
            self.press(wheel.key, None)

    def draw(self) -> None:
        builder, mode, width = self.builder, self.builder.mode, self.room.width
        self.panes.retile(self.room)
        self._draw_outline()
        self._draw_blanks()
        rows = builder.checked.rows(builder.draft, builder.item)
        self._check_pane.draw("Check", rows, hint="" if mode else "v shows all")
        hints = [(key, "Send in" if key == "s" and builder.for_battle else label) for key, label, _ in KEYS]
        hints = [hint for hint in hints if hint[0] != "/" or importer_for(builder.draft.rules).has_cards]
        self.draw_bars(
            self._status_line(width),
            (mode and mode.prompt(width)) or [Span(f" {builder.message.text}", builder.message.tone)],
            mode.hints(width) if mode else fitting_hints([*hints, ("?", "Help")], width),
        )
        self.finish_drawing(mode, None)

    def _regions(self, size: Size) -> dict[str, Region]:
        if size.width >= _THREE_ACROSS:
            outline, rest = size.region.split_vertical(min(size.width * 3 // 10, 44))
            blanks, check = rest.split_vertical(min(rest.width * 45 // 100, 60))
            return {"outline": outline, "blanks": blanks, "verdict": check}
        beside = size.width >= NARROW
        left, check = (
            size.region.split_vertical(size.width // 2) if beside else size.region.split_horizontal(-5)
        )
        return {"blanks" if isinstance(self.builder.mode, ItemForm) else "outline": left, "verdict": check}

    def _status_line(self, width: int) -> Line:
        builder, checked = self.builder, self.builder.checked
        points = counted(checked.points, "point")
        if checked.force and checked.force.budget is not None:
            points = f"{checked.points} of {counted(checked.force.budget, 'point')}"
        saved = " · not saved " if builder.unsaved or not (builder.file or builder.remote) else " · saved "
        draft = builder.draft
        name = [Span(f" {draft.title(draft.top)}", "label"), Span(f" · {draft.rules}")]
        state = [Span(f" {points} · ", "strong"), _legality(checked)]
        if width < NARROW:
            return spread(name[:1], [*state, Span(" ")], width)
        return spread(name, [*state, Span(" " if builder.for_battle else saved, "quiet")], width)

    def _draw_outline(self) -> None:
        draft, (width, height) = self.builder.draft, self._outline.inner
        self._rows = [draft.top, "PROFILES", *draft.profiles, "UNITS", *draft.units]
        visible, hidden = self._scroll.window(self._rows, height, self._rows.index(self.builder.item))
        self._outline.heavy = not self.builder.mode
        self._outline.show([self._outline_row(row, width) for row in visible], hidden, title="Force")

    def _outline_row(self, row: Item | str, width: int) -> Line:
        if isinstance(row, str):
            return [Span(row, "label strong")]
        checked = self.builder.checked
        faulty = row.serial in checked.mistakes or checked.broken_by(row)
        points = row.values.get(("cost",), "") if row.kind == "profile" else checked.points_of(row)
        size = f" ×{figures}" if (figures := checked.figures_in(row)) else ""
        name = [Span("!" if faulty else " ", "bad strong"), Span(self.builder.draft.title(row))]
        line = spread(name, [Span(f"{size} {points or '':>4} ", "quiet")], width - 1)
        return list_row(line, width, selected=row is self.builder.item)

    def _draw_blanks(self) -> None:
        draft, item, mode = self.builder.draft, self.builder.item, self.builder.mode
        form = mode if isinstance(mode, ItemForm) else ItemForm(draft, item)
        lines, hidden = form.rows(*self._blanks.inner, active=form is mode)
        self._blanks.heavy = form is mode
        self._blanks.show(lines, hidden, title=f"{item.kind.title()}: {draft.title(item)}")


def _legality(checked: DraftCheck) -> Span:
    if checked.mistakes:
        return Span("unfinished", "warn")
    if broken := checked.broken_by(None):
        return Span(f"{counted(len(broken), 'rule')} broken", "bad strong")
    return Span("legal", "good") if checked.force else Span("no units", "quiet")
