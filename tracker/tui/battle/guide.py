"""Words the core's guide for the two rows at the foot of the screen."""

from typing import NamedTuple

from rules.seats.seat import SPECTATOR, Seat
from tracker.core.inputs.guide import GuideView
from tracker.core.views.battle import BattleView, UnitView
from tracker.tui import keys
from tracker.tui.drawing.badges import side_tone
from tracker.tui.drawing.lines import Line, Span
from tracker.tui.modes.mode import key_hints


class GuideRows(NamedTuple):
    guide: GuideView
    battle: BattleView
    seat: Seat
    keymap: keys.Keymap

    def next_hint(self) -> Line:
        """What the `due` key would do, if anything."""
        prompt, key = self.guide.next, self.keymap.key("due")
        if not prompt:
            return []
        line = [Span(f" {key} ", "key", key), Span(prompt.label, "strong", key)]
        if prompt.instead and (other := self.keymap.key(keys.FORM + prompt.instead.verb)):
            line += [Span(" "), *key_hints((other, prompt.instead.label))]
        return line

    def turn_line(self) -> Line:
        """Whose move it is, with what to do if it is this seat's. The referee needs no telling."""
        side = self.battle.sides.get(self.seat.id)
        if not (side and self.guide.is_our_move):
            return self.next_hint() or self._waiting_line()
        if self.seat.remote:
            return [Span(" YOUR TURN", "good strong"), *self.next_hint()]
        return [Span(f" {side.title.upper()} ", f"{side_tone(side)} reverse strong"), *self.next_hint()]

    def closing_line(self) -> Line:
        onward = " On the home screen, c plays on with the survivors."
        if self.battle.campaign:
            onward = f" {self.keymap.key('campaign')} takes it into {self.battle.campaign}."
        return [Span(" The battle is over.", "strong"), Span("" if self.seat.remote else onward)]

    def play_labels(self) -> dict[str, str]:
        """Labels the actions that this phase is for, if this seat may take them now."""
        if self.battle.map and self.guide.is_deploying:
            return {f"{keys.FORM}place": "Deploy" if self.seat.is_referee else "Place by hand"}
        if not self.guide.may_act:
            return {}
        return {"select": "Act"} | {keys.FORM + verb: verb.title() for verb in self.guide.verbs}

    def loss_labels(self, unit: UnitView | None) -> dict[str, str]:
        """Labels the action that records the unit's losses, if this seat may record them."""
        if not (unit and unit.id in self.guide.may_record_losses):
            return {}
        is_lone = len(unit.figures) == 1 and unit.figures[0].hp > 1  # a casualty would remove all of it
        return {f"{keys.FORM}damage": "Damage"} if is_lone else {"casualty": "Casualty"}

    def _waiting_line(self) -> Line:
        battle = self.battle
        if self.guide.still_acting:
            name = battle.units[self.guide.still_acting].name
            return [Span(f" {name} may finish acting.", "strong"), Span(f" Next is {battle.waited_on}.")]
        watching = " Watching." if self.seat.id == SPECTATOR else ""
        return [Span(f"{watching} Waiting for {battle.waited_on}.", "quiet")]
