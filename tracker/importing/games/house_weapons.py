"""Reads the weapons of one selection in a roster: their statistics, their modes and how many it stands for."""

import re
from collections import Counter
from collections.abc import Mapping

from rules.games.house.weapons import KEYWORDS, ONE_OF, Weapon
from rules.state.values import plain_key
from tracker.importing.common.roster import Characteristics, Selection, stems
from tracker.importing.common.weapons import Kit
from tracker.importing.games.house_gear import statistics_of

_NUMBERS = {"pair of": 2, "a pair of": 2, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "eight": 8}
_COUNTED = re.compile(
    rf"(?i)(?P<first>[1-9]|1[0-2]|{'|'.join(_NUMBERS)})(?: ?[x×])? (?P<name>.+)"
    r"|(?P<thing>.+?) [(\[]?[x×] ?(?P<last>[1-9]|1[0-2])[)\]]?"
    r"|.+s \((?P<bracketed>[2-9])\)"
)
_JOINERS = re.compile(r"(?i),? (?:and|&|\+|with|w/) ?|, ")
_MODE = re.compile(r"\W*(?P<weapon>\w.*?)(?: [-–—] |, |: | ?\()\S.*")
_LONGEST_KEYWORD = 40  # characters


def weapons_in(item: Selection) -> list[Kit]:
    """The weapons that the selection has, each with the number of them in one such selection."""
    lines = [line for line in item.profiles if line.is_weapon]
    modes, kits = _modes(item, lines), []
    read = list(map(_statistics, lines))
    keywords = [word for each in read for word in Weapon(statistics=each).abilities]
    # The selection's other rules are for all its weapons.
    rules = [
        rule for rule in item.rules if item.is_weapon and not any(is_keyword(rule, word) for word in keywords)
    ]
    for line, statistics in zip(lines, read, strict=True):
        if rules:
            statistics["rules"] = ", ".join(filter(None, [statistics.get("rules"), *rules]))
        if line.name in modes:
            statistics[ONE_OF] = modes[line.name]
        count = _count_in_name(item.name, line) if item.is_weapon else 1
        kit = Kit(line.name or "Weapon", count, statistics, mode_of=modes.get(line.name, ""))
        kits.append(kit._replace(is_ranged=as_weapon(kit).is_ranged()))
    return kits


def is_named_as_several(weapon_name: str) -> bool:
    """Whether a weapon's own profile has a number in its name, as `2x Darts` has, and `6 Pounder` hasn't."""
    counted = _COUNTED.fullmatch(weapon_name)
    return counted is not None and bool(re.search(r"(?i)s$|\d ?[x×] |[x×] ?\d", weapon_name))


def as_weapon(kit: Kit) -> Weapon:
    return Weapon(name=kit.name, statistics=kit.statistics)


def is_keyword(rule: str, keyword: str) -> bool:
    """Whether a rule is the one for that keyword, as `Anti-` is for `Anti-Fly 4+`."""
    name = re.split(r" ?\(| [xX]$", rule)[0].casefold().strip("- ")
    return bool(name) and re.match(rf"{re.escape(name)}(?!\w)(?! [a-z]{{2}})", keyword.casefold()) is not None


def _statistics(line: Characteristics) -> dict[str, str]:
    statistics = statistics_of(line.values)
    for heading, text in line.values.items():
        key = plain_key(heading)
        if key in (*KEYWORDS, "type") and text.strip("-– "):
            statistics.pop(f"{key}_stat", None)
            is_rule_text = any(len(part) > _LONGEST_KEYWORD for part in text.split(","))
            # The text stays in the roster. This word has a preview say that the rule is not applied.
            statistics[key] = f"{line.name.replace(',', '')} rule" if is_rule_text else text
    kind, is_ranged = line.kind.casefold(), Weapon(name=line.name, statistics=statistics).is_ranged()
    if re.search("melee|combat" if is_ranged else "ranged|missile|shooting", kind):
        words = ["Melee" if is_ranged else "Ranged", statistics.get("type", "")]
        statistics["type"] = ", ".join(filter(None, words))
    return statistics


def _modes(item: Selection, lines: list[Characteristics]) -> Mapping[str, str]:
    """What each weapon that has modes is called, by the name of the mode."""
    weapons = {
        line.name: (mode["weapon"] if (mode := _MODE.fullmatch(line.name)) else line.name) for line in lines
    }
    held = Counter(weapon.casefold() for weapon in weapons.values())
    modes = {name: weapon for name, weapon in weapons.items() if held[weapon.casefold()] > 1}
    if modes or len(weapons) < 2 or item.type in ("model", "unit") or _JOINERS.search(item.name):
        return modes
    # A launcher's `Frag missile` and `Krak missile` end in the same noun, and neither is named as the launcher is.
    nouns = {noun for name in weapons for noun in stems(name.rpartition(" ")[2])}
    is_one_weapon = len(nouns) == 1 and not any(stems(name) <= stems(item.name) for name in weapons)
    is_marked = all(name[:1] in "➤►▶" for name in weapons) or item.name.casefold().startswith("combi")
    return dict.fromkeys(weapons, item.name) if is_one_weapon or is_marked else {}


def _count_in_name(name: str, line: Characteristics) -> int:
    """The 2 of `2 Harpoon Guns`, unless the profile is already that of the pair."""
    parts = _JOINERS.split(name)
    best = max(parts, key=lambda part: len(stems(part) & stems(line.name)))
    counted = _COUNTED.fullmatch(best)
    is_other_gear = len(parts) > 1 and not stems(best) & stems(line.name)
    if not counted or is_other_gear or _COUNTED.fullmatch(line.name):
        return 1
    number = (counted["first"] or counted["last"] or counted["bracketed"]).casefold()
    return _NUMBERS.get(number) or int(number)
