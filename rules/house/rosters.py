"""Makes a unit of each entry in a roster, whatever game it is for."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from rules.engine.phrases import counted, quoted
from rules.engine.values import plain_key
from rules.imports.intake import Intake
from rules.imports.roster import HIT_POINTS, Characteristics, Selection, resembles

_RESERVED = ("name", "hp", "cost", "base", "abilities", "statistics", "like")
_BRIEF = 30  # characters; a longer value is a rule's text, which stays in the roster
_BATCH = re.compile(r"(\d{1,3}) ?x? +(\D.*)")


class Troop(NamedTuple):
    """Models that are alike."""

    selection: Selection
    ancestors: tuple[Selection, ...]
    guessed: bool = False


def enlist(intake: Intake, entry: Selection) -> None:
    troops = list(_troops(entry, (), any(each.type == "model" for each in entry.walk())))
    if not troops and not (entry.points or entry.type == "unit" or entry.statlines):
        intake.settings.append(entry.name)
        return
    if not troops:
        troops = [Troop(entry, ())]
        if not entry.statlines or entry.number > 1:
            intake.guess(f"{entry.title} lists no models, so it is {counted(entry.number, 'figure')}.")
    figures: dict[str, int] = {}
    for troop in troops:
        profile, count = _profile(intake, entry, troop, [each.selection for each in troops])
        key = intake.add_profile(profile)
        figures[key] = figures.get(key, 0) + count
        if troop.guessed:
            intake.guess(
                f"In {entry.title}, {troop.selection.name} is not typed as a model, but is taken as {count}."
            )
    intake.add_unit(entry.title, figures, points=entry.points)


def _troops(node: Selection, ancestors: tuple[Selection, ...], has_models: bool) -> Iterator[Troop]:
    """A mount has a statline too, so among real models only a unit's own entries are taken for more of them."""
    below = [troop for child in node.selections for troop in _troops(child, (*ancestors, node), has_models)]
    if node.type == "model":
        yield Troop(node, ancestors)
    elif ancestors and not below and not any(each.type == "model" for each in ancestors):
        parent = ancestors[-1]
        names = [parent.name, *(line.name for line in parent.statlines)]
        namesake = not node.profiles and (node.number > 1 or _BATCH.match(node.name))
        namesake = namesake and any(resembles(re.sub(r"^\d+ ?x? +", "", node.name), name) for name in names)
        # Beside a statline of the unit's own, one that is bought just once is a mount or the like.
        stands = node.statlines and (
            has_models or not parent.statlines or node.number > 1 or len(parent.statlines) > 1
        )
        if (stands or namesake or node.type == "unit") and (parent.type == "unit" or not has_models):
            yield Troop(node, ancestors, guessed=True)
    yield from below


def _profile(
    intake: Intake, entry: Selection, troop: Troop, models: list[Selection]
) -> tuple[dict[str, object], int]:
    node, parent = troop.selection, troop.ancestors[-1] if troop.ancestors else None
    name, count = node.name, node.number
    if parent and (batch := _BATCH.fullmatch(name)):
        name, count = batch[2], count * int(batch[1])
        intake.guess(f"In {entry.title}, {node.number} × {quoted(node.name)} is {count} models.")
    # A group round one kind of model holds its name, its statline and its wargear.
    alone = parent and sum(any(each is model for model in models) for each in parent.walk()) == 1
    group = parent if parent and alone else node
    name = group.name if group is not entry and group.statlines and not node.statlines else name
    gear = list(_without_other_models(group, node, models))
    line = _statline(name, [node, *reversed(troop.ancestors)], entry)
    profile: dict[str, object] = {"name": name, "cost": max(int(sum(each.cost for each in gear) // count), 0)}
    for key, value in line.values.items() if line else ():
        if plain_key(key) in HIT_POINTS and "hp" not in profile:
            profile["hp"] = intake.number(value, f"{key} of {name}", entry.title, least=1) or 1
        elif key.strip() and value.strip("-– ") and len(value) <= 2 * _BRIEF:
            profile[plain_key(key) + "_stat" * (plain_key(key) in _RESERVED)] = value
    if line is None and (node.type == "model" or troop.guessed):
        intake.guess(f"In {entry.title}, {name} has no statistics, so it has 1 hit point.")
    holders = [*gear, *[entry] * all(each is not entry for each in gear)]
    return profile | {"abilities": _abilities(holders, {node.name, group.name, entry.name}, line)}, count


def _without_other_models(node: Selection, own: Selection, models: list[Selection]) -> Iterator[Selection]:
    if node is own or all(node is not model for model in models):
        yield node
        for child in node.selections:
            yield from _without_other_models(child, own, models)


def _statline(name: str, nearest_first: list[Selection], entry: Selection) -> Characteristics | None:
    lines = next((each.statlines for each in nearest_first if each.statlines), None)
    lines = lines or [line for each in entry.walk() for line in each.statlines]
    return max(
        lines,
        key=lambda line: (
            round(SequenceMatcher(None, name[:80], line.name[:80]).ratio(), 2),
            len(line.values),
        ),
        default=None,
    )


def _abilities(holders: list[Selection], own_names: set[str], own: Characteristics | None) -> list[str]:
    """Wargear and rules by name, and weapons with their numbers."""
    found: dict[str, str] = {}
    for holder in holders:
        found |= {
            name: name for name in (holder.name, *holder.rules) if name not in own_names and name not in found
        }
        for line in holder.profiles:
            if line.name not in own_names and not (own and line.name == own.name):
                brief = (
                    f"{key} {value}"
                    for key, value in line.values.items()
                    if 0 < len(value.strip("- ")) <= _BRIEF
                )
                numbers = (
                    ", ".join(brief) if any(value[:1].isdigit() for value in line.values.values()) else ""
                )
                found[line.name] = f"{line.name} ({numbers})" if numbers else line.name
    return [text for text in found.values() if text]
