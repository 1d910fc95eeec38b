"""The kinds of value that commands take."""

import re
from collections.abc import Iterable, Sequence
from math import dist, inf
from typing import Annotated

from rules.engine import limits
from rules.engine.battle import Unit
from rules.engine.errors import NotUnderstood
from rules.engine.events import Point
from rules.engine.phrases import listed, quoted
from rules.engine.values import distance, whole_number, yes_or_no
from rules.forces.force import Force
from rules.language.command import Kind, Scene, Slot
from rules.language.names import find_either, find_figure, find_side, find_unit


def number(least: int = 0, most: int = limits.NUMBER) -> Kind:
    return Kind("N", lambda word, scene: whole_number(word, least, most))


def text(label: str) -> Kind:
    return Kind(label, lambda word, scene: word)


def one_of(label: str, words: Sequence[str]) -> Kind:
    def read(word: str, scene: Scene) -> str:
        if word.casefold() not in words:
            raise NotUnderstood(f"{quoted(word)} is not {listed(words, 'or')}.")
        return word.casefold()

    return Kind(label, read, lambda scene: words)


def several(kind: Kind) -> Kind:
    def read(word: str, scene: Scene) -> tuple[object, ...]:
        return tuple(kind.read(part.strip(), scene) for part in word.split(",") if part.strip())

    return Kind(f"{kind.label},{kind.label}", read, kind.suggest)


def or_none(kind: Kind, nothing: object) -> Kind:
    """For a field that a map would fill in, where `none` says that there is nothing to fill it with."""

    def read(word: str, scene: Scene) -> object:
        try:
            return kind.read(word, scene)
        except NotUnderstood:
            if word.casefold() == "none":
                return nothing
            raise

    return kind._replace(read=read)


def flag(help_text: str) -> Slot:
    return Slot("flag", Kind("", lambda word, scene: yes_or_no(word)), help_text)


def subject(scene: Scene) -> Unit | None:
    return scene.battle.units.get(scene.subject or "")


def _units(scene: Scene) -> Iterable[str]:
    """Those whose turn it is come first."""
    turn = scene.battle.turn
    return [
        unit.id for unit in sorted(scene.battle.in_play(), key=lambda u: u.activated or u.side != turn.side)
    ]


def _actors(scene: Scene) -> Iterable[str]:
    """The active unit first. The side that must wait is left out, so a form takes its unit as the target."""
    battle, turn = scene.battle, scene.battle.turn
    sides = {battle.units[unit].side for unit in turn.active} | {turn.side} if turn.side else battle.sides
    units = [unit for unit in _units(scene) if battle.units[unit].side in sides]
    return sorted(units, key=lambda unit: unit not in turn.active)


def _friends(scene: Scene) -> Iterable[str]:
    own = subject(scene)
    return [unit.id for unit in scene.battle.in_play(own.side if own else None) if unit is not own]


def _enemies(scene: Scene) -> Iterable[str]:
    """On a map, the nearest first."""
    own = subject(scene)
    enemies = [unit for unit in scene.battle.in_play() if not own or unit.side != own.side]
    if own and (here := _spot(own)):
        enemies.sort(key=lambda unit: dist(here, there) if (there := _spot(unit)) else inf)
    return [unit.id for unit in enemies]


def _spot(unit: Unit) -> Point | None:
    living = unit.living
    return living[len(living) // 2].at if living else None


def _figures(scene: Scene) -> Iterable[str]:
    own = subject(scene)
    return [figure.id for unit in ([own] if own else scene.battle.in_play()) for figure in unit.living]


def _enemy_figures(scene: Scene) -> Iterable[str]:
    target = scene.battle.units.get(scene.target or "")
    return [figure.id for figure in target.living] if target else ()


def _dice(word: str, scene: Scene) -> tuple[int, ...]:
    faces = re.findall(r"[^,;\s]+", word)
    if len(faces) > limits.DICE:
        raise NotUnderstood(f"That is over the limit of {limits.DICE:,} dice in a command.")
    return tuple(whole_number(face) for face in faces)


def _force(word: str, scene: Scene) -> Force:
    if scene.open_force is None:
        raise NotUnderstood("Files can't be read from here.")
    return scene.open_force(word[1:-1] if word[0] == word[-1] and word[0] in "\"'" else word)


UNIT = Kind("UNIT", lambda word, scene: find_unit(scene.battle, word).id, _units)
ACTOR = UNIT._replace(suggest=_actors)
FRIEND = UNIT._replace(suggest=_friends)
ENEMY = UNIT._replace(suggest=_enemies)
TARGET = ENEMY._replace(label="TARGET")
FIGURE = Kind("FIGURE", lambda word, scene: find_figure(scene.battle, word).id, _figures)
TARGET_FIGURE = FIGURE._replace(suggest=_enemy_figures)
UNIT_OR_FIGURE = Kind("UNIT", lambda word, scene: find_either(scene.battle, word).id, _units)
SIDE = Kind("SIDE", lambda word, scene: find_side(scene.battle, word).id, lambda scene: scene.battle.sides)
DICE = Kind("N,N", _dice)
DISTANCE = Kind("R", lambda word, scene: distance(word))
FORCE_FILE = Kind("FILE", _force)

Actor = Annotated[str, Slot("word", ACTOR, "The unit that acts.")]
Target = Annotated[str, Slot("word", TARGET, "The enemy unit.")]
Passed = Annotated[bool, flag("It passed, on the table.")]
Failed = Annotated[bool, flag("It failed, on the table.")]


def table_result(passed: bool, failed: bool) -> bool | None:
    """What `pass` or `fail` recorded, or None if the test is to be rolled."""
    if passed and failed:
        raise NotUnderstood("A test can't both pass and fail.")
    return passed if passed or failed else None


def tested(kind: str) -> Kind:
    """A unit, offering those that owe this kind of test."""
    return UNIT._replace(
        suggest=lambda scene: [d.unit for d in scene.battle.due if d.kind == kind] or _units(scene)
    )
