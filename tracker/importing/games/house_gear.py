"""The statistics and the abilities of the models in a roster's entry."""

from collections.abc import Mapping, Sequence

from rules.state.values import plain_key
from tracker.importing.common.roster import Characteristics, Selection

_RESERVED = ("name", "count", "hp", "cost", "base", "abilities", "weapons", "statistics", "like")
_BRIEF = 30  # characters; a longer value is a rule's text, which stays in the roster


def statistics_of(values: Mapping[str, str]) -> dict[str, str]:
    """The statistics, under keys that a force file doesn't use for something else."""
    brief = {plain_key(key): text for key, text in values.items() if 0 < len(text.strip("-– ")) <= 2 * _BRIEF}
    return {f"{key}_stat" if key in _RESERVED else key: text for key, text in brief.items() if key}


def ratings_of(statistics: Mapping[str, str]) -> dict[str, str]:
    """A statline's skills, if they are ratings, of which higher is better, and not the face that a die needs."""
    if not statistics.keys() & {"i", "initiative", "front"}:
        return {}
    return {f"{key}_rating": statistics[key] for key in ("ws", "bs") if statistics.get(key, "").isdecimal()}


def abilities_of(holders: Sequence[Selection], own_names: set[str], own: Characteristics | None) -> list[str]:
    """Rules and wargear by name, with any numbers that they have. Weapons and their rules are not among them."""
    weapons = {line.name for holder in holders for line in holder.profiles if line.is_weapon}
    found: dict[str, str] = {}
    for holder in holders:
        for name in () if holder.is_weapon else (holder.name, *holder.rules):
            if name not in own_names:
                found.setdefault(name, name)
        for line in holder.profiles:
            is_own_statline = line.is_statline and holder.name in own_names
            if not (line.name in own_names or is_own_statline or (own and line.name == own.name)):
                found[line.name] = _with_numbers(line)
    return [text for name, text in found.items() if text and name not in weapons]


def _with_numbers(line: Characteristics) -> str:
    brief = [f"{key} {value}" for key, value in line.values.items() if 0 < len(value.strip("- ")) <= _BRIEF]
    has_numbers = any(value[:1].isdigit() for value in line.values.values())
    return f"{line.name} ({', '.join(brief)})" if brief and has_numbers else line.name
