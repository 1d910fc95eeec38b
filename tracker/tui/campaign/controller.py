"""What each key does on the campaign screen."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from rules.campaign.armies import refill_cost, replaceable
from rules.campaign.options import NO_SCENARIO, SCENARIO
from rules.campaign.pairing import pairing
from rules.campaign.setup import set_up_fixture
from rules.campaign.standings import standings
from rules.campaign.state import as_campaign, fit_figures
from rules.language.command import fields
from rules.language.kinds import SIDE
from rules.state.battle import side_title
from rules.state.display import Row
from rules.state.errors import NotUnderstood, Refusal, WarledgerError
from rules.state.events import CampaignSet, Fixture
from rules.state.force import Force
from rules.state.phrases import listed
from saves.library.scenarios import named_scenario
from tracker.core.campaign import OpenCampaign
from tracker.core.plain import plain, plain_lines
from tracker.core.season import fixture_states
from tracker.core.truth.fixtures import states_of
from tracker.core.truth.ledger import SavedStep
from tracker.core.view import UnitView, unit_view
from tracker.core.words import unit_rows
from tracker.tui import keys
from tracker.tui.battle.inputs.chat import Chat
from tracker.tui.battle.inputs.command_form import CommandForm
from tracker.tui.battle.inputs.command_line import CommandLine
from tracker.tui.battle.inputs.finding import FindUnit
from tracker.tui.battle.inputs.runner import Runner
from tracker.tui.battle.notices import Notice, notice_of
from tracker.tui.campaign.board import CampaignBoard
from tracker.tui.campaign.keys import campaign_keymap, help_page
from tracker.tui.drawing.lists import FAR
from tracker.tui.modes.mode import Mode
from tracker.tui.modes.page import Confirmation, Page

_BUILT = "<the new units>"
_MOVES = {"up": -1, "down": 1, "page_up": -10, "page_down": 10, "top": -FAR, "bottom": FAR}
_PANES = ("standings", "army", "battles", "season_log")


class NextThing(NamedTuple):
    label: str
    action: str


class CampaignController:
    def __init__(
        self, opened: OpenCampaign, board: CampaignBoard, rebound: Mapping[str, tuple[str, ...]]
    ) -> None:
        self.opened, self.ledger, self.board = opened, opened.ledger, board
        self.keymap = campaign_keymap(opened, rebound)
        self.mode: Mode | None = None
        self.notice: Notice | None = None
        self.message = ""
        self.to_open: Path | None = None  # the screen opens that battle, and clears this
        self.runner = Runner(opened, self.run, self._units)
        self._page: Page | None = None
        self.look_again()

    def _units(self) -> dict[str, UnitView]:
        campaign = self.ledger.battle
        return {key: unit_view(campaign, unit) for key, unit in campaign.units.items()}

    def look_again(self) -> None:
        """At the campaign, and at the files of its battles."""
        self.states = fixture_states(self.ledger, self.ledger.battle)
        self.board.follow(self.ledger.battle)

    @property
    def next_thing(self) -> NextThing | None:
        ended = [name for name, state in self.states.items() if state.over]
        if ended and "collect" in self.keymap.actions:
            return NextThing(f"Take in {listed(ended, most=3)}", "collect")
        if name := self._battle_to_play():
            return NextThing(f"Open {name}", "play")
        return (
            NextThing("Pair the sides for the next night", "pair") if "pair" in self.keymap.actions else None
        )

    def press(self, key: str, character: str | None) -> str | None:
        """If the key's action is one that only the screen can carry out, returns it."""
        notice, self.notice, self.message = self.notice, None, ""
        action, mode = self.keymap.action(key, character), self.mode
        if notice and notice.way_out and action == "overrule":
            self.mode, action = None, None
            self.run(notice.way_out.line)
        elif mode and not mode.gives_way(key, character, action):
            action = None
            mode.handle(key, character)
            self.mode = None if mode.closed and self.mode is mode else self.mode
        else:
            if mode:
                mode.cancel()
            self.mode = None
            action = None if action and self.act(action) else action
        self.mode, self._page = self._page or self.mode, None
        self.board.follow(self.ledger.battle)
        return action

    def act(self, action: str) -> bool:
        """Carries out the action, or returns False if it does not know it."""
        if action == "due":
            action = self.next_thing.action if self.next_thing else "select"
        simple: dict[str, Callable[[], object]] = {
            "select": self._select,
            "pair": self._pair,
            "collect": self.offer_collecting,
            "shop": self._shop,
            "play": lambda: self._open(self._battle_to_play()),
            "undo": partial(self.run, "undo"),
            "redo": partial(self.run, "redo"),
        }
        modes: dict[str, Callable[[], Mode]] = {
            "line": partial(CommandLine, self.runner),
            "find_unit": partial(FindUnit, self.runner.units(), self.board.bring_up),
            "fair": self._fairness,
            "chat": lambda: Chat(self.opened, {unit.side: unit for unit in self._units().values()}),
            "help": partial(help_page, self.ledger, self.keymap),
        }
        if action in simple:
            simple[action]()
        elif action in modes:
            self.mode = modes[action]()
        elif action.startswith(keys.FORM):
            self._open_form(action.removeprefix(keys.FORM))
        else:
            return self._navigate(action)
        return True

    def run(self, line: str) -> bool:
        """Returns False if the mode that sent it should stay open, for it to be corrected."""
        try:
            result = self.ledger.run(line, asking=True, seen=self.ledger.save.last_record)
        except WarledgerError as error:
            self.notice = notice_of(self.opened.refused(error, line), self.opened.seen)
            return isinstance(error, Refusal) and not (self.mode and self.mode.stays_open_on_refusal)
        if not isinstance(result, SavedStep):
            self._page = Page((line, result))
        elif line.startswith(("undo", "redo")):
            self.message = result.lines[0].text
        self.board.log_pane.cursor = None
        self.look_again()
        return True

    def offer_collecting(self) -> None:
        preview = self.ledger.preview("collect")
        rules, names = (
            self.ledger.save.ruleset.rules,
            [unit.name for unit in self.ledger.battle.units.values()],
        )
        rows = [Row("", plain(line.text, rules, names), line.tone) for line in preview.lines[1:]]
        rows = rows or [Row("", "Fallen characters will roll, so what it changes can't be told yet.")]
        self.mode = Confirmation(
            "What this changes", rows, "enter", "Take it in", partial(self.run, "collect")
        )

    def buy(self, force: Force) -> None:
        self.ledger.built[_BUILT] = replace(force.without_spare_profiles(), side=self.buyer, budget=None)
        self.run(f"buy {_BUILT}")

    @property
    def buyer(self) -> str:
        return self.board.table.selected if self.ledger.seat.is_referee else self.ledger.seat.id

    def _navigate(self, action: str) -> bool:
        board = self.board
        if action in _MOVES:
            board.current.move(_MOVES[action])
        elif action in _PANES:
            board.current = board.order[_PANES.index(action)]
        elif action in ("next_pane", "previous_pane"):
            step = 1 if action == "next_pane" else -1
            board.current = board.order[(board.order.index(board.current) + step) % len(board.order)]
        else:
            return False
        return True

    def _select(self) -> None:
        board, campaign = self.board, self.ledger.battle
        if board.current is board.table:
            board.current = board.army
        elif board.current is board.battles:
            self._open(board.battles.selected)
        elif board.current is board.log_pane:
            from tracker.core.log import step_view
            from tracker.tui.battle.pages import step_page

            self.mode = step_page(step_view(campaign, self.ledger.entry(board.log_pane.step)))
        elif unit := campaign.units.get(board.army.selected):
            steps = map(self.ledger.entry, range(1, self.ledger.step + 1))
            story = [
                Row(f"Night {each.round}", line.text)
                for each in steps
                for line in plain_lines(campaign, each)
                if unit.id in line.units
            ]
            fallen = replaceable(campaign, unit)
            cost = (
                [Row("", f"Refilling it would cost {refill_cost(campaign, unit, fallen)}", "warn")]
                if fallen
                else []
            )
            self.mode = Page((f"{unit.name} ({unit.id})", [*cost, *unit_rows(campaign, unit), *story]))

    def _battle_to_play(self) -> str:
        fixtures, seat = as_campaign(self.ledger.battle).fixtures, self.ledger.seat
        unfinished = (name for name, state in self.states.items() if state.path and not state.over)
        return next((name for name in unfinished if seat.is_referee or seat.id in fixtures[name].sides), "")

    def _open(self, name: str) -> None:
        fixture = as_campaign(self.ledger.battle).fixtures.get(name)
        if fixture is None or not fixture.battle:
            raise NotUnderstood(
                "That battle was played without the tracker." if fixture else "There is no battle yet."
            )
        state = states_of(self.ledger, [fixture])[name]
        if state.path is None:
            raise NotUnderstood(state.problem or f"The file of {name} is gone, but its result is kept.")
        self.to_open = state.path

    def _pair(self) -> None:
        found = pairing(self.ledger.battle)
        points = {row.side: row.points for row in standings(self.ledger.battle)}
        if not found.pairs:
            raise NotUnderstood("No two sides are free to fight.")
        rows = [
            Row(
                "",
                " v ".join(f"{side_title(side)} ({points[side]})" for side in pair)
                + (", again" if pair in found.rematches else ""),
            )
            for pair in found.pairs
        ]
        rows += [Row("", f"{side_title(found.bye)} has the bye", "quiet")] if found.bye else []

        def start() -> None:
            for pair in found.pairs:
                if not self.notice:
                    self.run(f"fight {' '.join(pair)}")

        self.mode = Confirmation("Suggested pairings", rows, "enter", "Start these battles", start)

    def _fairness(self) -> Mode:
        """Of the selected battle, or else of the selected side against whom it is next to meet."""
        from tracker.core.forecasts import Simulation
        from tracker.tui.modes.fairness import Fairness

        campaign, board = self.ledger.battle, self.board
        fixtures = as_campaign(campaign).fixtures
        unfinished = [fixtures[name].sides for name, state in self.states.items() if not state.over]
        chosen = fixtures.get(board.battles.selected) if board.current is board.battles else None
        meetings = (each for each in (*unfinished, *pairing(campaign).pairs) if board.table.selected in each)
        if not (sides := chosen.sides if chosen else next(meetings, ())):
            raise NotUnderstood(f"{side_title(board.table.selected)} has nobody to meet next.")
        name = chosen.scenario if chosen else SCENARIO.of(campaign)
        scenario = named_scenario(name) if name not in ("", NO_SCENARIO) else None
        units = tuple(unit.id for side in sides for unit in campaign.deployed(side) if fit_figures(unit))
        battle = set_up_fixture(
            campaign, Fixture("", "", 0, tuple(sides), units), CampaignSet("", ""), scenario
        ).battle
        return Fairness(
            f"Is {' v '.join(map(side_title, sides))} fair?",
            Simulation(battle),
            remote=self.ledger.seat.remote,
        )

    def _shop(self) -> None:
        from tracker.tui.builder.ready_made import unit_picker

        self.mode = unit_picker(self.ledger.battle.rules, self.buy, examples_only=self.ledger.seat.remote)

    def _open_form(self, verb: str) -> None:
        command, board, campaign = self.ledger.commands[verb], self.board, self.ledger.battle
        first, line = next(iter(fields(command)), None), ""
        if first is None:
            self.run(verb)
            return
        if first.kind is SIDE:
            line = f"{verb} {board.table.selected}"
        elif first.name == "sides":
            line = " ".join([verb, *next(iter(pairing(campaign).pairs), ())])
        self.mode = CommandForm(self.runner, line or verb, board.army.selected or None)
