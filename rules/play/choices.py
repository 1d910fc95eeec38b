"""Which of a field's suggestions the rules would accept. Forms and completion offer only those."""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from itertools import islice

from rules.language.command import Command, Field, fields
from rules.language.complete import context_of
from rules.language.parse import parse
from rules.language.words import as_word
from rules.parts.commands.lookup import Lookup
from rules.play.decide import decide
from rules.play.game import Game
from rules.state.dice import AnyFace
from rules.state.errors import NotUnderstood, WarledgerError

Typed = Mapping[Field, str]  # the text of each field that has been filled in

_MOST_TRIED = 12  # targets for each unit that might act; the likeliest come first


class _Verdict(Enum):
    ALLOWED = auto()
    REFUSED = auto()
    UNFINISHED = auto()  # the line needs more before it can be judged


def line_with(command: type[Command], typed: Typed) -> str:
    """The command's line, with these texts in its fields."""
    words = (_word(field, typed[field]) for field in fields(command) if typed.get(field))
    return " ".join([command.verb, *words])


def legal_choices(
    game: Game, command: type[Command], typed: Typed, field: Field, choices: Iterable[str]
) -> Iterator[str]:
    """The choices for `field` with which the command can be carried out, worked out one by one.

    `typed` holds the other fields. Where the line is too unfinished to tell, a choice is kept.
    """
    is_judged = field.name == "winner" or any(each.kind.names_unit for each in fields(command))
    if not is_judged or issubclass(command, Lookup) or field.style not in ("word", "key"):
        yield from choices
        return
    others = {each: text for each, text in typed.items() if text and each != field and each.name != "dice"}
    unfinished, any_allowed = [], False
    for choice in choices:
        verdict = _judge(game, command, {**others, field: choice})
        if verdict is _Verdict.ALLOWED:
            any_allowed = True
            yield choice
        elif verdict is _Verdict.UNFINISHED:
            unfinished.append(choice)
    if (
        unfinished
        and not any_allowed
        and (field.required or _judge(game, command, others) is _Verdict.UNFINISHED)
    ):
        yield from unfinished


def _judge(game: Game, command: type[Command], typed: Typed) -> _Verdict:
    """The best verdict that any way of finishing the line gets."""
    best = _Verdict.REFUSED
    for finished in _finished(game, command, typed):
        try:
            _try(game, command, line_with(command, finished))
        except NotUnderstood:
            best = _Verdict.UNFINISHED
        except WarledgerError:
            continue
        else:
            return _Verdict.ALLOWED
    return best


def _finished(game: Game, command: type[Command], typed: Typed) -> Iterator[Typed]:
    """Fills each needed field with its suggestions in turn, and each count or measurement with 1."""
    needed = (each for each in fields(command) if each.is_needed(typed, mapped=game.view.mapped))
    field = next((each for each in needed if each not in typed), None)
    if field is None:
        tries = []
    elif field.kind.is_number:
        tries = ["1"] if field.measured or field.by_position else []
    else:
        tries = list(islice(field.kind.suggest(context_of(game.context, dict(typed))), _MOST_TRIED))
    if field is None or not tries:
        yield typed
        return
    for text in tries:
        yield from _finished(game, command, {**typed, field: text})


def _try(game: Game, command: type[Command], line: str) -> None:
    """Raises if the line would be refused. A side may propose the referee's commands, so those pass."""
    parsed = game.parse(line) if command.for_players else parse(line, game.context)
    decide(game.view, parsed, AnyFace())


def _word(field: Field, text: str) -> str:
    if field.style in ("text", "pairs"):
        return text
    return {"flag": field.name, "key": f"{field.name}={as_word(text)}"}.get(field.style, as_word(text))
