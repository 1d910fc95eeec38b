"""The screen that starts a battle: its name, forces, teams and options."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

from rules.state.display import Row
from rules.state.errors import WarledgerError
from rules.state.force import IllegalForces
from rules.state.phrases import counted
from saves.library.folders import CAMPAIGN_SUFFIX, SUFFIX, new_save_path
from saves.library.option_files import NO_SET
from tracker.core.library.rule_sets import OptionView
from tracker.core.starting.setup import NO_GAME, BattleSetup
from tracker.tui.battle.map.text import map_picture
from tracker.tui.drawing.lines import Line, Span, centred, fit, spread, wrap
from tracker.tui.drawing.tiling import NARROW
from tracker.tui.drawing.tones import has_backgrounds
from tracker.tui.menus.menu import Entry, MenuScreen
from tracker.tui.modes.form import CHOICE_KEYS, FieldStyle, Form
from tracker.tui.modes.mode import key_hints
from tracker.tui.modes.page import Confirmation
from tracker.tui.paths import completed, path_names, unquoted

_LABEL_WIDTH = 24


class Setting(NamedTuple):
    label: str
    about: str = ""


class TeamField(NamedTuple):
    side: str
    title: str


_ABOUT_TEAMS = (
    "Left and right pick a team, or type a name. Sides in one team are partners: they share a turn, a score "
    "and the result. Leave it empty to fight alone."
)
_NAME = Setting("Name", "Its name, or the path of a file to keep it in.")
_RULES = Setting("Rule set")
_GAME = Setting(
    "Game", "A game file gives the tracker your game's attacks. With none, you roll them on the table."
)
_SCENARIO = Setting(
    "Scenario", "Left and right go through the scenarios. With none, the referee says who won."
)
_OWN_SIDE = Setting(
    "Your army", "The computer plays the other. Tick different forces below, or more for a partner."
)
_LEVEL = Setting(
    "Level", "Its levels differ in judgement, and never in the dice. It sees only what its side may see."
)
_GROUND = Setting("Played on", "The tracker's map does the measuring. On a real table, you do.")
_GROUNDS = ("map", "real table")
_FORCE_FILE = Setting("Add your own file", "The path of a force file: Tab completes it, and Enter adds it.")
_HOUSE = Setting(
    "House numbers",
    "Enter shows the rules' numbers, to change any. In a battle, `keep NAME` keeps them as a set.",
)
_OPTION_FILE = Setting(
    "Read options from",
    "The path of an options file: Tab completes it, and Enter fills in the options from it.",
)

_FAIR = (Span(" ^f", "key", "ctrl+f"), Span(" Is it fair? ", "", "ctrl+f"))
_POLL_SECONDS = 0.2
SetupField = Setting | TeamField | Path | OptionView  # a path is a force's tick box


class SetupForm(Form[SetupField]):
    label_width = _LABEL_WIDTH  # 0 where there is no room to line the values up
    shows_numbers = False

    def __init__(self, setup: BattleSetup) -> None:
        super().__init__()
        self._setup = setup
        self._texts = {_NAME: setup.free_name()}
        self.go_to(_NAME)

    @property
    def fields(self) -> list[SetupField]:
        scenario = (
            [_SCENARIO, _GROUND] if self._setup.briefing and not self._setup.is_campaign else [_SCENARIO]
        )
        return [
            _NAME,
            _RULES,
            *([_GAME] if self._setup.games else []),
            *(
                [_SCENARIO, _OWN_SIDE, _LEVEL]
                if self._setup.level
                else [*scenario, self._setup.refereed_option]
            ),
            *self._setup.offered,
            _FORCE_FILE,
            *starmap(TeamField, self._setup.sides_to_team.items()),
            *([_HOUSE] if self._setup.house_numbers else []),
            *(self._setup.house_numbers if self.shows_numbers else []),
            *self._setup.other_options,
            _OPTION_FILE,
        ]

    @property
    def has_a_path(self) -> bool:
        return self.field in (_FORCE_FILE, _OPTION_FILE) and bool(self.editor.text.strip())

    @property
    def takes_text(self) -> bool:
        return isinstance(self.field, TeamField) or not (
            isinstance(self.field, Path) or self.choices(self.field)
        )

    @property
    def starts_at_enter(self) -> bool:
        if isinstance(self.field, TeamField):
            return False
        return self.field in (_SCENARIO, _OWN_SIDE, _LEVEL) or (self.takes_text and not self.has_a_path)

    def text(self, field: SetupField) -> str:
        if isinstance(field, Setting):
            setup = self._setup
            chosen = {
                _RULES: setup.rules.id,
                _GAME: setup.game,
                _HOUSE: setup.house_set,
                _OWN_SIDE: setup.own_side,
                _LEVEL: setup.level,
                _SCENARIO: setup.scenario,
                _GROUND: _GROUNDS[not setup.with_map],
            }
            return (self._texts | chosen).get(field, "")
        if isinstance(field, TeamField):
            return self._setup.teams.names.get(field.side, "")
        return "" if isinstance(field, Path) else self._setup.typed[field.name]

    def store(self, text: str) -> None:
        choosers: dict[SetupField, Callable[[str], None]] = {
            _GAME: self._setup.choose_game,
            _HOUSE: self._setup.choose_set,
            _SCENARIO: self._setup.choose_scenario,
        }
        if self.field is _RULES and text != self._setup.rules.id:
            self._setup.choose_rules(text)
        elif isinstance(self.field, Setting) and self.field in choosers:
            choosers[self.field](text)
        elif self.field is _OWN_SIDE:
            self._setup.own_side = text
        elif self.field is _LEVEL:
            self._setup.level = text
        elif self.field is _GROUND:
            self._setup.with_map = text == _GROUNDS[0]
        elif isinstance(self.field, Setting):
            self._texts[self.field] = text
        elif isinstance(self.field, TeamField):
            self._setup.teams.names[self.field.side] = text
        elif not isinstance(self.field, Path):
            self._setup.typed[self.field.name] = text

    def choices(self, field: SetupField) -> Sequence[str]:
        if isinstance(field, TeamField):
            return self._setup.teams.offered(self._setup.sides_to_team, field.side)
        if isinstance(field, Setting | Path):
            lists: dict[SetupField, Sequence[str]] = {
                _RULES: self._setup.rule_sets,
                _HOUSE: [NO_SET, *self._setup.sets],
                _GAME: [NO_GAME, *self._setup.games],
                _OWN_SIDE: self._setup.sides or [""],
                _LEVEL: self._setup.levels,
                _SCENARIO: self._setup.scenario_names,
                _GROUND: _GROUNDS,
            }
            return lists.get(field, ())
        return field.choices

    def typing_replaces(self, field: SetupField) -> bool:
        return field not in (_FORCE_FILE, _OPTION_FILE)

    def style(self, field: SetupField) -> FieldStyle:
        if isinstance(field, Path):
            box = "[x] " if field in self._setup.ticked else "[ ] "
            return FieldStyle(Span(box), display=self._setup.described[field])
        if isinstance(field, TeamField):
            return FieldStyle(self._label(field.title), Span("alone", "quiet"))
        label = self._label(
            field.label if isinstance(field, Setting) else field.name.replace("_", " ").capitalize()
        )
        if isinstance(field, OptionView) and field.own:  # set in, under the entry that opened them
            label = self._label(f"  {field.name.replace('_', ' ').capitalize()}")
        if not self.choices(field):
            return FieldStyle(label)
        if field is _HOUSE:
            return FieldStyle(label, display=self._house_choice())
        choice = self._setup.rules.title if field is _RULES else self.text(field)
        if field is _SCENARIO and (briefing := self._setup.briefing):
            choice = briefing[0]
        return FieldStyle(label, display=f"‹ {choice} ›" if field == self.field else choice)

    def _house_choice(self) -> str:
        setup, changed = self._setup, len(self._setup.house_rules)
        choice = (
            setup.house_set if setup.house_set in setup.sets else "no set" if changed else "the rules' own"
        )
        choice = f"‹ {choice} ›" if setup.sets and self.field is _HOUSE else choice
        count = f", {counted(changed, 'house rule')}" if changed else ""
        return f"{choice}{count} {'▾' if self.shows_numbers else '▸'}"

    def _label(self, name: str) -> Span:
        return Span(fit(name, self.label_width or len(name)) + " ", "" if self.label_width else "quiet")

    def press(self, key: str, character: str | None) -> None:
        if isinstance(self.field, TeamField) and key in CHOICE_KEYS:
            self.set_text(self.next_choice(self.editor.text, CHOICE_KEYS[key], optional=True), offered=True)
        elif isinstance(self.field, TeamField) and key == "enter":
            self.move(1)
        elif self.field is _HOUSE and key in ("enter", "space"):
            self.shows_numbers = not self.shows_numbers
        elif self.has_a_path and key == "enter":
            read = self._setup.add_force if self.field is _FORCE_FILE else self._setup.read_options
            read(unquoted(self.editor.text))
            self.set_text("")
        elif self.has_a_path and key == "tab":
            self.set_text(completed(self.editor.text))
        elif self.takes_text or key == "tab":
            super().press(key, character)
        elif not isinstance(self.field, Path):
            self._pick(key, character)
        elif key in ("space", "enter", "x"):
            self._setup.ticked ^= {self.field}

    def _pick(self, key: str, character: str | None) -> None:
        """Goes to the next choice or, given a letter, to the next that starts with it."""
        choices, current = self.choices(self.field), self.editor.text
        if key == "enter":
            self.move(1)
        elif key in (*CHOICE_KEYS, "space"):
            self.set_text(self.next_choice(current, CHOICE_KEYS.get(key, 1)))
        elif character:
            at = choices.index(current)
            onward = [*choices[at + 1 :], *choices[:at]]
            self.set_text(next((each for each in onward if each.startswith(character.casefold())), current))

    def hints(self, width: int) -> Line:
        back = key_hints(("↑↓", "Field"), ("esc", "Back"))
        keys = [Span(" ^n", "key", "ctrl+n"), Span(" Start ", "", "ctrl+n"), *back]
        if self.field in (_SCENARIO, _OWN_SIDE, _LEVEL):
            return [*key_hints(("enter", "Start"), ("←→", "Another")), *back, *_FAIR]
        if self.field is _HOUSE:
            another = [("←→", "Another set")] if self._setup.sets else []
            return [*key_hints(("enter", "Hide" if self.shows_numbers else "Change"), *another), *keys]
        if isinstance(self.field, Path):
            return [*key_hints(("space", "Tick")), *keys, *_FAIR]
        if choices := self.choice_hints(self.editor.text, width - 31):
            return [*keys, *choices]
        if self.has_a_path:
            return [*key_hints(("enter", "Take")), Span(f" {path_names(self.editor.text)}", "quiet")]
        return [*key_hints(("enter", "Start")), *back, *_FAIR]


class NewBattleScreen(MenuScreen[Path | None]):
    def __init__(
        self,
        after: Path | None = None,
        *,
        with_scenario: bool = False,
        campaign: bool = False,
        computer: bool = False,
    ) -> None:
        super().__init__()
        self._setup = BattleSetup(after, campaign=campaign, computer=computer)
        self._form = SetupForm(self._setup)
        if with_scenario:
            self._setup.choose_scenario(self._setup.scenario_names[1])
            self._form.go_to(_SCENARIO)

    @property
    def at(self) -> int:
        return self._form.at

    @at.setter
    def at(self, at: int) -> None:
        self._form.go_to(self._form.fields[at])

    def entries(self) -> list[Entry]:
        form, entries = self._form, []
        form.label_width = _LABEL_WIDTH if self.room.width >= NARROW else 0
        forces = "Fresh troops, to join the survivors" if self._setup.follows else "Forces"
        forces = "Players, with a force for each" if self._setup.is_campaign else forces
        headings = {
            form.fields.index(_LEVEL if self._setup.level else self._setup.refereed_option) + 1: forces,
            form.fields.index(_FORCE_FILE) + 1: "Teams",
            form.fields.index(_FORCE_FILE)
            + 1
            + len(self._setup.sides_to_team): "Options",  # in its place, with none
        }
        house_rules = self._setup.house_rules
        for at, field in enumerate(form.fields):
            line = form.row(field, self.list.inner.width - 3, editing=field == form.field)
            if isinstance(field, TeamField):
                line = spread(
                    line, [Span(self._setup.place_of(field.side), "quiet")], self.list.inner.width - 4
                )
            elif isinstance(field, OptionView) and field in house_rules:
                line = [*line, Span(f"  house rule, in place of {field.own}", "warn")]
            elif not isinstance(field, Setting | Path) and field.is_house_value:
                line = [*line, Span("  house value", "quiet")]
            entries.append(Entry(line, headings.get(at, "")))
        return entries

    def about(self) -> tuple[str, str]:
        field = self._form.field
        if field is _SCENARIO and (briefing := self._setup.briefing):
            return briefing
        if field is _GAME and (game := self._setup.games.get(self._setup.game)):
            return game.title, game.about
        if field is _HOUSE and (chosen := self._setup.sets.get(self._setup.house_set)):
            return f"{chosen.name}{', your usual set' if chosen.usual else ''}", chosen.summary
        if isinstance(field, Setting):
            return field.label, field.about or self._setup.rules.credit
        if isinstance(field, Path):
            return field.name, "Space ticks a force. Forces that name the same side are one army." + (
                "" if self._setup.is_campaign else " With three sides or more, you can make teams."
            )
        if isinstance(field, TeamField):
            return f"The team of {field.title}", _ABOUT_TEAMS
        return field.name, field.meaning

    @property
    def has_much_to_say(self) -> bool:
        return self._form.field is _SCENARIO and self._setup.briefing is not None

    def picture(self, width: int, height: int) -> list[Line]:
        setup = self._setup
        if not (self.has_much_to_say and setup.with_map):
            return []
        try:
            battle = setup.table()
        except WarledgerError as error:
            return [[Span(text, "warn")] for text in wrap(str(error), width)]
        rows = max(height * 3 // 5, height - 6, 4)
        picture = map_picture(battle, max(width, 8), rows, coloured=has_backgrounds(self))
        return [centred(line, width) for line in picture[1:]]

    def bars(self, width: int) -> tuple[Line, Line]:
        if self._setup.is_campaign:
            title = " New campaign"
        elif self._setup.follows:
            title = f" The battle after {self._setup.follows}"
        else:
            title = " Play the computer" if self._setup.level else " New battle"
        chosen = self._setup.house_set  # its entry may be scrolled out of sight
        house = [Span(f" · house numbers: {chosen}", "warn")] if chosen != NO_SET else []
        return [Span(title, "strong"), *house], self._form.hints(width)

    def act(self, key: str, character: str | None) -> None:
        form = self._form
        if key == "escape":
            self.dismiss(None)
        elif key == "ctrl+n" or (key == "enter" and form.starts_at_enter):
            self._start()
        elif key == "ctrl+f":
            self._ask_if_fair()
        else:
            form.press(key, character)

    def paste(self, text: str) -> None:
        if self._form.takes_text and not self.mode:
            self._form.paste(text)

    def _ask_if_fair(self) -> None:
        from tracker.tui.modes.fairness import Fairness  # no part of starting up

        self.mode = Fairness("Is this fair?", self._setup.simulation())
        self.set_timer(_POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        if self.mode:
            if self.mode.has_news():
                self.draw()
            self.set_timer(_POLL_SECONDS, self._poll)

    def _start(self, *, overruled: bool = False) -> None:
        setup = self._setup
        path = new_save_path(self._form.text(_NAME).strip(), CAMPAIGN_SUFFIX if setup.is_campaign else SUFFIX)
        try:
            start = setup.start(overruled=overruled)
        except IllegalForces as illegal:
            rows = [Row("", line, "bad") for line in illegal.lines]
            overrule = partial(self._start, overruled=True)
            self.mode = Confirmation("Refused", rows, "o", "Overrule and start", overrule)
            return

        def begin() -> None:
            start.write(path)
            self.dismiss(path)

        if setup.follows:
            self.mode = Confirmation("These will take the field", start.muster, "enter", "Start", begin)
        else:
            begin()
