"""The screen that starts a battle: its name, forces and options."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Button, Footer, Input, Label, OptionList, Select, Static

from rules.engine.battle import Battle
from rules.engine.errors import NotUnderstood, WarledgerError
from rules.engine.events import OptionValue
from rules.engine.options import AnyOption, read_options
from rules.engine.values import spelled
from rules.forces.force import Force
from rules.forces.muster import IllegalForces, check, set_up
from rules.registry import PACKAGES, ruleset
from saves.campaign import Previous
from saves.catalogue import listing
from saves.demo import example_forces
from saves.files import free_path
from saves.folders import all_saves, save_path, user_path
from saves.forces import library_forces, load_force
from saves.ledger import create
from saves.option_files import load_options
from tracker.tui.menus.muster import MusterScreen
from tracker.tui.paths import paths as file_paths
from tracker.views.safe import printable

_HELP = {
    "name": "The battle's name, or the path of a .battle file.",
    "rules": "Enter lists the rule sets.",
    "forces": "Space ticks a force. Forces that name the same side are allies.",
    "house": "The path of an options file. Enter fills in the options above from it.",
    "file": "The path of a force file: → completes it, and Enter adds it.",
}


class _Paths(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        return next(iter(file_paths(value)), None)


class NewBattleScreen(Screen[Path | None]):
    DEFAULT_CLASSES = "menu"
    AUTO_FOCUS = "#name"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+n", "start", "Start"),
        Binding("tab,down", "app.focus_next", "Next field"),
        Binding("space", "tick", show=False),
        Binding("up", "app.focus_previous", show=False),
        Binding("escape", "dismiss(None)", "Back"),
    ]

    def __init__(self, after: Previous | None = None) -> None:
        super().__init__()
        self._after = after
        self._library = dict(_library())
        lately = [
            *(force.rules for force in self._library.values()),
            *(listing(path).rules for path in all_saves()[:1]),
        ]
        usual = next(filter(None, lately), next(iter(PACKAGES)))
        self._rules = ruleset(after.aftermath.battle.rules if after else usual)
        self._checked: Battle | None = None  # the start that the referee has seen and agreed to
        self._forces = OptionList(id="forces", compact=True)
        self._problem = Static(id="problem", markup=False)
        self._overrule = Button("Overrule and start", id="overrule", variant="warning", compact=True)
        self._offered: dict[Path, Force] = {}
        self._own: dict[Path, Force] = {}
        self._ticked: set[Path] = set()

    def compose(self) -> ComposeResult:
        name = free_path(save_path(f"battle-{date.today()}")).stem
        titles = [(ruleset(key).title, key) for key in ([self._rules.id] if self._after else PACKAGES)]
        heading = f"The battle after {self._after.aftermath.name}" if self._after else "New battle"
        with Vertical(id="page"):
            with VerticalScroll(can_focus=False):
                yield Static(printable(heading), classes="heading", markup=False)
                yield _field("Name", Input(name, id="name", compact=True))
                yield _field(
                    "Rules", Select(titles, value=self._rules.id, id="rules", allow_blank=False, compact=True)
                )
                yield Static(
                    "Fresh troops, to join the survivors" if self._after else "Forces", classes="heading"
                )
                yield self._forces
                paths = _Paths(use_cache=False, case_sensitive=True)
                yield _field(
                    "Add your own file",
                    Input(id="file", placeholder="army.toml", suggester=paths, compact=True),
                )
                yield Static("Options", classes="heading")
                yield Vertical(id="options")
                yield _field(
                    "Read options from",
                    Input(id="house", placeholder="house.toml", suggester=paths, compact=True),
                )
            yield self._problem
            yield Static(id="help", classes="hint", markup=False)
            yield Horizontal(
                Button("Start", id="start", variant="primary", compact=True), self._overrule, id="buttons"
            )
        yield Footer()

    async def on_mount(self) -> None:
        await self._show_rule_set()

    @on(Select.Changed, "#rules")
    async def _change_rule_set(self, changed: Select.Changed) -> None:
        if changed.value != self._rules.id:
            self._rules = ruleset(str(changed.value))
            await self._show_rule_set()

    async def _show_rule_set(self) -> None:
        self._tell([])
        self._offer_forces()
        options, kept = (
            self.query_one("#options"),
            self._after.aftermath.battle.options if self._after else {},
        )
        await options.remove_children()
        await options.mount_all(
            _field(option.name + " (house)" * option.house, _option_widget(option, kept))
            for option in self._rules.options
        )

    @on(Input.Submitted, "#file")
    def _add_file(self, submitted: Input.Submitted) -> None:
        try:
            force = load_force(submitted.value.strip())
            if self._after and force.rules != self._rules.id:
                raise NotUnderstood(
                    f"{force.name} is a force for {force.rules}, but this campaign is {self._rules.id}."
                )
        except WarledgerError as error:
            self._tell(error.lines)
            return
        self._own[user_path(submitted.value.strip()).resolve()] = force
        submitted.input.clear()
        self._tell([])
        self._offer_forces()
        self.query_one("#rules", Select).value = force.rules

    @on(Input.Submitted, "#house")
    def _read_options(self, submitted: Input.Submitted) -> None:
        try:
            values = load_options(self._rules.id, submitted.value.strip())
        except WarledgerError as error:
            self._tell(error.lines)
            return
        self._tell([])
        for name, value in values.items():
            self._option_field(name).value = spelled(value)

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        if submitted.input.id not in ("file", "house"):
            self.action_start()

    def on_button_pressed(self, pressed: Button.Pressed) -> None:
        self.action_start(overruled=pressed.button is self._overrule)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        texts = _HELP | {f"option-{option.name}": option.meaning for option in self._rules.options}
        self.query_one("#help", Static).update(texts.get(event.widget.id or "", ""))

    def on_option_list_option_selected(self) -> None:
        self.action_tick()

    def action_tick(self) -> None:
        if self._forces.has_focus and (at := self._forces.highlighted) is not None:
            self._ticked ^= {list(self._offered)[at]}
            self._list_forces(at)

    def action_start(self, overruled: bool = False) -> None:
        try:
            path = save_path(self.query_one("#name", Input).value.strip())
            ticked = [file for file in self._offered if file in self._ticked]
            if len(ticked) < 2 and not self._after:
                raise NotUnderstood("A battle needs at least two forces; tick or add another.")
            typed = [
                (option.name, str(self._option_field(option.name).value)) for option in self._rules.options
            ]
            options = read_options(self._rules.options, typed)
            forces = [load_force(file) for file in ticked]
            if self._after:
                start = set_up(forces, options, overruled=overruled, after=self._after.aftermath).battle
                if start != self._checked:
                    self.app.push_screen(MusterScreen(start), partial(self._agreed, start, overruled))
                    return
            create(path, forces, options, overruled=overruled, after=self._after)
        except WarledgerError as error:
            self._tell(error.lines, overrulable=isinstance(error, IllegalForces))
            return
        self.dismiss(path)

    def _agreed(self, start: Battle, overruled: bool, agreed: bool | None) -> None:
        if agreed:
            self._checked = start
            self.action_start(overruled)

    def _offer_forces(self) -> None:
        """Files that the user has named, ticked; her library; and the examples, ticked only if there is no other."""
        named, kept = (
            {file: force for file, force in forces.items() if force.rules == self._rules.id}
            for forces in (self._own, self._library)
        )
        self._offered = named | kept | {file: load_force(file) for file in example_forces(self._rules.id)}
        self._ticked = set(named if named or kept or self._after else self._offered)
        self._list_forces(0)

    def _list_forces(self, highlighted: int) -> None:
        # A SelectionList tells its ticks by colour alone.
        texts = (
            f"[{'x' if file in self._ticked else ' '}] {force.name} ({force.side}): {check(force, {}).summary}"
            + (f", {file.stem}" if file in self._own or file in self._library else ", example")
            for file, force in self._offered.items()
        )
        self._forces.set_options(Content(printable(text)) for text in texts)
        self._forces.highlighted = highlighted

    def _option_field(self, name: str) -> Input | Select[str]:
        widget = self.query_one(f"#option-{name}")
        assert isinstance(widget, Input | Select)
        return widget

    def _tell(self, lines: list[str], *, overrulable: bool = False) -> None:
        self._problem.update("\n".join(map(printable, lines)))
        self._problem.display = bool(lines)
        self._overrule.display = overrulable


def _library() -> Iterator[tuple[Path, Force]]:
    for path in library_forces():
        with suppress(WarledgerError):  # the home screen lists it, and says what is wrong
            yield path.resolve(), load_force(path)


def _field(label: str, widget: Widget) -> Horizontal:
    return Horizontal(Label(label), widget, classes="field")


def _option_widget(option: AnyOption, kept: Mapping[str, OptionValue]) -> Widget:
    default, key = spelled(kept.get(option.name, option.default)), f"option-{option.name}"
    if option.choices:
        return Select(
            [(each, each) for each in option.choices], value=default, allow_blank=False, id=key, compact=True
        )
    return Input(default, id=key, compact=True)
