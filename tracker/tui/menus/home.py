"""The home screen: recent battles, and the ways to start one."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static
from textual.widgets.option_list import Option

from rules.engine.errors import WarledgerError
from rules.engine.phrases import listed
from rules.forces.muster import check
from rules.registry import PACKAGES, ruleset
from saves.campaign import Previous, previous
from saves.catalogue import Listing, listing
from saves.demo import make_demo
from saves.folders import all_saves
from saves.forces import library_forces, load_force
from saves.history import History
from saves.ledger import Ledger
from tracker.tui.battle.screen import BattleScreen
from tracker.tui.drawing.lines import fit
from tracker.tui.menus.new_battle import NewBattleScreen
from tracker.views.safe import printable

_NEW, _DEMO, _SAVE = "new", "demo:", "save:"
_BUILD, _IMPORT, _FORCE = "build", "import", "force:"
_MAPPED = ", on a map"


class HomeScreen(Screen[None]):
    DEFAULT_CLASSES = "menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "Open", priority=True),
        Binding("r", "replay", "Replay"),
        Binding("n", "new", "New"),
        Binding("c", "campaign", "Campaign"),
        Binding("b", "build", "Build"),
        Binding("i", "import", "Import"),
        Binding("d", "demo", "Demo"),
        Binding("q", "app.quit", "Quit"),
        Binding("j", "step(1)", show=False),
        Binding("k", "step(-1)", show=False),
    ]

    def __init__(self, rebound: Mapping[str, tuple[str, ...]]) -> None:
        super().__init__()
        self._rebound = rebound
        self._choices = OptionList()
        self._problem = Static(id="problem", markup=False)

    def compose(self) -> ComposeResult:
        with Vertical(id="page"):
            yield Static("WARLEDGER", id="title", classes="heading")
            yield Static("Tabletop battles, round by round. Every step is saved as you go.", classes="hint")
            yield self._choices
            yield self._problem
        yield Footer(show_command_palette=False)

    def on_mount(self) -> None:
        self._fill()

    def on_option_list_option_selected(self) -> None:
        self.action_choose()

    def action_step(self, direction: int) -> None:
        (self._choices.action_cursor_down if direction > 0 else self._choices.action_cursor_up)()

    def action_choose(self) -> None:
        chosen = self._chosen()
        if chosen == _NEW:
            self.action_new()
        elif chosen.startswith(_DEMO):
            self.action_demo()
        elif chosen in (_BUILD, _IMPORT):
            self._build(None, importing=chosen == _IMPORT)
        elif chosen.startswith(_FORCE):
            self._build(Path(chosen.removeprefix(_FORCE)))
        else:
            self._open(lambda: Path(chosen.removeprefix(_SAVE)))

    def action_replay(self) -> None:
        if self._chosen().startswith(_SAVE):
            self._open(lambda: Path(self._chosen().removeprefix(_SAVE)), replay_at=0)
        else:
            self._problem.update("Choose a saved battle to replay.")

    def action_demo(self) -> None:
        chosen = self._chosen()
        key = chosen.removeprefix(_DEMO) if chosen.startswith(_DEMO) else next(iter(PACKAGES))
        self._open(lambda: make_demo(key.removesuffix(_MAPPED), mapped=key.endswith(_MAPPED)))

    def action_campaign(self) -> None:
        if not self._chosen().startswith(_SAVE):
            self._problem.update("Choose a battle that has ended, to start the next with its survivors.")
            return
        try:
            with History(Path(self._chosen().removeprefix(_SAVE))) as history:
                self._start(previous(history))
        except WarledgerError as error:
            self._problem.update(printable(str(error)))

    def action_new(self) -> None:
        self._start(None)

    def action_build(self) -> None:
        self._build(None)

    def action_import(self) -> None:
        self._build(None, importing=True)

    def _build(self, file: Path | None, *, importing: bool = False) -> None:
        from tracker.tui.builder.draft import Draft
        from tracker.tui.builder.screen import BuilderScreen

        try:
            screen = BuilderScreen(
                Draft.of(load_force(file)) if file else Draft.blank(next(iter(PACKAGES))), file
            )
        except WarledgerError as error:
            self._problem.update(printable(str(error)))
            return
        if importing:
            screen.bench.mode = None
            screen.bench.press("i", "i")
        self.app.push_screen(screen, lambda _: self._fill())

    def _start(self, after: Previous | None) -> None:
        self.app.push_screen(NewBattleScreen(after), lambda path: self._open(lambda: path) if path else None)

    def _chosen(self) -> str:
        option = self._choices.highlighted_option
        return (option and option.id) or _NEW

    def _open(self, find: Callable[[], Path], replay_at: int | None = None) -> None:
        try:
            ledger = Ledger(find())
            ledger.battle_at(ledger.step)
        except WarledgerError as error:
            self._problem.update(printable(str(error)))
            return
        self.app.push_screen(BattleScreen(ledger, self._rebound, replay_at), lambda _: self._fill())

    def _fill(self) -> None:
        self._problem.update("")
        saves = [_save_option(listing(path)) for path in all_saves()]
        demos = [
            Option(Content(f"  {ruleset(key).title}{kind}"), id=_DEMO + key + kind)
            for key in PACKAGES
            for kind in ("", _MAPPED)
        ]
        recent = [Option("Recent battles", disabled=True), *saves, None] if saves else []
        starts = {_NEW: "New battle", _BUILD: "Build a force", _IMPORT: "Import an army"}
        forces = [_force_option(path) for path in library_forces()]
        self._choices.set_options(
            [
                *recent,
                Option("Start", disabled=True),
                *(Option(f"  {text}", id=key) for key, text in starts.items()),
                *([None, Option("Your forces", disabled=True), *forces] if forces else []),
                None,
                Option("Examples", disabled=True),
                *demos,
            ]
        )
        self._choices.highlighted = 1


def _save_option(save: Listing) -> Option:
    about = listed(save.sides, "v", most=3)
    text = f"  {fit(save.name, 20)} {fit(save.progress, 16)} {fit(save.date[:10], 10)}  {printable(about)}"
    return Option(Content(text), id=f"{_SAVE}{save.path}")


def _force_option(path: Path) -> Option:
    try:
        force = load_force(path)
        text = f"  {fit(force.name, 22)} {fit(force.rules, 17)} {check(force, {}).summary}"
    except WarledgerError:
        text = f"  {fit(path.stem, 22)} can't be opened"
    return Option(Content(text), id=f"{_FORCE}{path}")
