"""Finds the unit, figure, side or team that a word names."""

import re
from collections.abc import Mapping
from contextlib import suppress

from rules.language.badges import unit_with_badge
from rules.state.battle import Battle, Figure, Side, Unit
from rules.state.errors import NotUnderstood
from rules.state.phrases import listed, quoted, slug, unknown
from rules.state.wording import phrase

_Named = Mapping[str, Unit] | Mapping[str, Side]


def find_unit(battle: Battle, word: str) -> Unit:
    """Finds a unit by its id, its name or its badge, or else by the start of its id or name."""
    wanted = _plain(word.strip())
    badged = None if _exact(wanted, battle.units) else unit_with_badge(battle, wanted)
    if badged is None or badged.id in _starting(wanted, battle.units):
        return battle.units[_pick("unit", word, battle.units)]
    if clash := badge_clash(battle, wanted):
        raise NotUnderstood(f"{quoted(word)} is ambiguous: it is {clash}.")
    return badged


def badge_clash(battle: Battle, word: str) -> str:
    """Names the units, if the word is the badge of one and also starts another's name or id. Otherwise ""."""
    badged = unit_with_badge(battle, word)
    if badged is None:
        return ""
    others = [battle.units[key] for key in _starting(_plain(word), battle.units) if key != badged.id]
    named = listed((f"{unit.name} ({unit.id})" for unit in others), "or")
    return f"the badge of {badged.name} ({badged.id}), and the start of {named}" if others else ""


def find_side(battle: Battle, word: str) -> Side:
    return battle.sides[_pick("side", word, battle.sides)]


def find_side_or_team(battle: Battle, word: str) -> str:
    """The id of the side or the team that a word names. A team that is named after a side gives that side."""
    teams = {key: Side(key, team.title) for key, team in battle.teams.items() if key not in battle.sides}
    return _pick("side or team" if teams else "side", word, {**teams, **battle.sides})


def find_figure(battle: Battle, word: str) -> Figure:
    """Finds a figure by UNIT.N, or by the name of a unit that has, or had, just one figure."""
    found = find_either(battle, word)
    if isinstance(found, Figure):
        return found
    if len(found.figures) != 1:
        example = f", such as {found.figures[-1].id}" if found.figures else ""
        raise NotUnderstood(phrase("{} <is> a unit; name one of <its> figures{}.", found, example))
    return found.figures[0]


def find_either(battle: Battle, word: str) -> Unit | Figure:
    """Finds a unit or a figure. A character who has joined a squad is found by its own unit's name."""
    match = re.fullmatch(r"(.+)\.(\d{1,9})", word)
    if match and not any(unit.name.casefold() == word.casefold() for unit in battle.units.values()):
        with suppress(KeyError):
            return battle.find(word.casefold())[1]
        unit = find_unit(battle, match[1])
        try:
            return battle.find(f"{unit.id}.{int(match[2])}")[1]
        except KeyError:
            held = listed((figure.id for figure in unit.figures), most=20)
            raise NotUnderstood(
                f"There is no figure {unit.id}.{match[2]}; {unit.name} has {held or 'none'}."
            ) from None
    unit = find_unit(battle, word)
    away = [] if unit.figures else battle.away_from(unit)
    return away[0] if len(away) == 1 else unit


def _pick(noun: str, word: str, known: _Named) -> str:
    wanted = _plain(word.strip())
    fits = _exact(wanted, known) or _starting(wanted, known)
    if len(fits) > 1:
        raise NotUnderstood(f"{quoted(word)} is ambiguous: it could be the {noun} {listed(fits, 'or')}.")
    if fits:
        return fits[0]
    if slug(wanted) in known:
        return slug(wanted)
    raise NotUnderstood(unknown(noun, word, known))


def _exact(wanted: str, known: _Named) -> list[str]:
    if wanted in known:
        return [wanted]
    return [key for key, each in known.items() if _plain(each.name) == wanted]


def _starting(wanted: str, known: _Named) -> list[str]:
    return [
        key
        for key, each in known.items()
        if wanted and (key.startswith(wanted) or _plain(each.name).startswith(wanted))
    ]


def _plain(name: str) -> str:
    """The name in lower case, with a word processor's apostrophe as the keyboard's."""
    return name.casefold().replace("’", "'")
