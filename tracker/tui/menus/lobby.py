"""A member's lobby: her battles, campaigns, challenges and armies, and who is online."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial

from rules.state.display import Row
from rules.state.errors import NotUnderstood, WarledgerError
from rules.state.force import Force
from rules.state.phrases import listed
from saves.disk.errors import FileProblem, without_paths
from saves.library.folders import data_folder
from saves.library.members import Member, Members
from tracker.club.armies import Armies
from tracker.club.challenges import Challenge, Challenges
from tracker.club.seats import Place, Summary, find_place, folder_state, require_seat, sit
from tracker.club.status import status_of
from tracker.core.library.forces import check_force
from tracker.tui.drawing.lines import Line, Span, fit
from tracker.tui.menus.items import ItemsScreen, MenuItem
from tracker.tui.modes.mode import fitting_hints
from tracker.tui.modes.page import Confirmation
from tracker.tui.modes.picker import Picker
from tracker.tui.opening import save_screen

_LOOK_SECONDS = 0.5


class LobbyScreen(ItemsScreen):
    def __init__(self, member: Member) -> None:
        super().__init__()
        self._member, self._armies = member, Armies(member.name)
        self._state = folder_state()
        self._online: list[str] = []
        self._place: Place | None = None  # that is open
        self.fill()

    def on_mount(self) -> None:
        self.set_interval(_LOOK_SECONDS, self._look)

    def bars(self, width: int) -> tuple[Line, Line]:
        online = f" · online: {listed(self._online)}" if self._online else " · nobody else is online"
        title = [Span(" WARLEDGER", "label strong"), Span(f" · {self._member.name}", "strong"), Span(online)]
        removing = [("x", "Remove")] if self.chosen.remove else []
        return title, fitting_hints(
            [("enter", "Open"), *removing, ("c", "Challenge"), ("b", "Build"), ("q", "Quit")], width
        )

    def act_on_other(self, key: str) -> None:
        if key == "x" and (remove := self.chosen.remove):
            rows = [Row("", self.chosen.title)]
            self.mode = Confirmation("Remove this?", rows, "enter", "Remove", partial(self._remove, remove))

    def _remove(self, remove: Callable[[], None]) -> None:
        remove()
        self.fill(keeping_place=True)

    def show_error(self, error: WarledgerError) -> None:
        super().show_error(without_paths(error, data_folder() / "-"))

    def groups(self) -> Mapping[str, Iterator[MenuItem]]:
        self._member = Members().named(self._member.name)
        status = status_of(self._member)
        self._online = status.online
        return {
            "Your battles": map(self._battle, (each for each in status.battles if not each.over)),
            "Challenges": map(self._challenge, status.challenges),
            "Campaigns": map(self._battle, status.campaigns),
            "To watch": map(self._battle, status.to_watch),
            "Start": self._starts(),
            "Your armies": (self._army(name, force) for name, force in status.armies.items()),
            "Ended": map(self._battle, (each for each in status.battles if each.over)),
        }

    def _look(self) -> None:
        """Takes her out of a battle whose seat she has lost, and keeps the list up to date."""
        try:
            if self._place and not self.is_active:
                with suppress(FileProblem):  # a failed read is no loss of her seat
                    require_seat(self._member.name, self._place)
            elif self.is_active and (state := folder_state()) != self._state:
                self._state = state
                self.fill(keeping_place=True)
                self.draw()
        except WarledgerError as error:
            self._place = None
            self.show_error(error)
            self.pop_until_active()

    def on_screen_resume(self) -> None:
        self.draw()

    def _battle(self, summary: Summary) -> MenuItem:
        place, sides = summary.place, listed(summary.sides, "v", most=3)
        mark = Span("YOUR MOVE ", "good strong") if summary.your_move else Span(" " * 10)
        line = [Span(f"{fit(place.name, 20)} "), mark, Span(summary.situation, "quiet")]
        about = f"{sides}. Your seat is {place.seat.id}. {summary.situation}."
        return MenuItem(place.name, about, partial(self._open, place), line=line)

    def _open(self, place: Place) -> None:
        require_seat(self._member.name, place)
        opened, self._place = sit(self._member, place), place
        self.app.push_screen(save_screen(opened, {}), self.come_back)

    def _starts(self) -> Iterator[MenuItem]:
        about = "Choose a member, your army and a scenario. You play it with no referee."
        yield MenuItem("Challenge a member", about, self._choose_rival, "c")
        about = "To bring a roster or a spreadsheet instead: cat FILE | YOUR-SSH-LINE upload NAME"
        yield MenuItem("Build an army", about, self._build, "b")

    def _army(self, name: str, force: Force) -> MenuItem:
        summary = check_force(force).summary
        line = [Span(f"{fit(name, 20)} "), Span(f"{force.rules}, {summary}", "quiet")]
        about = f"{force.name}: {summary}. Enter opens it in the builder."
        return MenuItem(
            name,
            about,
            partial(self._build, name, force),
            line=line,
            remove=partial(self._armies.forget, name),
        )

    def _build(self, name: str = "", force: Force | None = None) -> None:
        from tracker.core.library.drafts import ForceDraft
        from tracker.tui.builder.screen import BuilderScreen

        draft = ForceDraft.of(force) if force else ForceDraft.blank()
        self._place = None
        screen = BuilderScreen(
            draft, keep=lambda built: self._armies.keep(name or built.name, built), remote=True
        )
        self.app.push_screen(screen, self.come_back)

    def _challenge(self, challenge: Challenge) -> MenuItem:
        name, is_hers = self._member.name, challenge.by == self._member.name
        title = f"To {challenge.to}" if is_hers else f"From {challenge.by}"
        line = [Span(f"{fit(title, 20)} ", "" if is_hers else "good strong"), Span(challenge.terms, "quiet")]
        about = (
            "It has had no answer yet. x withdraws it."
            if is_hers
            else "Enter accepts it, and asks for your army. x declines it."
        )
        run = (
            (lambda: None)
            if is_hers
            else partial(self._pick_army, challenge.rules, partial(self._accept, challenge))
        )
        decline = partial(Challenges().decline, name, challenge.to if is_hers else challenge.by)
        return MenuItem(title, f"{challenge.terms}. {about}", run, line=line, remove=decline)

    def _accept(self, challenge: Challenge, army: Force) -> None:
        self._open(find_place(self._member, Challenges().accept(self._member.name, challenge.by, army)))

    def _choose_rival(self) -> None:
        others = [each.name for each in Members().all() if each.name != self._member.name]
        if not others:
            raise NotUnderstood("The club has no other member yet.")
        rivals = {
            name: "online" if name in self._online else ""
            for name in sorted(others, key=lambda name: name not in self._online)
        }
        self._pick("Whom?", rivals, lambda rival: self._pick_army("", partial(self._choose_scenario, rival)))

    def _choose_scenario(self, rival: str, army: Force) -> None:
        from saves.library.scenarios import readable_scenarios

        suited = {
            key: each.scenario
            for key, each in readable_scenarios().items()
            if each.scenario.rules in ("", army.rules)
        }

        def send(scenario: str, spectators: str) -> None:
            Challenges().make(self._member.name, rival, scenario, army, spectators=spectators == "yes")
            self.fill()

        def ask(scenario: str) -> None:
            self._pick("May other members watch?", {"yes": "", "no": ""}, partial(send, scenario))

        self._pick(
            "Which scenario?", {key: each.briefing.partition("\n")[0] for key, each in suited.items()}, ask
        )

    def _pick_army(self, rules: str, take: Callable[[Force], None]) -> None:
        armies = {
            name: each for name, each in self._armies.with_examples().items() if rules in ("", each.rules)
        }
        notes = {name: f"{each.rules}, {check_force(each).summary}" for name, each in armies.items()}
        self._pick("With which army?", notes, lambda name: take(armies[name]))

    def _pick(self, title: str, notes: Mapping[str, str], take: Callable[[str], None]) -> None:
        self.mode = Picker(
            title,
            lambda text: [name for name in notes if text.casefold() in name],
            lambda name: [Span(f"{fit(name, 20)} "), Span(notes[name], "quiet")],
            take,
        )
