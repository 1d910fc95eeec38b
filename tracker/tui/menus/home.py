"""The home screen: recent battles, and the ways to start one."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from rules.state.errors import NotUnderstood, WarledgerError
from rules.state.phrases import counted, listed
from saves.library.folders import all_campaigns, all_saves
from saves.library.forces import library_forces, load_force, load_force_file
from tracker.core.library.forces import check_force
from tracker.core.library.listing import listing
from tracker.core.library.rule_sets import RULE_SET_IDS, rule_set
from tracker.core.opening import open_save
from tracker.core.starting.examples import make_campaign_demo, make_demo
from tracker.tui.drawing.lines import Line, Span, fit
from tracker.tui.drawing.lists import FAR
from tracker.tui.drawing.tiling import NARROW
from tracker.tui.menus.items import ItemsScreen, MenuItem
from tracker.tui.menus.new_battle import NewBattleScreen
from tracker.tui.modes.mode import fitting_hints
from tracker.tui.opening import save_screen


class HomeScreen(ItemsScreen):
    def __init__(self, rebound: Mapping[str, tuple[str, ...]]) -> None:
        super().__init__()
        self._rebound = rebound
        self._most_battles = 12
        self.fill()

    def bars(self, width: int) -> tuple[Line, Line]:
        of_a_save = [("r", "Replay"), ("c", "Carry on")] if self.chosen.save else []
        keys = [
            ("enter", "Open"),
            *of_a_save,
            ("n", "New"),
            ("s", "Scenario"),
            ("p", "Computer"),
            ("b", "Build"),
            ("i", "Import"),
            ("d", "Demo"),
        ]
        title = [Span(" WARLEDGER", "label strong"), Span(" · Tabletop battles, round by round")]
        return title[: 1 if width < NARROW else None], fitting_hints([*keys, ("q", "Quit")], width)

    def act_on_other(self, key: str) -> None:
        if key == "r":
            self._open(self._chosen_save("Choose a saved battle to replay."), replay_at=0)
        elif key == "c":
            save = self._chosen_save("Choose a battle that has ended, to start the next with its survivors.")
            self._start(save)

    def _chosen_save(self, otherwise: str) -> Path:
        if (save := self.chosen.save) is None:
            raise NotUnderstood(otherwise)
        return save

    def _build(self, file: Path | None = None, *, importing: bool = False) -> None:
        from tracker.core.library.drafts import ForceDraft
        from tracker.tui.builder.screen import BuilderScreen

        draft = ForceDraft.of(load_force_file(file)) if file else ForceDraft.blank()
        screen = BuilderScreen(draft, file)
        if importing:
            screen.builder.ask_for_file()
        self.app.push_screen(screen, self.come_back)

    def _start(self, after: Path | None = None, **kind: bool) -> None:
        self.app.push_screen(NewBattleScreen(after, **kind), self._started)

    def _started(self, path: Path | None) -> None:
        try:
            if path:
                self._open(path)
        except WarledgerError as error:
            self.show_error(error)
            self.draw()

    def _open(self, path: Path, replay_at: int | None = None) -> None:
        opened = open_save(path, watched=True)
        self.app.push_screen(save_screen(opened, self._rebound, replay_at), self.come_back)

    def groups(self) -> Mapping[str, Iterator[MenuItem]]:
        return {
            "Campaigns": map(self._battle, all_campaigns()),
            "Recent battles": self._recent_battles(),
            "Start": self._starts(),
            "Your forces": map(self._force, library_forces()),
            "Examples": self._examples(),
        }

    def _recent_battles(self) -> Iterator[MenuItem]:
        """The latest battles only, as each must be opened to be listed, and a season has hundreds."""
        saves = all_saves()
        yield from map(self._battle, saves[: self._most_battles])
        if older := len(saves[self._most_battles :]):
            yield MenuItem(counted(older, "older battle"), "Enter lists them all.", self._list_all)

    def _list_all(self) -> None:
        self._most_battles = FAR
        self.fill(keeping_place=True)

    def _starts(self) -> Iterator[MenuItem]:
        about = "Choose the rules and the forces. Every step is saved as you go."
        yield MenuItem("New battle", about, self._start, "n")
        about = "A battle with a briefing, objectives and a last round, on a map or a real table."
        yield MenuItem("Play a scenario", about, partial(self._start, with_scenario=True), "s")
        about = "Choose a scenario, an army and a level. It explains each move, and gives hints."
        yield MenuItem(
            "Play the computer", about, partial(self._start, with_scenario=True, computer=True), "p"
        )
        about = "A season for a club: a table, pairings, and armies that last from battle to battle."
        yield MenuItem("New campaign", about, partial(self._start, campaign=True), "C")
        yield MenuItem("Build a force", "Its points and any broken rules show as you type.", self._build, "b")
        about = "From a BattleScribe or New Recruit roster, a spreadsheet or a list."
        yield MenuItem("Import an army", about, partial(self._build, importing=True), "i")

    def _battle(self, path: Path) -> MenuItem:
        save = listing(path)
        sides = listed(save.sides, "v", most=3)
        line = [
            Span(f"{fit(save.name, 22)} {fit(save.progress, 17)} "),
            Span(f"{fit(save.date[:10], 10)}  {listed(save.teams, 'v', most=3)}", "quiet"),
        ]
        about = save.problem or (
            f"{rule_set(save.rules).title}: {sides}. {counted(save.step or 0, 'step')}, the last on {save.date}."
        )
        return MenuItem(save.name, about, partial(self._open, path), line=line, save=path)

    def _force(self, path: Path) -> MenuItem:
        try:
            force = load_force(path)
            summary = check_force(force).summary
            line = [Span(f"{fit(force.name, 22)} "), Span(f"{fit(force.rules, 17)} {summary}", "quiet")]
            about = f"{summary}. Enter opens it in the builder."
        except WarledgerError as error:
            line, about = [Span(f"{fit(path.stem, 22)} can't be opened")], str(error)
        return MenuItem(path.name, about, partial(self._build, path), line=line)

    def _examples(self) -> Iterator[MenuItem]:
        about = "A copy of an invented battle, in mid-game, for you to play on."
        for rules in map(rule_set, RULE_SET_IDS):
            yield MenuItem(rules.title, about, partial(self._demo, rules.id, mapped=False), "d")
            on_map = partial(self._demo, rules.id, mapped=True)
            yield MenuItem(f"{rules.title}, on a map", about, on_map, "d", [Span("  the same, on a map")])

        about = "An invented club of four, on the third night of its season."
        yield MenuItem("A campaign", about, lambda: self._open(make_campaign_demo()), "d")

    def _demo(self, rules: str, *, mapped: bool) -> None:
        self._open(make_demo(rules, mapped=mapped))
