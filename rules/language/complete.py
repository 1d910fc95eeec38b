"""What could come next on a half-typed line."""

import re
from contextlib import suppress
from typing import NamedTuple

from rules.engine.battle import Battle
from rules.engine.errors import NotUnderstood
from rules.language.command import Command, Field, Scene, fields
from rules.language.parse import assign, head, with_subject
from rules.registry import ruleset


class Completion(NamedTuple):
    start: int  # the choices replace the line from here on
    choices: list[str]


def complete(line: str, battle: Battle) -> Completion:
    start = len(line) - len(re.split(r"\s", line)[-1])
    partial = line[start:].casefold()
    verb, _, arguments = head(line[:start])
    commands = ruleset(battle.rules).commands
    if not verb:
        return Completion(start, [each for each in commands if each.startswith(partial)])
    try:
        given = assign(commands[verb], line[:start], arguments)
    except (KeyError, NotUnderstood):
        return Completion(start, [])
    scene = scene_of(battle, {field: values[0][1] for field, values in given.items()})
    key, equals, _ = partial.partition("=")
    if equals:
        cut = max(partial.rfind(","), len(key)) + 1
        choices = _values(commands[verb], key, scene)
        return Completion(start + cut, [each for each in choices if each.startswith(partial[cut:])])
    choices = _next_words([f for f in fields(commands[verb]) if f not in given or f.style == "pairs"], scene)
    if "." in partial:
        choices = [figure.id for unit in battle.units.values() for figure in unit.figures]
    return Completion(start, [each for each in choices if each.casefold().startswith(partial)])


def scene_of(battle: Battle, typed: dict[Field, str]) -> Scene:
    """The scene that these words set, as far as they can be read."""
    scene = Scene(battle)
    for field, word in typed.items():
        if field.style == "word" and word:
            with suppress(NotUnderstood):
                scene = with_subject(scene, field, field.kind.read(word, scene))
    return scene


def _values(command: type[Command], key: str, scene: Scene) -> list[str]:
    for field in fields(command):
        if field.style == "key" and field.name == key:
            return list(field.kind.suggest(scene))
        if field.style == "pairs":
            return [
                pair.partition("=")[2] for pair in field.kind.suggest(scene) if pair.startswith(f"{key}=")
            ]
    return []


def _next_words(open_fields: list[Field], scene: Scene) -> list[str]:
    place = next((field for field in open_fields if field.by_position), None)
    choices = list(place.kind.suggest(scene)) if place else []
    if place and place.required:
        return choices
    for field in open_fields:
        if field.style == "pairs":
            choices += dict.fromkeys(pair.partition("=")[0] + "=" for pair in field.kind.suggest(scene))
        elif not field.by_position:
            choices.append(field.name if field.style == "flag" else f"{field.name}=")
    return choices
