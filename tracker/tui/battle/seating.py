"""Who is at this keyboard, and so which keys there are."""

from collections.abc import Callable, Mapping
from functools import partial

from rules.language.command import Command
from rules.parts.commands.players import Accept, Decline, Done, Propose
from rules.parts.commands.turn import Initiative, Next
from rules.play.actions import waiting_on
from rules.seats.seat import HOST, SPECTATOR, Seat
from rules.state.battle import REFEREE, side_title
from rules.state.display import Row
from rules.state.options import REFEREED, computer_levels
from tracker.core.hosting_commands import HostingCommand, Who
from tracker.core.truth.history import History
from tracker.tui import keys
from tracker.tui.drawing.lines import Span
from tracker.tui.modes.page import Confirmation
from tracker.tui.modes.picker import Picker

_AT_THE_HOST = ("save_again", "change_seat", "save_scenario")
_EACH_IN_TURN = "whoever's move it is"


class Seating:
    """With no referee, the host's keyboard passes from side to side, unless one seat has been chosen."""

    def __init__(self, history: History, on_change: Callable[[], None]) -> None:
        self._history, self._on_change = history, on_change
        self.is_shared = history.seat == HOST
        self._keys_for = (history.seat, REFEREED.of(history.battle))

    def follow_play(self, *, is_busy: bool) -> Confirmation | None:
        """Passes the keyboard on. Where there are secrets, it returns a page that asks for a key first."""
        history, page = self._history, None
        if self.is_shared and not is_busy and (seat := _seat_to_play(history)) != history.seat.id:
            if history.seat.id in history.battle.sides and history.has_secrets:
                rows = [Row("", "There are hidden units, so the other side should look away.")]
                page = Confirmation(
                    f"{side_title(seat)} to play", rows, "enter", "Go on", partial(self._sit_as, seat)
                )
            self._sit_as(SPECTATOR if page else seat)
        if self._keys_for != (history.seat, REFEREED.of(history.battle)):
            self._sit_as(history.seat.id)
        return page

    def picker(self) -> Picker[str]:
        seats = [_EACH_IN_TURN, *self._history.battle.sides, REFEREE]
        return Picker(
            "Play as",
            lambda text: [seat for seat in seats if seat.startswith(text.casefold())],
            lambda seat: [Span(seat.capitalize())],
            self._choose,
        )

    def _choose(self, seat: str) -> None:
        self.is_shared = seat == _EACH_IN_TURN
        self._sit_as(_seat_to_play(self._history) if self.is_shared else seat)

    def _sit_as(self, seat: str) -> None:
        self._history.sit_as(seat)
        self._keys_for = (self._history.seat, REFEREED.of(self._history.battle))
        self._on_change()


def play_keymap(history: History, rebound: Mapping[str, tuple[str, ...]]) -> keys.Keymap:
    seat, refereed = history.seat, REFEREED.of(history.battle)
    commands = {
        verb: each for verb, each in history.commands.items() if _has_form(each, seat, refereed=refereed)
    }
    actions = [*keys.PLAY[:2], *keys.form_actions(commands), *keys.PLAY[2:]]
    if Next.verb not in commands:
        actions = [
            each._replace(keys=(Next.key,)) if each.name == keys.FORM + Done.verb else each
            for each in actions
        ]
    barred = {
        *(_AT_THE_HOST if seat.remote else ()),
        *(["build"] if seat.remote or not seat.is_referee else []),
    }
    if seat.id == SPECTATOR:
        barred |= {action.name for action in keys.PLAY} - {"replay", *_AT_THE_HOST}
    return keys.Keymap((*(action for action in actions if action.name not in barred), *keys.COMMON), rebound)


def _seat_to_play(history: History) -> str:
    """For a shared keyboard: the referee's or, with none, that of a side that doesn't play from elsewhere."""
    battle = history.battle
    if REFEREED.of(battle):
        return REFEREE
    from tracker.core.battle import OpenBattle
    from tracker.core.truth.ledger import Ledger
    from tracker.hosting.status import invited

    elsewhere = {
        invitation.seat for invitation in invited(OpenBattle(Ledger(history.save)))
    } | computer_levels(battle).keys()
    wanted = (*waiting_on(battle), history.seat.id, *battle.sides)
    return next((side for side in wanted if side in battle.sides and side not in elsewhere), REFEREE)


def _has_form(command: type[Command], seat: Seat, *, refereed: bool) -> bool:
    if issubclass(command, HostingCommand):
        return command is Who or not seat.remote
    if seat.id == SPECTATOR or (refereed and command in (Done, Propose, Accept, Decline)):
        return False
    # With no referee a side has the referee's forms too, since it may propose what they make.
    return seat.is_referee or command.for_players or not (refereed or issubclass(command, Next | Initiative))
