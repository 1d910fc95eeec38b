"""A command while its form is being filled in: the text of each field, and the line that they make."""

from collections.abc import Iterable

from rules.language.command import RESULTS, Command, Context, Field, fields
from rules.language.complete import context_of
from rules.language.kinds import SIDE
from rules.language.parse import assign, head
from rules.play.actions import leader
from rules.play.choices import Typed, legal_choices, line_with
from rules.state.battle import Unit
from tracker.tui.battle.inputs.form_fields import is_whole_name, units_meant, word_for
from tracker.tui.battle.inputs.runner import LinePreview, Runner

FREE_TEXT = ("text", "pairs")


class CommandDraft:
    def __init__(self, runner: Runner, command: type[Command], line: str, selected: str | None) -> None:
        """`line` is as much of the command as is already known."""
        self.command, self.fields = command, fields(command)
        self._runner, self._ledger = runner, runner.ledger
        self.given = {field: words[0][1] for field, words in assign(command, line, head(line)[2]).items()}
        self.texts = {field: self.given.get(field, "") for field in self.fields}
        self._offered = [
            field
            for field in self.fields
            if field.style == "word" and field.required and field not in self.given
        ]
        if self._offered and (unit := self._ledger.battle.units.get(selected or "")):
            self._put_selected(unit)
        self._offer_choices()
        if (winner := self.field("winner")) and winner not in self.given:
            self.texts[winner] = leader(self._ledger.battle) or ""

    @property
    def line(self) -> str:
        return line_with(self.command, self._values(self.fields))

    def field(self, name: str) -> Field | None:
        return next((field for field in self.fields if field.name == name), None)

    def store(self, field: Field, text: str) -> None:
        """The user's own text. A change of unit changes what is offered in the fields that she has left alone."""
        if text != self.texts[field]:
            self.texts[field] = text
            self._offered = [each for each in self._offered if each != field]
            if field == self.fields[0]:
                self._offer_choices()

    def suggestions(self, field: Field) -> list[str]:
        """All that could go in the field, whether or not the rules would accept it."""
        return list(field.kind.suggest(self._context(self.fields.index(field))))

    def choices(self, field: Field, *, patient: bool = True) -> list[str]:
        """The suggestions that the rules would accept. Unless the caller is `patient`, none while that is slow."""
        others = [each for each in self.fields if each != field]
        if field.by_position:  # what follows it is chosen to suit it
            others = [each for each in others if each in self._before(field) or not each.kind.names_unit]
        typed = self._values(others)
        return self._runner.choices(self.command, typed, field, self.suggestions(field), patient=patient)

    def value(self, field: Field) -> str:
        """Its text, with the id of each unit whose badge or name has been typed or begun."""
        text = self.texts[field].strip()
        if not field.kind.names_unit:
            return text.rstrip(",") if field.name == "dice" else text
        items = text.split(",") if field.kind.is_list else [text]
        return ",".join(self._unit_meant(field, item.strip()) for item in items if item.strip())

    @property
    def filled(self) -> list[Field]:
        return [field for field in self.fields if self.texts[field].strip()]

    @property
    def missing(self) -> list[Field]:
        filled = self.filled
        return [field for field in self.fields if field not in filled and self.is_needed(field)]

    @property
    def gives_result(self) -> bool:
        return any(field.name in ("dice", *RESULTS) for field in self.filled)

    def is_needed(self, field: Field) -> bool:
        return field.is_needed(self.filled, mapped=self._ledger.battle.mapped)

    def preview(self) -> LinePreview:
        """While it is unfinished: the refusal that it is bound to get, or else what helps to finish it."""
        if not self.missing:
            return self._runner.preview(self.line)
        tried = self._runner.preview(self._trial_line(self.fields))
        if tried.understood and not tried.allowed:
            return tried
        return LinePreview(self._runner.guide(self.command, self._context(len(self.fields))))

    def die_sides(self) -> int:
        """Of the largest die that it rolls, or 0 if that can't be told yet."""
        line = self._trial_line([field for field in self.fields if field.name != "dice"])
        return self._runner.preview(line, patient=True).die_sides

    def _put_selected(self, unit: Unit) -> None:
        """The selected unit goes in even if the rules will refuse it, so that the form says why."""
        first, *later = self._offered
        if first.kind is SIDE:
            self.store(first, unit.side)
        elif first == self.fields[0] and (first.kind.names_unit or unit.id in self.suggestions(first)):
            field = next((each for each in later if self._is_acted_on(unit, each)), first)
            self.store(field, word_for(unit, field, self._context(self.fields.index(field))))

    def _is_acted_on(self, unit: Unit, field: Field) -> bool:
        """Whether the unit belongs in this later field: as the other side's target, or as a squad to be joined."""
        battle, seat, first = self._ledger.battle, self._ledger.seat, self.fields[0]
        if field.name == "target" and seat.id in battle.sides:
            return seat.id != unit.side
        actors = self.suggestions(first)
        if not field.kind.names_unit or any(key.partition(".")[0] == unit.id for key in actors):
            return False
        if field.name == "target":
            if not unit.activated:
                return unit.in_play and all(battle.units[key].side != unit.side for key in actors)
            actors = list(battle.turn.active)  # else she has asked for more of a unit whose turn is spent
        return bool(self._first_legal(first, actors, {field: unit.id}))

    def _offer_choices(self) -> None:
        """Fills each required field that the user has left alone with its first legal choice, if it has one."""
        for field in self._offered:
            # A target that the next unit can't attack is no reason to attack with another.
            settled = (
                each
                for each in self.fields
                if each.by_position and each not in self._offered and each.name != "target"
            )
            typed = self._values([*self._before(field), *settled])
            self.texts[field] = self._first_legal(field, self.suggestions(field), typed)

    def _first_legal(self, field: Field, choices: list[str], typed: Typed) -> str:
        return next(legal_choices(self._ledger.game, self.command, typed, field, choices), "")

    def _unit_meant(self, field: Field, typed: str) -> str:
        """Of several units whose names start so, it takes the first that the rules would accept."""
        battle = self._ledger.battle
        if typed in battle.units:
            return typed
        found = units_meant(battle, typed, self.suggestions(field))
        if len(found) > 1 and not is_whole_name(battle, typed, found[0]):
            found[:0] = self._runner.choices(self.command, self._values(self._before(field)), field, found)
        return next(iter(found), typed)

    def _trial_line(self, among: Iterable[Field]) -> str:
        """A measurement to come is tried at 1, and a field with no legal choice with its first suggestion."""
        values = self._values(among)
        for field in self.missing:
            if field.measured:
                values[field] = "1"
            elif field in self._offered:
                values[field] = next(iter(self.suggestions(field)), "")
        if any(field.style == "word" and not values[field] for field in self.missing if field in values):
            return self.command.verb  # a later word would be taken for the missing one
        return line_with(self.command, values)

    def _values(self, among: Iterable[Field]) -> dict[Field, str]:
        return {field: self.value(field) for field in among}

    def _before(self, field: Field) -> list[Field]:
        return [each for each in self.fields[: self.fields.index(field)] if each.by_position]

    def _context(self, fields_read: int) -> Context:
        typed = self._values(each for each in self.fields[:fields_read] if each.by_position)
        return context_of(self._ledger.game.context, typed)
