"""What this seat can do now, for the two rows at the foot of the screen."""

from typing import NamedTuple

from rules.parts.handover import deploying_sides
from rules.play.actions import still_acting, waiting_on
from rules.play.prompts import next_prompt
from rules.seats.seat import SPECTATOR
from rules.state.battle import REFEREE, Unit, side_title
from rules.state.events import INITIATIVE, Rolled
from rules.state.options import REFEREED
from rules.turns.due import blocking_tests
from tracker.core.colours import side_number
from tracker.core.truth.history import History
from tracker.core.words import waited_on
from tracker.tui import keys
from tracker.tui.drawing.badges import colour_tone
from tracker.tui.drawing.lines import Line, Span
from tracker.tui.modes.mode import key_hints


class Guide(NamedTuple):
    ledger: History
    keymap: keys.Keymap
    selected: Unit | None

    @property
    def is_our_move(self) -> bool:
        """Of a player. The referee needs no telling."""
        return not self.ledger.seat.is_referee and self.ledger.seat.id in waiting_on(self.ledger.battle)

    def next_hint(self) -> Line:
        """What the `due` key would do, if anything."""
        seat, key = self.ledger.seat, self.keymap.key("due")
        if not (prompt := next_prompt(self.ledger.battle, seat, self.selected)):
            return []
        line = [Span(f" {key} ", "key", key), Span(prompt.label, "strong", key)]
        if prompt.optional:
            verb, label = ("next", "Move on") if seat.is_referee else ("note", "Tell the referee you're done")
            verb, label = (verb, label) if REFEREED.of(self.ledger.battle) else ("done", "Done")
            line += [Span(" "), *self._hint(keys.FORM + verb, label)]
        return line

    def turn_line(self, next_hint: Line) -> Line:
        """Whose move it is, with what to do if it is this seat's."""
        battle, seat = self.ledger.battle, self.ledger.seat
        if not self.is_our_move:
            return next_hint or self._waiting_line()
        if seat.remote:
            return [Span(" YOUR TURN", "good strong"), *next_hint]
        tone = f"{colour_tone(side_number(battle, seat.id))} reverse strong"
        return [Span(f" {side_title(seat.id).upper()} ", tone), *next_hint]

    def closing_line(self) -> Line:
        campaign, onward = self.ledger.battle.campaign, " On the home screen, c plays on with the survivors."
        if campaign:
            onward = f" {self.keymap.key('campaign')} takes it into {campaign.name}."
        return [Span(" The battle is over.", "strong"), Span("" if self.ledger.seat.remote else onward)]

    def unit_labels(self) -> dict[str, str]:
        """Of the action that records the selected unit's losses, if this seat may."""
        unit = self.selected
        if not (unit and self.ledger.seat.id in (REFEREE, unit.side) and unit.in_play):
            return {}
        is_lone = len(unit.figures) == 1 and unit.figures[0].hp > 1  # a casualty would remove all of it
        return {f"{keys.FORM}damage": "Damage"} if is_lone else {"casualty": "Casualty"}

    def _waiting_line(self) -> Line:
        battle, seat = self.ledger.battle, self.ledger.seat
        if REFEREED.of(battle) and (unit := still_acting(battle, seat.id)):
            return [
                Span(f" {unit.name} may finish acting.", "strong"),
                Span(f" Next is {waited_on(battle)}."),
            ]
        watching = " Watching." if seat.id == SPECTATOR else ""
        return [Span(f"{watching} Waiting for {waited_on(battle)}.", "quiet")]

    def play_labels(self) -> dict[str, str]:
        """Of the actions that this phase is for, if this seat may take them now."""
        battle, seat = self.ledger.battle, self.ledger.seat
        if battle.mapped and self.is_deploying:
            return {f"{keys.FORM}place": "Deploy" if seat.is_referee else "Place by hand"}
        is_ours = seat.is_referee or self.is_our_move or still_acting(battle, seat.id)
        if not is_ours or battle.waiting or battle.turn.phase == INITIATIVE:
            return {}
        verbs = () if blocking_tests(battle) else self.ledger.save.ruleset.rounds.phase(battle).verbs
        return {"select": "Act"} | {keys.FORM + verb: verb.title() for verb in verbs}

    @property
    def may_undo(self) -> bool:
        """A player's own last step may still be refused, if it rolled dice."""
        last, seat = self.ledger.entry(self.ledger.step), self.ledger.seat
        rolled = any(isinstance(event, Rolled) for event in last.events)
        return last.step > 0 and (seat.is_referee or (last.actor == seat.actor and not rolled))

    @property
    def is_deploying(self) -> bool:
        battle, seat = self.ledger.battle, self.ledger.seat
        if seat.is_referee:
            return (battle.turn.round, battle.turn.phase) == (1, INITIATIVE)
        return not REFEREED.of(battle) and seat.id in deploying_sides(battle)

    def _hint(self, action: str, label: str) -> Line:
        return key_hints((key, label)) if (key := self.keymap.key(action)) else []
